// Sudoku's entry. A state and an answer are 81 cells each, and there is no table.
#pragma once

#include "engine/registry.hpp"
#include "sudoku/canonical.hpp"
#include "sudoku/catalogue.hpp"
#include "sudoku/generator.hpp"
#include "sudoku/search/search.hpp"
#include "sudoku/text.hpp"
#include "sudoku/unavoidable.hpp"

namespace prunekit::engine {

// The most puzzles in one call. The lanes drain at its end, which costs little against this many.
inline constexpr size_t kLongestSudokuRun = 2048;

extern const Solver kSudoku;

// The kernels' headers state the contracts of these.

sudoku::Found find_solutions(const Call& call, const sudoku::Grid& puzzle, u64 limit,
                             std::span<sudoku::Grid> kept);
sudoku::UnavoidableSets find_unavoidable(const Call& call, const sudoku::Grid& grid, int max_size,
                                         std::span<Mask128> sets);

// An equal share for each worker, up to a group that fills the solver's lanes.
Batch generator_plan(size_t count, int workers);

size_t search_scratch_size(Isa isa, sudoku::search::Passes passes, int workers);
Status find_puzzles(const Call& call, const sudoku::search::Request& request,
                    sudoku::search::OnPuzzle on_puzzle, sudoku::search::Tally& tally);

// The search's hot loops by themselves, for the benchmarks.

void sample_chunks(const Call& call, const sudoku::Grid& grid, size_t steps,
                   FunctionRef<void(const sudoku::search::Chunk&)> visit);
// Visits the indexes of each pair that survives.
void run_chunk(const Call& call, sudoku::search::Loop loop, const sudoku::search::Chunk& chunk,
               FunctionRef<void(size_t x, size_t y)> visit);
void find_pair_rivals(Isa isa, const sudoku::Grid& grid, std::span<const u64> clues, u64* changed);

}  // namespace prunekit::engine
