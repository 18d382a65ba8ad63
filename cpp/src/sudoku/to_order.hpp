// Puzzles of a given level, symmetry and number of clues.
//
// An attempt fills a random grid and takes its clues away in a random order, together with their
// images under the symmetry, as long as one solution remains. Each puzzle of a seed has an endless
// list of attempts, and is the first of them that fits the order. So it does not depend on how the
// work is cut up, nor on how the solver works.
#pragma once

#include <optional>

#include "sudoku/generator.hpp"
#include "sudoku/rating.hpp"

namespace prunekit::sudoku {

// `mirror` swaps left and right, `flip` top and bottom, and `diagonal` rows and columns.
enum class Symmetry : u8 { none, rotate180, rotate90, mirror, flip, diagonal };

struct ClueRange {
  int fewest;
  int most;
};

struct Order {
  u64 seed;
  std::optional<Level> level;
  Symmetry symmetry;
  // Each attempt stops at a random number in the range. With none it takes all that it can.
  std::optional<ClueRange> clues;
  u64 attempts;  // for each puzzle, which is left blank if none of them fits
};

inline constexpr size_t kLongestOrderRun = 256;

// Writes the puzzles `first`, `first` + 1... of an order, kLongestOrderRun at most. Takes
// kSolverScratchBytes of scratch and 60 kB of stack, and returns false if it was stopped.
bool generate_to_order(Isa isa, const Order& order, u64 first, std::span<Grid> puzzles, u8* scratch,
                       Stop stop);

}  // namespace prunekit::sudoku
