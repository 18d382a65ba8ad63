#include "engine/sudoku_batches.hpp"

namespace prunekit::engine {
namespace {

using namespace sudoku;

constexpr size_t kLongestRun = 256;

bool solve_run(const Call& call, std::span<const Grid> puzzles, Grid* grids, Verdict* verdicts) {
  return dispatch(call.isa, [&]<Isa kIsa>() {
    return solve_each<kIsa>(puzzles, grids, verdicts, call.scratch, call.stop);
  });
}

}  // namespace

Batch rating_plan(size_t count) {
  return {.count = count,
          .shortest_run = 64,
          .longest_run = kLongestRun,
          .scratch = kSolverScratchBytes};
}

void rate_each(const Call& call, std::span<const Grid> puzzles, Grid* grids,
               FunctionRef<void(size_t item, SudokuRating rating)> report) {
  Verdict verdicts[kLongestRun];
  if (!solve_run(call, puzzles, grids, verdicts)) return;
  Techniques used[kLongestRun];
  dispatch(call.isa, [&]<Isa kIsa>() { find_techniques<kIsa>(puzzles, Level::expert, used); });
  for (size_t item = 0; item < puzzles.size(); ++item) {
    const auto [status, nodes] = verdicts[item];
    report(item, status == Status::ok
                     ? SudokuRating{nodes - 1, status, level_of(used[item]), used[item]}
                     : SudokuRating{0, status, Level::simple, 0});
  }
}

Batch counting_plan(size_t count) {
  return {.count = count, .longest_run = kLongestRun, .scratch = kSolverScratchBytes};
}

void count_each(const Call& call, std::span<const Grid> puzzles, u64 limit, i64* counts) {
  Grid grids[kLongestRun];
  Verdict verdicts[kLongestRun];
  if (!solve_run(call, puzzles, grids, verdicts)) return;
  for (size_t item = 0; item < puzzles.size(); ++item) {
    u64 found = verdicts[item].status == Status::ok ? 1 : 0;
    if (verdicts[item].status == Status::many_solutions) {
      if (call.stop()) return;
      found = limit <= 2 ? limit : find_solutions(call, puzzles[item], limit, {}).solutions;
    }
    counts[item] = static_cast<i64>(found);
  }
}

void check_minimal(const Call& call, std::span<const Grid> puzzles, bool* is_minimal) {
  Grid grids[kLongestRun];
  Verdict verdicts[kLongestRun];
  if (!solve_run(call, puzzles, grids, verdicts)) return;
  for (size_t item = 0; item < puzzles.size(); ++item) {
    Mask128 spare;
    is_minimal[item] = verdicts[item].status == Status::ok &&
                       find_spare_clues(call.isa, puzzles[item], spare, call.scratch, call.stop) &&
                       spare == Mask128();
  }
}

Batch order_plan(size_t count, int workers) {
  Batch plan = generator_plan(count, workers);
  plan.longest_run = kLongestOrderRun;
  return plan;
}

void generate_to_order(const Call& call, const Order& order, u64 first, std::span<Grid> puzzles) {
  sudoku::generate_to_order(call.isa, order, first, puzzles, call.scratch, call.stop);
}

}  // namespace prunekit::engine
