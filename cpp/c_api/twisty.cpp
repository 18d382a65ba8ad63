// The cube and the Pyraminx: from text to a state, and from moves to text.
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
  const engine::Problem problem{.limits = {.max_length = max_length}};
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
  return solve(recipes, solver, {"URFDLB", " 2'"}, image, max_length, solution, work,
               engine::read_cube(isa(), text, {}, cube) ? &cube : nullptr);
}

}  // namespace

prunekit_status prunekit_cube_solve(const void* table, const char* cube, int max_length,
                                    char* solution, const prunekit_work* work) {
  return solve_cube(engine::kTwoPhaseAloneRecipes, engine::kTwoPhaseAlone, table, cube, max_length,
                    solution, Work(work));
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
