// A puzzle that is being dug out of its grid. Knowing the grid settles most removals of clues in a
// few instructions, where the solver would take a microsecond.
#pragma once

#include "sudoku/grid.hpp"

namespace prunekit::sudoku {

class Digging {
 public:
  enum class Solutions : u8 { one, several, unknown };

  void start(const Grid& grid);
  // Takes clues from a puzzle with one solution, and says how many it has then.
  Solutions remove(Mask128 cells);
  void put_back(Mask128 cells);

  const Grid& puzzle() const { return puzzle_; }
  int clues() const { return clue_count_; }

 private:
  void toggle(int cell);
  u32 other_candidates(int cell) const;
  bool is_hidden_single(int cell) const;
  bool can_swap(int cell, int other_digit) const;

  Mask128 clues_;
  Mask128 cells_of_digit_[10];
  Placed placed_;
  int clue_count_;
  Grid grid_;
  Grid puzzle_;
};

}  // namespace prunekit::sudoku
