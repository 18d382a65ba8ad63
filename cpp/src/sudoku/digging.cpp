#include "sudoku/digging.hpp"

#include <algorithm>

namespace prunekit::sudoku {
namespace {

using Words = std::array<u64, 2>;

// Of one cell, which is in all four.
struct Neighbours {
  Words units[3];  // its row, column and box
  Words all;
};

constexpr std::array<Neighbours, kCells> kNeighbours = [] {
  std::array<Neighbours, kCells> table{};
  for (int cell = 0; cell < kCells; ++cell) {
    for (int other = 0; other < kCells; ++other) {
      const auto add = [&](Words& cells, bool is_in) {
        cells[other / 64] |= u64{is_in} << other % 64;
      };
      add(table[cell].units[0], row_of(cell) == row_of(other));
      add(table[cell].units[1], column_of(cell) == column_of(other));
      add(table[cell].units[2], box_of(cell) == box_of(other));
      add(table[cell].all, share_a_unit(cell, other));
    }
  }
  return table;
}();

Mask128 as_mask(const Words& words) { return {words[0], words[1]}; }
bool is_empty(Mask128 cells) { return cells == Mask128(); }

// Calls `visit` with each cell, in rising order.
void for_each_cell(Mask128 cells, const auto& visit) {
  for (u64 low = cells.low(); low != 0;) visit(pop_lowest(low));
  for (u64 high = cells.high(); high != 0;) visit(64 + pop_lowest(high));
}

}  // namespace

void Digging::start(const Grid& grid) {
  grid_ = puzzle_ = grid;
  clues_ = Mask128::first(kCells);
  clue_count_ = kCells;
  placed_ = {};
  std::ranges::fill(cells_of_digit_, Mask128());
  for (int cell = 0; cell < kCells; ++cell) {
    placed_.toggle(cell, grid[cell]);
    cells_of_digit_[grid[cell]] |= Mask128::bit(cell);
  }
}

Digging::Solutions Digging::remove(Mask128 cells) {
  // If each is a single as it goes, they can be filled in again from the last to the first.
  bool singles = true;
  for_each_cell(cells, [&](int cell) {
    toggle(cell);
    --clue_count_;
    singles = singles && (other_candidates(cell) == 0 || is_hidden_single(cell));
  });
  if (singles) return Solutions::one;
  bool swaps = false;
  for_each_cell(cells, [&](int cell) {
    for (u32 others = other_candidates(cell); others != 0 && !swaps;) {
      swaps = can_swap(cell, pop_lowest(others));
    }
  });
  return swaps ? Solutions::several : Solutions::unknown;
}

void Digging::put_back(Mask128 cells) {
  for_each_cell(cells, [&](int cell) {
    toggle(cell);
    ++clue_count_;
  });
}

void Digging::toggle(int cell) {
  clues_ ^= Mask128::bit(cell);
  puzzle_[cell] ^= grid_[cell];
  placed_.toggle(cell, grid_[cell]);
}

u32 Digging::other_candidates(int cell) const {
  return kAllDigits & ~placed_.seen_from(cell) & ~(1U << grid_[cell]);
}

bool Digging::is_hidden_single(int cell) const {
  Mask128 closed = clues_ | Mask128::bit(cell);
  for_each_cell(cells_of_digit_[grid_[cell]] & clues_,
                [&](int clue) { closed |= as_mask(kNeighbours[clue].all); });
  return std::ranges::any_of(kNeighbours[cell].units, [&](const Words& unit) {
    return is_empty(as_mask(unit).without(closed));
  });
}

// Whether the cell's digit and another can change places without touching a clue. A cell that
// changes makes the other digit change in its row, column and box, and so on until the chain
// closes. The shortest is a rectangle in two boxes:
//
//     1 . . | 2          2 . . | 1
//     2 . . | 1    ->    1 . . | 2
bool Digging::can_swap(int cell, int other_digit) const {
  const Mask128 both = cells_of_digit_[grid_[cell]] | cells_of_digit_[other_digit];
  Mask128 chain = Mask128::bit(cell);
  for (Mask128 fresh = chain; !is_empty(fresh); chain |= fresh) {
    Mask128 seen;
    for_each_cell(fresh, [&](int link) { seen |= as_mask(kNeighbours[link].all); });
    fresh = (seen & both).without(chain);
    if (!is_empty(fresh & clues_)) return false;
  }
  return true;
}

}  // namespace prunekit::sudoku
