// Shortest solutions, distances and scrambles. The tips are turned last, in the order u l r b.
#pragma once

#include "base/counters.hpp"
#include "base/results.hpp"
#include "pyraminx/table.hpp"

namespace prunekit::pyraminx {

inline constexpr int kMaxLength = kDiameter + kVertices;

// Padded with kNoMove.
using Moves = std::array<Move, kMaxLength + 1>;

// Gives each code the first of its shortest solutions in the order of the moves, whatever the
// table's look-ahead. The codes need no alignment, and the results are as wide as `Moves`. After a
// stop they are unfinished.
Counters solve(Table table, const u8* codes, size_t count, int max_length, Results results,
               Stop stop);

// The rest need the complete table.

// The length of a shortest solution, or -1 for an invalid code.
i8 distance(Table table, Code code);

// Visits every shortest solution of a valid code, in the order of the moves.
void each_shortest_solution(Table table, Code code, FunctionRef<void(const Moves&)> visit);

// Eleven layer turns and then the tips, for a state that is uniform among those at least six moves
// from solved.
Moves random_scramble(Table table, Random& random, bool tips);

}  // namespace prunekit::pyraminx
