// Lists every phase 1 of one length whose last move is outside the subgroup, and marks its end.
//
// As in the two-phase search, nodes wait in one queue for each number of moves left, and their
// entries are prefetched as they join. These nodes keep no trail, since only the ends matter.
#pragma once

#include "cube/coset/marker.hpp"
#include "cube/coset/solver.hpp"
#include "cube/twophase/births.hpp"

namespace prunekit::cube::coset {
inline namespace PRUNEKIT_ISA {

constexpr u32 set_of_steps(bool as_slots) {
  u32 set = 0;
  for (const u8 move : kSteps) set |= 1U << (as_slots ? table::MoveMasks::slot_of(move) : move);
  return set;
}
inline constexpr u32 kStepSet = set_of_steps(false), kStepSlots = set_of_steps(true);

template <typename Tables>
class Listing {
 public:
  // It marks the cubes that are `steps` moves of the subgroup beyond each end.
  Listing(const Tables& tables, Marker& marker, int steps, Stop stop)
      : bounds_{tables}, shared_(tables.shared), marker_(marker), steps_(steps), stop_(stop) {
    // All cubes that are one move from the subgroup look alike in their frames.
    const State turned = State::of(shared_, kMoveCubes[make_move(R, 0)]);
    last_entry_ = bounds_.phase1_entry(turned);
    last_slot_ = table::MoveMasks::slot_of(kSymmetry[turned.twist & 15].move[make_move(R, 0)]);
  }

  // Returns the nodes that it made.
  [[gnu::noinline]] u64 list(VectorCube cube, int last_move, int length) {
    if (length == 0) {
      if (twophase::in_subgroup(cube)) extend(Phase2State::of(cube), kAllMoves, steps_);
      return 0;
    }
    place(queues_[length - 1][sizes_[length - 1]++], State::of(shared_, cube), cube.corners,
          last_move);
    for (int left = length; left > 0; --left) {
      if (sizes_[left - 1] != 0) expand(left);
    }
    return nodes_;
  }

 private:
  using State = twophase::Phase1State;

  static constexpr int kBatch = 48;
  // The stop callback is asked where so many moves are left, or so many steps, or more.
  static constexpr int kPolledLeft = 8, kPolledSteps = 6;

  struct Node {
    Bytes16 edges;  // in the frame
    u64 corners;    // only their order counts
    u32 entry;
    u16 twist;  // class << 4 | frame
    u16 last_move;

    Bytes16 corners_after(int move) const {
      return reordered<kCorners, kPieceBits>(simd::as_bytes(twophase::Words{corners, 0}),
                                             kMoveCubes[move].corners);
    }
  };

  void place(Node& node, State state, Bytes16 corners, int move) const {
    node = {state.edges, reinterpret_cast<twophase::Words>(corners)[0], bounds_.phase1_entry(state),
            static_cast<u16>(state.twist), static_cast<u16>(move)};
    bounds_.prefetch_phase1(node.entry);
  }

  // Near its end, a phase 1 has no room to linger: it takes five moves to leave the subgroup and
  // come back, and a node at depth 1 cannot spend one or two moves on the way.
  u32 slots_of(const Node& node, int left) const {
    constexpr int kShortestReturn = twophase::kFaceRules.shortest_return;
    const auto masks = bounds_.masks(node.entry);
    u32 slots = masks.within(left) & shared_.frames[node.twist & 15].slots_after[node.last_move];
    // The small set's masks see only part of what its depth does.
    const int depth = bounds_.phase1_depth(node.entry);
    if (depth > left) return 0;
    if (left > kShortestReturn) return slots;
    if (depth == 0) slots &= ~kStepSlots;
    if (depth == 1) slots &= ~masks.closer();
    return depth < left && depth + left < kShortestReturn ? 0 : slots;
  }

  // Flattened, since GCC takes a function that only prefetches for one that does nothing.
  [[gnu::noinline, gnu::flatten]] void expand(int left) {
    const int size = std::exchange(sizes_[left - 1], 0);
    const Node* nodes = queues_[left - 1];
    nodes_ += size;
    if (left == 1) return finish(nodes, size);
    if (left >= kPolledLeft && stop_()) return;

    constexpr int kUsualChildren = 4;
    twophase::Birth births[kBatch * kMoves + kUsualChildren];
    int count = 0;
    for (int i = 0; i < size; ++i) {
      count += twophase::list_births<kUsualChildren>(i, slots_of(nodes[i], left), births + count);
    }

    for (int done = 0; done < count;) {
      Node* child = queues_[left - 2] + sizes_[left - 2];
      const int end = std::min(count, done + kBatch - sizes_[left - 2]);
      sizes_[left - 2] += end - done;
      for (; done < end; ++done) {
        const Node& parent = nodes[twophase::parent_of(births[done])];
        const size_t slot = twophase::slot_of(births[done]);
        const int move = shared_.frames[parent.twist & 15].move[slot];
        place(*child++, State{parent.edges, parent.twist}.after(shared_, slot),
              parent.corners_after(move), move);
      }
      if (sizes_[left - 2] == kBatch) expand(left - 1);
    }
  }

  // The last move is a quarter turn of a side, either way.
  [[gnu::noinline]] void finish(const Node* nodes, int size) {
    for (const Node* node = nodes; node != nodes + size; ++node) {
      const auto& frame = shared_.frames[node->twist & 15];
      const bool may_follow = (frame.last_slots_after[node->last_move] >> last_slot_ & 1) != 0;
      if (node->entry != last_entry_ || !may_follow) continue;
      const int move = frame.move[last_slot_], face = face_of(move);
      const Bytes16 edges = edges_after(edges_image(node->edges, frame.inverse), move);
      const Phase2State end = Phase2State::of({edges, node->corners_after(move)});
      const Phase2State other_way = end.after(shared_, make_move(face, 1));
      if (steps_ == 0) {
        marker_.mark(end);
        marker_.mark(other_way);
      } else {
        extend(end, ~moves_of_face(face), steps_);
        extend(other_way, ~moves_of_face(face), steps_);
      }
    }
  }

  [[gnu::noinline]] void extend(Phase2State state, u32 moves, int steps) {
    if (steps == 0) return marker_.mark(state);
    if (steps >= kPolledSteps && stop_()) return;
    for (moves &= kStepSet; moves != 0;) {
      const int move = pop_lowest(moves);
      const Phase2State next = state.after(shared_, move);
      steps == 1 ? marker_.mark(next) : extend(next, moves_after(face_of(move)), steps - 1);
    }
  }

  twophase::Bounds<Tables> bounds_;
  const twophase::SharedTables& shared_;
  Marker& marker_;
  int steps_;
  Stop stop_;
  u32 last_entry_;
  int last_slot_;
  u64 nodes_ = 0;
  int sizes_[kMaxDepth] = {};
  Node queues_[kMaxDepth][kBatch];
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::cube::coset
