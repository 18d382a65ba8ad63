// Iterative deepening within the subgroup.
#pragma once

#include "cube/twophase/bounds.hpp"
#include "cube/twophase/effort.hpp"

namespace prunekit::cube::twophase {
inline namespace PRUNEKIT_ISA {

template <typename Tables>
class Phase2Search {
 public:
  static constexpr int kLongest = 20;

  Phase2Search(const Tables& tables, Effort& effort) : bounds_{tables}, effort_(effort) {}

  // Looks for a shortest solution of `lower_bound` to `limit` moves.
  bool solve(Phase2State state, int lower_bound, int limit, u32 moves, u32 first_moves) {
    moves_ = moves & kSubgroupMoves;
    for (length_ = lower_bound; length_ <= std::min(limit, kLongest); ++length_) {
      if (length_ == 0 || descend(state, length_, first_moves)) return true;
    }
    return false;
  }

  void append_solution(MoveList& list) const {
    for (int left = length_; left > 0; --left) list.append(path_[left - 1]);
  }

 private:
  static constexpr u32 kSubgroupMoves = [] {
    u32 moves = 0;
    for (const u8 move : kPhase2Moves) moves |= 1U << move;
    return moves;
  }();

  struct Child {
    Phase2State state;
    u32 entry;  // the reduced corners at first
    int move;
  };

  // Both bounds are 0 only for the solved cube.
  bool descend(Phase2State state, int left, u32 moves) {
    if constexpr (requires { bounds_.inverse_depth(state); }) {
      if (bounds_.inverse_depth(state) > left) return false;
    }
    const SharedTables& shared = bounds_.tables.shared;
    Child children[kPhase2Moves.size()];
    moves &= moves_;
    const int tried = std::popcount(moves);
    int count = 0;
    while (moves != 0) {
      const int move = pop_lowest(moves);
      const Phase2State next = state.after(shared, move);
      const u32 corners = next.reduced_corners(shared);
      // Most fail here, so portable code moves their corners alone.
      children[count].entry = corners;
      children[count].move = move;
      count += next.corner_bound(shared, corners) < left;
    }
    for (int i = 0; i < count; ++i) {
      children[i].state = state.after(shared, children[i].move);
      children[i].entry = bounds_.phase2_entry(children[i].state, children[i].entry);
      bounds_.prefetch_phase2(children[i].entry);
    }
    effort_.count(tried, count);
    u32 alive = 0;
    for (int i = 0; i < count; ++i) {
      alive |= u32{bounds_.phase2_depth(children[i].entry) < left} << i;
    }
    while (alive != 0 && !effort_.stopped) {
      const Child& child = children[pop_lowest(alive)];
      path_[left - 1] = static_cast<u8>(child.move);
      if (left == 1 || descend(child.state, left - 1, moves_after(face_of(child.move))))
        return true;
    }
    return false;
  }

  Bounds<Tables> bounds_;
  Effort& effort_;
  u32 moves_ = 0;
  int length_ = 0;
  u8 path_[kLongest];  // by the moves left after each
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::cube::twophase
