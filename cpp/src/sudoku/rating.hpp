// How hard a puzzle is for a person: the techniques that it takes, when each step applies the
// simplest one that gets further, everywhere that it fits.
#pragma once

#include <span>

#include "sudoku/grid.hpp"

namespace prunekit::sudoku {

// From the simplest on. `guess` stands for whatever is needed when the others are stuck.
enum class Technique : u8 {
  naked_single,
  hidden_single,
  naked_pair,
  pointing,
  box_line,
  hidden_pair,
  guess,
};

// Bit t is set for technique t.
using Techniques = u8;

enum class Level : u8 { simple, easy, intermediate, expert };

constexpr Technique hardest_technique(Level level) {
  constexpr Technique kHardest[]{Technique::naked_single, Technique::hidden_single,
                                 Technique::hidden_pair, Technique::guess};
  return kHardest[static_cast<int>(level)];
}

constexpr Level level_of(Techniques used) {
  int level = 0;
  while (used >> static_cast<int>(hardest_technique(static_cast<Level>(level))) > 1) ++level;
  return static_cast<Level>(level);
}

// Tries no technique beyond those of `hardest`, so a harder puzzle comes out as needing a guess.
// The result means nothing for a puzzle that has not exactly one solution.
template <Isa>
void find_techniques(std::span<const Grid> puzzles, Level hardest, Techniques* used);

}  // namespace prunekit::sudoku
