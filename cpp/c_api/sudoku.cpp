#include "engine/sudoku.hpp"

#include "c_api/call.hpp"

using namespace prunekit;
using namespace prunekit::c_api;
using namespace prunekit::sudoku;

prunekit_status prunekit_sudoku_solve_many(const unsigned char* puzzles, size_t count,
                                           unsigned char* grids, prunekit_status* statuses,
                                           const prunekit_work* given) {
  if (count != 0 && (!puzzles || !grids || !statuses || puzzles == grids)) {
    return PRUNEKIT_BAD_ARGUMENT;
  }
  Work work(given);
  if (!work.has_scratch(kSolverScratchBytes)) return PRUNEKIT_BAD_MEMORY;

  std::array<Status, engine::kLongestSudokuRun> run{};
  for (size_t first = 0; first < count; first += run.size()) {
    const size_t length = std::min(run.size(), count - first);
    if (work()) return PRUNEKIT_STOPPED;
    engine::kSudoku.solve(work.call(), {}, {}, puzzles + first * kCells, length,
                          {kCells, run.data(), grids + first * kCells});
    if (run.front() == Status::stopped) return PRUNEKIT_STOPPED;
    std::transform(run.begin(), run.begin() + length, statuses + first, to_c);
  }
  return PRUNEKIT_OK;
}

prunekit_status prunekit_sudoku_solve(const char* puzzle, char* grid, const prunekit_work* given) {
  if (!begin_answer(puzzle, grid)) return PRUNEKIT_BAD_ARGUMENT;
  Grid clues;
  if (!read_symbols(puzzle, clues)) return PRUNEKIT_INVALID;
  Grid solved;
  prunekit_status verdict = PRUNEKIT_INVALID;
  const prunekit_status status =
      prunekit_sudoku_solve_many(clues.data(), 1, solved.data(), &verdict, given);
  if (status != PRUNEKIT_OK) return status;
  if (verdict == PRUNEKIT_OK || verdict == PRUNEKIT_MANY_SOLUTIONS) {
    write_symbols(solved, grid);
    grid[kCells] = '\0';
  }
  return verdict;
}

prunekit_status prunekit_sudoku_search(const char* grid, int clues,
                                       void (*found)(const char* puzzle, void* context),
                                       const prunekit_work* given) {
  if (!grid || !found || clues < 1 || clues > search::kMaxClues) return PRUNEKIT_BAD_ARGUMENT;
  Work work(given);
  search::Request request{.clues = clues};
  if (!work.has_scratch(engine::search_scratch_size(isa(), request.passes, 1))) {
    return PRUNEKIT_BAD_MEMORY;
  }
  if (!read_symbols(grid, request.grid)) return PRUNEKIT_INVALID;

  const auto on_puzzle = [&](const Grid& puzzle) {
    std::array<char, kCells + 1> text{};
    write_symbols(puzzle, text.data());
    found(text.data(), given->context);
  };
  search::Tally tally;
  return to_c(engine::find_puzzles(work.call(), request, on_puzzle, tally));
}
