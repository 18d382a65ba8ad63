// The cheapest sequences of moves to a goal.
//
// They come in a fixed order: by cost, then by view and free turn, then by their moves. So an
// answer does not depend on the tables. Of sequences that differ only in the order of commuting
// moves the first is given, and none is given that could end a move earlier.
#pragma once

#include "base/counters.hpp"
#include "base/results.hpp"
#include "twisty/table.hpp"

namespace prunekit::twisty {

inline constexpr size_t kMaxTables = 2;
// With a free turn at each end, a length still fits the results.
inline constexpr int kMaxCost = 125;
// The lower bound of a state that is proved to have no solution at all.
inline constexpr int kNeverSolved = 127;

struct Pruning {
  std::span<const Table> tables;  // at least one
  // Further coordinates. A state that one of them lacks cannot be solved.
  std::span<const Coordinate* const> checks;
  bool exact;  // the first table tells all states apart
};

struct Request {
  int min_cost;
  int max_cost;
  u32 solutions;  // if more than one, they go to `Results::every` too
  bool only_cheapest;
  u64 max_nodes;  // for each state

  bool is_walk(const Pruning& pruning) const {
    return pruning.exact && solutions == 1 && min_cost == 0;
  }
};

size_t search_scratch(const Model& model, const Pruning& pruning, const Request& request);

// The results are `max_cost` + 2 wide, and `nodes` gets each state's own count. The states' colours
// may be any numbers.
Counters solve(const Model& model, const Pruning& pruning, const Request& request,
               std::span<const Colour> states, const Results& results, u64* nodes, u8* scratch,
               Stop stop);

}  // namespace prunekit::twisty
