// The cube and the Pyraminx: from text to a state, and from moves to text.
#include <utility>

#include "c_api/tables.hpp"
#include "engine/cube.hpp"
#include "engine/pyraminx.hpp"

using namespace prunekit;
using namespace prunekit::c_api;

namespace {

// Move m is letter m / n with suffix m % n, of the n suffixes. A space stands for none.
struct Notation {
  std::string_view letters;
  std::string_view suffixes;
};

static_assert(3 * Results::kMaxMoves < PRUNEKIT_TEXT_SIZE);

constexpr Notation kCubeNotation{"URFDLB", " 2'"};

void write_moves(std::span<const u8> moves, Notation notation, char* text) {
  for (const char* start = text; const u8 move : moves) {
    if (text != start) *text++ = ' ';
    *text++ = notation.letters[move / notation.suffixes.size()];
    *text = notation.suffixes[move % notation.suffixes.size()];
    if (*text != ' ') ++text;
  }
  *text = '\0';
}

// `state` is null if the puzzle could not be read, which counts only after all other faults.
prunekit_status solve(engine::Recipes recipes, const engine::Solver& solver, Notation notation,
                      const void* image, int max_length, char* solution, Work& work,
                      const void* state) {
  engine::Table table{};
  if (const prunekit_status status = open_image(image, recipes, solver, work, table)) return status;
  const engine::Problem problem{.metric = solver.metric(table.variant),
                                .limits = {.max_length = max_length}};
  const auto width = solver.answer_bytes(table.variant, problem);
  if (!width) return PRUNEKIT_BAD_TABLE;
  if (state == nullptr) return PRUNEKIT_INVALID;

  Status status = Status::stopped;
  std::array<u8, Results::kMaxMoves> moves{};
  i8 length = 0, lower_bound = 0;
  solver.solve(work.call(), table, problem, static_cast<const u8*>(state), 1,
               {*width, &status, moves.data(), &length, &lower_bound});
  if (status == Status::ok) write_moves({moves.data(), moves.data() + length}, notation, solution);
  return to_c(status);
}

prunekit_status solve_cube(engine::Recipes recipes, const engine::Solver& solver, const void* image,
                           const char* text, int max_length, char* solution, Work work) {
  if (!begin_answer(text, solution) || max_length < 0 || max_length > cube::twophase::kMaxLength) {
    return PRUNEKIT_BAD_ARGUMENT;
  }
  cube::Cube cube;
  return solve(recipes, solver, kCubeNotation, image, max_length, solution, work,
               engine::read_cube(isa(), text, {}, cube) ? &cube : nullptr);
}

prunekit_status open_in_any_metric(const void* image, const Work& work,
                                   const engine::Solver*& solver, engine::Table& table) {
  solver = &engine::kTwoPhaseAlone;
  const prunekit_status status =
      open_image(image, engine::kTwoPhaseAloneRecipes, *solver, work, table);
  if (status != PRUNEKIT_BAD_TABLE) return status;
  solver = &engine::kTwoPhaseInMetrics;
  return open_image(image, engine::kMetricRecipes, *solver, work, table);
}

// Nothing if the face is unknown.
std::optional<u32> turns_without(char face) {
  if (face == '\0') return cube::kAllMoves;
  const size_t at = kCubeNotation.letters.find(face);
  if (at == std::string_view::npos) return std::nullopt;
  return cube::kAllMoves & ~cube::moves_of_face(static_cast<int>(at));
}

}  // namespace

prunekit_status prunekit_cube_solve(const void* table, const char* cube, int max_length,
                                    char* solution, const prunekit_work* work) {
  return solve_cube(engine::kTwoPhaseAloneRecipes, engine::kTwoPhaseAlone, table, cube, max_length,
                    solution, Work(work));
}

prunekit_status prunekit_cube_search(const void* image, const char* text,
                                     const prunekit_cube_options* options,
                                     prunekit_cube_solution* solutions, size_t* count,
                                     const prunekit_work* given) {
  if (count == nullptr) return PRUNEKIT_BAD_ARGUMENT;
  const size_t room = std::exchange(*count, 0);
  if (text == nullptr || options == nullptr || solutions == nullptr) return PRUNEKIT_BAD_ARGUMENT;
  const std::optional<u32> turns = turns_without(options->without);
  if (!turns || room == 0 || room > engine::kMostSolutions) return PRUNEKIT_BAD_ARGUMENT;

  Work work(given);
  const engine::Solver* solver = nullptr;
  engine::Table table{};
  if (const prunekit_status status = open_in_any_metric(image, work, solver, table)) return status;
  engine::Problem problem{.moves = *turns,
                          .metric = solver->metric(table.variant),
                          .limits = {.max_length = options->max_length,
                                     .improve = options->improve != 0 ? engine::kForever : -1,
                                     .solutions = static_cast<int>(room)}};
  const auto width = solver->answer_bytes(table.variant, problem);
  if (!width) return PRUNEKIT_BAD_ARGUMENT;
  cube::Cube state, goal;
  if (!engine::read_cube(isa(), text, {}, state) ||
      (options->goal != nullptr && !engine::read_cube(isa(), options->goal, {}, goal))) {
    return PRUNEKIT_INVALID;
  }
  problem.goal = {reinterpret_cast<const char*>(&goal), sizeof goal};

  const auto keep = [&](size_t /*item*/, std::span<const u8> moves) {
    prunekit_cube_solution& solution = solutions[(*count)++];
    solution.cost = cube::cost_of(moves, problem.metric);
    write_moves(moves, kCubeNotation, solution.moves);
  };
  const Results::Sink sink = keep;
  Status status = Status::stopped;
  std::array<u8, Results::kMaxMoves> moves{};
  i8 length = 0, lower_bound = 0;
  solver->solve(work.call(), table, problem, reinterpret_cast<const u8*>(&state), 1,
                {*width, &status, moves.data(), &length, &lower_bound, &sink});
  return to_c(status);
}

prunekit_status prunekit_cube_solve_optimal(const void* table, const char* cube, int max_length,
                                            char* solution, const prunekit_work* work) {
  return solve_cube(engine::kCubeRecipes, engine::kOptimal, table, cube, max_length, solution,
                    Work(work));
}

prunekit_status prunekit_pyraminx_solve(const void* table, const char* state, char* solution,
                                        const prunekit_work* given) {
  if (!begin_answer(state, solution)) return PRUNEKIT_BAD_ARGUMENT;
  const pyraminx::Code code = pyraminx::read_text(state);
  Work work(given);
  return solve(engine::kPyraminxRecipes, engine::kPyraminx, {"ULRBulrb", " '"}, table,
               pyraminx::kMaxLength, solution, work, &code);
}
