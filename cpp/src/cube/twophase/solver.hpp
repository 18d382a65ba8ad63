// The two-phase solver. `Tables` is TinyTables, SmallTables or FullTables.
#pragma once

#include "base/counters.hpp"
#include "base/status.hpp"
#include "cube/twophase/tables.hpp"

namespace prunekit::cube::twophase {

inline constexpr int kMaxLength = 30;
// A cube this close to solved gets a shortest solution.
inline constexpr int kShortestUpTo = 8;

struct Limits {
  int max_length = 20;    // from 0 to kMaxLength
  bool improve = false;   // after each solution, look for a shorter one until stopped
  u32 moves = kAllMoves;  // the moves that may be used: all, or all but one face's
};

struct Result {
  Status status = Status::no_solution;  // ok from the first solution on, which `stop` may watch
  MoveList moves;
  Counters counters;
};

// The cube must be solvable. The result depends on the cube, the limits and the set of tables
// alone, unless `stop` ends the search. Needs some 64 kB of stack.
template <Isa, typename Tables>
void solve(const Tables& tables, const Cube& cube, const Limits& limits, Stop stop, Result& result);

// A shortest solution with the moves of phase 2. The cube is invalid if it needs others.
template <Isa, typename Tables>
void solve_phase2(const Tables& tables, const Cube& cube, Stop stop, Result& result);

}  // namespace prunekit::cube::twophase
