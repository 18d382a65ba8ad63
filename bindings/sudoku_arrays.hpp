// Arrays as Sudoku grids.
#pragma once

#include "engine/sudoku.hpp"
#include "support.hpp"

namespace prunekit::bindings {

inline std::span<const sudoku::Grid> grids(const Array<u8>& cells) {
  return {reinterpret_cast<const sudoku::Grid*>(cells.data()), row_count(cells, sudoku::kCells)};
}

inline sudoku::Grid* mutable_grids(Array<u8>& cells) {
  return reinterpret_cast<sudoku::Grid*>(cells.mutable_data());
}

inline sudoku::Grid one_grid(const Array<u8>& cells) {
  require(cells.size() == sudoku::kCells, "81 cells");
  return *reinterpret_cast<const sudoku::Grid*>(cells.data());
}

inline sudoku::Grid solved_grid(const Array<u8>& cells) {
  require(sudoku::is_solved(one_grid(cells)), "a solved grid");
  return one_grid(cells);
}

}  // namespace prunekit::bindings
