// The lookups and solves of the cube and the Pyraminx. As in Python, both start from stickers.
#include "bench/trial.hpp"
#include "engine/cube.hpp"
#include "engine/pyraminx.hpp"

namespace prunekit::bench {
namespace {

constexpr size_t kLongestPiece = 1 << 14;

struct Cubes {
  using State = cube::Cube;
  static constexpr size_t kStickers = cube::kFacelets;

  static void draw(Random random, u8* stickers) {
    write_facelets(cube::random_cube(random), stickers);
  }
  static void read(Isa isa, const u8* stickers, size_t count, State* states) {
    for (size_t i = 0; i < count; ++i) read_facelets(isa, stickers + i * kStickers, states[i]);
  }
  static bool solves(const State& start, std::span<const u8> moves) {
    State state = start;
    for (const u8 move : moves) state = state * cube::kMoveCubes[move % cube::kMoves];
    return state == State();
  }
};

struct Pyraminxes {
  using State = pyraminx::Code;
  static constexpr size_t kStickers = pyraminx::kStickers;

  static void draw(Random random, u8* stickers) {
    pyraminx::write_stickers(pyraminx::random_code(random, true), stickers);
  }
  static void read(Isa /*isa*/, const u8* stickers, size_t count, State* states) {
    pyraminx::read_stickers(stickers, kStickers, count, states);
  }
  static bool solves(State state, std::span<const u8> moves) {
    using namespace pyraminx;
    Position position = Position::at(index_of(state));
    u32 tips = tips_of(state);
    for (const u8 move : moves) {
      if (move < kLayerMoves)
        position = position.after(move);
      else
        tips = kCoordinates.twist_move[tips][move % kLayerMoves];
    }
    return pack(position, tips) == 0;
  }
};

// Calls `visit(count)` each time that `stickers` holds the next piece of the inputs.
template <typename Puzzle>
void each_piece(Trial& trial, u8* stickers, size_t length, FunctionRef<void(size_t count)> visit) {
  const size_t total = trial.workload.operations;
  trial.inputs.begin_array("|u1", total, Puzzle::kStickers);
  for (size_t first = 0; first < total; first += length) {
    const size_t count = std::min(length, total - first);
    for (size_t i = 0; i < count; ++i) {
      Puzzle::draw(Random(trial.workload.seed, first + i), stickers + i * Puzzle::kStickers);
    }
    trial.inputs.add(stickers, count * Puzzle::kStickers);
    visit(count);
  }
}

template <typename Puzzle>
void look_up(Trial& trial) {
  using State = typename Puzzle::State;
  const engine::Solver& solver = *trial.recipe().solver;
  const engine::Table table = trial.table();
  const bool takes_stickers = solver.lookup_bytes == Puzzle::kStickers;
  const size_t length = trial.piece_length(Puzzle::kStickers + sizeof(State) + 1, kLongestPiece);
  u8* stickers = trial.take(length * Puzzle::kStickers);
  auto* states = trial.take<State>(length);
  i8* depths = trial.take<i8>(length);
  while (trial.again()) {
    trial.answers.begin_array("|i1", trial.workload.operations);
    each_piece<Puzzle>(trial, stickers, length, [&](size_t count) {
      trial.time([&] {
        if (!takes_stickers) Puzzle::read(trial.isa, stickers, count, states);
        solver.look_up(trial.isa, table, 0,
                       takes_stickers ? stickers : reinterpret_cast<u8*>(states), count, depths);
        return Counters{count, count};
      });
      trial.answers.add(depths, count);
    });
    trial.known = trial.answers;
  }
}

// Every solution is replayed. The known answers, if any, are their lengths.
template <typename Puzzle>
void solve(Trial& trial, int max_length) {
  using State = typename Puzzle::State;
  const engine::Solver& solver = *trial.recipe().solver;
  const engine::Table table = trial.table();
  const engine::Problem problem{.limits = {.max_length = max_length}};
  const size_t width = solver.answer_bytes(table.variant, problem).value_or(0);
  const size_t length =
      trial.piece_length(Puzzle::kStickers + sizeof(State) + width + 3, kLongestPiece);
  u8* stickers = trial.take(length * Puzzle::kStickers);
  auto* states = trial.take<State>(length);
  const Results results{width, trial.take<Status>(length), trial.take(length * width),
                        trial.take<i8>(length), trial.take<i8>(length)};
  while (trial.again()) {
    trial.answers.begin_array("|u1", trial.workload.operations, width);
    trial.known.begin_array("|i1", trial.workload.operations);
    each_piece<Puzzle>(trial, stickers, length, [&](size_t count) {
      trial.time([&] {
        Puzzle::read(trial.isa, stickers, count, states);
        return solver.solve(trial.call(), table, problem, reinterpret_cast<u8*>(states), count,
                            results);
      });
      for (size_t i = 0; i < count; ++i) {
        const u8* moves = results.answers + i * width;
        trial.require(results.status[i] == Status::ok && results.length[i] <= max_length &&
                          Puzzle::solves(states[i], {moves, moves + results.length[i]}),
                      "a solution is missing, too long or wrong");
      }
      trial.answers.add(results.answers, count * width);
      trial.known.add(results.length, count);
    });
  }
}

}  // namespace

void look_up_cubes(Trial& trial) { look_up<Cubes>(trial); }
void solve_cubes(Trial& trial) { solve<Cubes>(trial, trial.workload.setting); }
void look_up_pyraminxes(Trial& trial) { look_up<Pyraminxes>(trial); }
void solve_pyraminxes(Trial& trial) { solve<Pyraminxes>(trial, pyraminx::kMaxLength); }

}  // namespace prunekit::bench
