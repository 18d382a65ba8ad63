// Finds every phase 1 of a given length from each root, and hands its end to the finisher.
//
// Nodes wait in one queue for each number of moves left, whatever their root. A full queue passes
// through several short loops, with few branches that depend on a node. A processor overlaps many
// turns of a short loop, and with them their cache misses, but few turns of a long one.
#pragma once

#include <utility>

#include "cube/twophase/births.hpp"
#include "cube/twophase/finisher.hpp"

namespace prunekit::cube::twophase {
inline namespace PRUNEKIT_ISA {

template <typename Tables>
class Phase1Search {
 public:
  using Rules = RulesOf<Tables>;
  using Set = typename Rules::Set;

  Phase1Search(const Tables& tables, Finisher<Tables>& finisher, Effort& effort)
      : bounds_{tables}, shared_(tables.shared), finisher_(finisher), effort_(effort) {
    for (int view = 0; view < kViews; ++view) {
      slots_[view].fill(static_cast<Set>(rules().shape.slots));
      for (Set banned = rules().steps & ~finisher.moves(view); banned != 0;) {
        const int move = pop_lowest(banned);
        for (int frame = 0; frame < kAxisSymmetries; ++frame) {
          slots_[view][frame] &= ~(Set{1} << rules().slot[axial_image(move, frame)]);
        }
      }
    }
  }

  bool ended() const { return finisher_.limit() < 0 || effort_.stopped; }

  // The trail's phase 1 is 1 move long or more, and is still to be found.
  void add_root(VectorCube cube, const Trail& trail, int last_premove = Rules::kNoMove) {
    Node& node = next_node(trail.phase1_length);
    node.place(Phase1State::of(shared_, cube), cube.corners);
    node.trail = trail;
    node.trail.last_premove = static_cast<u8>(last_premove);
    commit(trail.phase1_length);
  }

  void drain() {
    for (int left = Trail::kLongestPhase1; left > 0; --left) {
      if (sizes_[left - 1] != 0) expand(left);
    }
    finisher_.drain();
  }

 private:
  static constexpr bool kExact =
      std::same_as<Tables, FullTables> || std::same_as<Tables, MetricFullTables>;
  static constexpr int kBatch = kQueueLength<Tables>;
  static constexpr int kSlots = Rules::kSlots;

  struct alignas(kCacheLine) Node {
    Bytes16 edges;  // in the frame
    u64 corners;    // in the view; only their order counts
    u32 entry;      // found when the queue is full
    u32 twist;      // class << 4 | frame
    Trail trail;

    void place(Phase1State state, Bytes16 its_corners) {
      edges = state.edges;
      corners = reinterpret_cast<Words>(its_corners)[0];
      twist = state.twist;
    }
    Bytes16 corners_after(int move) const {
      return reordered<kCorners, kPieceBits>(simd::as_bytes(Words{corners, 0}),
                                             kAxialMoveCubes[move].corners);
    }
  };
  static_assert(sizeof(Node) == kCacheLine);

  const Rules& rules() const { return shared_.rules(); }

  Node& next_node(int left) { return queues_[left - 1][sizes_[left - 1]]; }
  void commit(int left) {
    if (++sizes_[left - 1] == kBatch) expand(left);
  }

  [[gnu::noinline]] void expand(int left) {
    const int size = std::exchange(sizes_[left - 1], 0);
    Node* const nodes = queues_[left - 1];
    effort_.count(size, size);
    if (ended()) return;
    const Bounds<Tables> bounds = bounds_;
    for (Node* node = nodes; node != nodes + size; ++node) {
      node->entry = bounds.phase1_entry({node->edges, node->twist});
      bounds.prefetch_phase1(node->entry);
    }
    if (left == 1) return finish(nodes, size);
    if (left == rules().tuning.first_premoved) add_shorter_roots(nodes, size);

    Set slots[kBatch];
    find_slots(nodes, size, left, slots);
    Birth births[kBatch + kSlots];
    for (int parent = 0, count = 0;;) {
      const int room = kBatch - sizes_[left - 2];
      for (; (parent < size) & (count < room); ++parent) {
        count += list_births<2>(parent, slots[parent], births + count);
      }
      make_children(nodes, births, std::min(count, room), left);
      if (count < room) return;
      count -= room;  // the last parent's other children wait for the next queue
      std::memmove(births, births + room, kSlots * sizeof(Birth));
      expand(left - 1);
      if (ended()) return;
    }
  }

  // Finds the slots that lead on from each node.
  [[gnu::always_inline]] void find_slots(const Node* nodes, int size, int left, Set* slots) {
    const Rules& its_rules = rules();
    Set allowed[kBatch];
    for (int i = 0; i < size; ++i) {
      const u32 frame = nodes[i].twist & 15;
      allowed[i] = slots_[nodes[i].trail.view][frame] &
                   shared_.frames[frame].slots_after[nodes[i].trail.last_move];
    }
    Set entries[kBatch] = {};
    int depths[kBatch] = {};
    for (int i = 0; i < size; ++i) {
      entries[i] = bounds_.masks(nodes[i].entry).bits;
      depths[i] = bounds_.phase1_depth(nodes[i].entry);
    }
    // The slots that may begin a phase 1 of exactly this length. A fixed count makes vector code.
    Set promising[kBatch];
    const bool can_return = left > its_rules.shortest_return;
    for (int i = 0; i < kBatch; ++i) {
      const auto all_if = [](bool condition) { return Set{0} - condition; };
      const auto masks = its_rules.masks({entries[i]});
      const bool too_soon = (depths[i] == 1) & !can_return;
      promising[i] =
          masks.within(left) & all_if(depths[i] <= left) & ~(masks.closer() & all_if(too_soon));
    }
    for (int i = 0; i < size; ++i) {
      slots[i] = without_dead_ends(nodes[i], allowed[i] & promising[i], left);
    }
  }

  // Some tables can reject a child before it is made. It counts as a node all the same.
  [[gnu::always_inline]] Set without_dead_ends(const Node& node, Set slots, int left) {
    if constexpr (requires { &Bounds<Tables>::dead_ends; }) {
      const u32 dead = bounds_.dead_ends({node.edges, node.twist}, slots, left);
      effort_.counters.nodes += std::popcount(dead);
      effort_.counters.probes += std::popcount(dead);
      slots ^= dead;
    }
    return slots;
  }

  [[gnu::always_inline]] void make_children(const Node* parents, const Birth* births, int count,
                                            int left) {
    // Local names, since any byte that is written might change a member.
    const auto& shared = shared_;
    const Rules& its_rules = rules();
    Node* child = &next_node(left - 1);
    sizes_[left - 2] += count;
    for (const Birth* birth = births; birth != births + count; ++birth, ++child) {
      const Node& parent = parents[parent_of(*birth)];
      const size_t slot = slot_of(*birth);
      const u8 move = shared.frames[parent.twist & 15].move[slot];
      const u8 so_far = its_rules.move_so_far(parent.trail.last_move, move);
      const Phase1State state{parent.edges, parent.twist};
      child->place(state.after(shared, slot), parent.corners_after(move));
      child->trail = parent.trail;
      child->trail.moves[left - 1] = move;
      child->trail.last_move = so_far;
    }
  }

  // Queues each root with pre-moves again, for every shorter length that its depth allows.
  void add_shorter_roots(const Node* nodes, int size) {
    for (const Node* node = nodes; node != nodes + size; ++node) {
      const bool new_root =
          (node->trail.last_move == Rules::kNoMove) & (node->trail.premove_count != 0);
      const int depth = std::max(bounds_.phase1_depth(node->entry), 1);
      // Other nodes start past the loop's end (3 | 16 is 19), which spares a second branch.
      for (int left = depth | (new_root ? 0 : 16); left < rules().tuning.first_premoved; ++left) {
        Node& copy = next_node(left) = *node;
        copy.trail.phase1_length = static_cast<u8>(left);
        commit(left);
      }
    }
  }

  // Any slot that enters the subgroup from one step away. The finisher tries the others.
  int last_slot(const Node& node, Set allowed) const {
    if constexpr (std::same_as<Rules, MetricRules>) {
      const Set entering = bounds_.masks(node.entry).closer() & allowed;
      return std::countr_zero(entering | Set{1} << (kSlots - 1));  // a slot of no step
    }
    // In face turns, the two slice positions that lack their edges show the face.
    static constexpr std::array<u8, 16> kLastSlot = [] {
      std::array<u8, 16> slots{};
      for (int kept = 0; kept < 16; ++kept) {
        for (const Face face : {R, F, L, B}) {
          int others = 0;
          for (int i = 0; i < 4; ++i)
            others |= (std::ranges::count(kEdgeFaces[8 + i], face) ^ 1) << i;
          if (others == kept) slots[kept] = MoveMasks::slot_of(make_move(face, 0));
        }
      }
      return slots;
    }();
    return kLastSlot[slice_bits(node.edges) >> 8];
  }

  void finish(const Node* nodes, int size) {
    u32 living[kBatch];
    int count = 0;
    for (int i = 0; i < size; ++i) {
      const Node& node = nodes[i];
      const u32 frame = node.twist & 15;
      const Set slots = slots_[node.trail.view][frame] &
                        shared_.frames[frame].last_slots_after[node.trail.last_move];
      const int slot = last_slot(node, slots);
      living[count] = i << 8 | shared_.frames[frame].move[slot];
      count += (bounds_.phase1_depth(node.entry) == 1) & static_cast<int>(slots >> slot);
    }
    for (int i = 0; i < count && !ended(); ++i) {
      const Node& node = nodes[living[i] >> 8];
      const auto move = static_cast<u8>(living[i]);
      const Bytes16 edges = edges_image(node.edges, shared_.frames[node.twist & 15].inverse);
      Trail& trail =
          finisher_.next(Phase2State::of({edges_after(edges, move), node.corners_after(move)}));
      trail = node.trail;
      trail.moves[0] = trail.last_move = move;
      finisher_.commit();
    }
    // With exact depths most of these nodes were ends, which need not wait for more.
    if constexpr (kExact) finisher_.drain();
  }

  Bounds<Tables> bounds_;
  const decltype(Tables::shared)& shared_;
  Finisher<Tables>& finisher_;
  Effort& effort_;
  std::array<Set, kAxisSymmetries> slots_[kViews];  // those that may be used, by view and frame
  int sizes_[Trail::kLongestPhase1] = {};
  Node queues_[Trail::kLongestPhase1][kBatch];
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::cube::twophase
