// Sudoku's work on batches, other than solving. Each function does one run of its plan, and leaves
// its results unfinished if it is stopped.
#pragma once

#include "engine/sudoku.hpp"
#include "sudoku/rating.hpp"
#include "sudoku/to_order.hpp"

namespace prunekit::engine {

struct SudokuRating {
  u32 guesses;
  Status status;  // the solver's; unless it is ok, the other fields are zero
  sudoku::Level level;
  sudoku::Techniques techniques;
};

Batch rating_plan(size_t count);
// `grids` are as the solver leaves them.
void rate_each(const Call& call, std::span<const sudoku::Grid> puzzles, sudoku::Grid* grids,
               FunctionRef<void(size_t item, SudokuRating rating)> report);

// For the two below, in which one puzzle can take long.
Batch counting_plan(size_t count);
// Counts up to `limit`.
void count_each(const Call& call, std::span<const sudoku::Grid> puzzles, u64 limit, i64* counts);
void check_minimal(const Call& call, std::span<const sudoku::Grid> puzzles, bool* is_minimal);

Batch order_plan(size_t count, int workers);
void generate_to_order(const Call& call, const sudoku::Order& order, u64 first,
                       std::span<sudoku::Grid> puzzles);

}  // namespace prunekit::engine
