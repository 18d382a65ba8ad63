// Takes the ends of phase 1, in batches, and finishes those that it can within the limit.
//
// Phase 1 ends with a quarter turn X of a side face, and X' would do as well. So would Y' for the
// last pre-move Y. Those four cubes differ by a half turn before and a half turn after, so one
// probe of the phase-2 table rejects most of them together.
#pragma once

#include "cube/twophase/phase2_search.hpp"
#include "cube/twophase/solver.hpp"
#include "cube/twophase/trail.hpp"

namespace prunekit::cube::twophase {
inline namespace PRUNEKIT_ISA {

template <typename Tables>
class Finisher {
 public:
  Finisher(const Tables& tables, const Limits& limits, Effort& effort, Result& result)
      : bounds_{tables},
        phase2_(tables, effort),
        limits_(limits),
        effort_(effort),
        result_(result) {
    for (int view = 0; view < kViews; ++view) {
      moves_[view] = kAllMoves;
      for (u32 banned = kAllMoves & ~limits.moves; banned != 0;) {
        moves_[view] &= ~(1U << kSymmetry[symmetry_of_view(view)].move[pop_lowest(banned)]);
      }
    }
  }

  // The longest solution that is still wanted. It falls with each one that is found.
  int limit() const { return limit_; }
  void set_limit(int limit) { limit_ = limit; }
  // The moves that a view may use.
  u32 moves(int view) const { return moves_[view]; }

  // To add an end, write its trail to what this returns, and call commit().
  Trail& next(Phase2State state) {
    End& end = ends_[end_count_];
    end.layers = state.layers;
    end.slice_order = state.slice_order;
    end.entry = bounds_.phase2_entry(state, state.reduced_corners(bounds_.tables.shared));
    bounds_.prefetch_phase2(end.entry);
    return end.trail;
  }
  void commit() {
    if (++end_count_ == kBatch) drain();
  }

  void drain() {
    int start_count = 0;
    u32 hopeful = 0;
    for (int i = 0; i < end_count_; ++i) {
      hopeful |= u32{excess(ends_[i]) <= 1 + (ends_[i].trail.premove_count != 0)} << i;
    }
    while (hopeful != 0) start_count = add_starts(ends_[pop_lowest(hopeful)], start_count);
    effort_.count(end_count_, end_count_ + start_count);
    end_count_ = 0;
    for (int i = 0; i < start_count && limit_ >= 0; ++i) search(starts_[i]);
  }

 private:
  static constexpr int kBatch = 16;
  // No cube needs more, so above this limit the search need not be complete.
  static constexpr int kGodsNumber = 20;
  // A longer phase 2 takes more time than other ends of phase 1 would.
  static constexpr int kQuickPhase2 = std::same_as<Tables, TinyTables> ? 12 : 13;

  struct End {
    Bytes16 layers;
    u32 slice_order;
    u32 entry;
    Trail trail;
  };

  struct Start {
    Phase2State state;
    const Trail* trail;
    u32 entry;
    u8 corner_bound;
    bool turn_first;  // X' for X
    bool turn_last;   // Y' for Y
  };

  static int half_turn(int move) { return make_move(face_of(move), 1); }

  int moves_left(const Trail& trail) const {
    const int left = limit_ - trail.length();
    const bool rare_end = trail.length() < 7 && limits_.moves == kAllMoves;
    return limit_ <= kGodsNumber || rare_end ? left : std::min(left, kQuickPhase2);
  }

  int excess(const End& end) const {
    return bounds_.phase2_depth(end.entry) - moves_left(end.trail);
  }

  int add_starts(const End& end, int count) {
    const SharedTables& shared = bounds_.tables.shared;
    const Trail& trail = end.trail;
    const int turns_needed = excess(end);
    const auto add = [&](Phase2State state, bool turn_first, bool turn_last) {
      if (turn_first + turn_last < turns_needed) return;
      const u32 corners = state.reduced_corners(shared);
      const int bound = state.corner_bound(shared, corners);
      const u32 entry = bounds_.phase2_entry(state, corners);
      bounds_.prefetch_phase2(entry);
      starts_[count] = {state, &trail, entry, static_cast<u8>(bound), turn_first, turn_last};
      count += bound <= moves_left(trail);
    };
    const Phase2State state{end.layers, end.slice_order};
    add(state, false, false);
    if (trail.phase1_length == 0) return count;
    const Phase2State turned = state.after(shared, half_turn(trail.last_move));
    add(turned, true, false);
    if (trail.premove_count == 0) return count;
    const int last = half_turn(trail.last_premove);
    add(state.behind(shared, last), false, true);
    add(turned.behind(shared, last), true, true);
    return count;
  }

  void search(const Start& start) {
    const Trail& trail = *start.trail;
    const int bound = std::max<int>(start.corner_bound, bounds_.phase2_depth(start.entry));
    const u32 first_moves = ~moves_of_face(face_of(trail.last_move));
    if (!phase2_.solve(start.state, bound, moves_left(trail), moves_[trail.view], first_moves)) {
      return;
    }
    MoveList list;
    for (int left = trail.phase1_length; left > 0; --left) list.append(trail.moves[left - 1]);
    if (start.turn_first) list.append(half_turn(trail.last_move));
    phase2_.append_solution(list);
    if (trail.premove_count > 0) {
      list.append(start.turn_last ? inverse_move(trail.last_premove) : trail.last_premove);
    }
    for (int i = trail.premove_count - 2; i >= 0; --i) list.append(trail.premoves[i]);
    list = image(list, kSymmetry[symmetry_of_view(trail.view)].inverse);
    result_.moves = is_inverted(trail.view) ? inverse(list) : list;
    result_.status = Status::ok;
    limit_ = limits_.improve ? list.length - 1 : -1;
  }

  Bounds<Tables> bounds_;
  Phase2Search<Tables> phase2_;
  Limits limits_;
  Effort& effort_;
  Result& result_;
  u32 moves_[kViews];
  int limit_ = -1;
  int end_count_ = 0;
  End ends_[kBatch];
  Start starts_[4 * kBatch];
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::cube::twophase
