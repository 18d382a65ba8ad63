// Chooses the roots. A solution is phase 1, then phase 2, then the pre-moves, and the longer
// phase 2 may be, the likelier it is. So the search goes by the sum of the other two lengths.
#include "cube/twophase/phase1_search.hpp"

namespace prunekit::cube::twophase {
namespace {

template <typename Tables>
class Solver {
 public:
  Solver(const Tables& tables, const Cube& cube, const Limits& limits, Effort& effort,
         Result& result)
      : finisher_(tables, limits, effort, result), phase1_(tables, finisher_, effort) {
    const Bounds<Tables> bounds{tables};
    const VectorCube sides[2] = {cube, inverse(cube)};
    u32 entries[kViews];
    for (int view = 0; view < kViews; ++view) {
      views_[view] = vector_image(sides[is_inverted(view)], symmetry_of_view(view));
      entries[view] = bounds.phase1_entry(Phase1State::of(tables.shared, views_[view]));
      bounds.prefetch_phase1(entries[view]);
    }
    for (int view = 0; view < kViews; ++view) depths_[view] = bounds.phase1_depth(entries[view]);
    effort.count(kViews, kViews);
  }

  int lower_bound() const { return std::ranges::max(depths_); }

  // One view with no pre-moves meets every solution.
  void search_completely(int limit) { search(limit, 1, 0); }
  void search_quickly(int limit) { search(limit, kViews, Trail::kMostPremoves); }

 private:
  using Phase1 = Phase1Search<Tables>;

  void search(int limit, int views, int most_premoves) {
    finisher_.set_limit(limit);
    for (int length = std::min(std::ranges::min(depths_), Phase1::kFirstPremovedLength + 1);
         length <= std::min(finisher_.limit(), Trail::kLongestPhase1); ++length) {
      const int premoves = std::clamp(length - Phase1::kFirstPremovedLength, 0, most_premoves);
      // Pre-moves double the ends that a node leads to, but the most of them leave so short a
      // phase 1 that nearly all their roots die.
      for (int count = premoves - 1; count >= 0; --count) add_roots(views, length - count, count);
      if (premoves > 1) phase1_.drain();
      add_roots(views, length - premoves, premoves);
      phase1_.drain();
      if (phase1_.ended()) return;
    }
  }

  void add_roots(int views, int phase1_length, int premove_count) {
    for (int view = 0; view < views; ++view) add_roots_of(view, phase1_length, premove_count);
  }

  void add_roots_of(int view, int phase1_length, int premove_count) {
    Trail trail{};
    trail.view = static_cast<u8>(view);
    trail.phase1_length = static_cast<u8>(phase1_length);
    trail.premove_count = static_cast<u8>(premove_count);
    trail.last_move = kNoMove;
    if (premove_count > 0) return add_premoves(views_[view], trail, 0, kAllMoves);
    if (depths_[view] > phase1_length) return;
    if (phase1_length > 0) return phase1_.add_root(views_[view], trail);
    finisher_.next(Phase2State::of(views_[view])) = trail;
    finisher_.commit();
  }

  void add_premoves(VectorCube cube, Trail& trail, int made, u32 moves) {
    // The last one leaves the subgroup, or phase 2 could have made it. The finisher tries it both
    // ways round.
    constexpr u32 kSideTurns =
        1 << make_move(R, 0) | 1 << make_move(F, 0) | 1 << make_move(L, 0) | 1 << make_move(B, 0);
    const int to_make = trail.premove_count - made;
    moves &= finisher_.moves(trail.view) & (to_make == 1 ? kSideTurns : kAllMoves);
    while (moves != 0 && !phase1_.ended()) {
      const int move = pop_lowest(moves);
      const VectorCube next = compose(kMoveCubes[move], cube);
      if (to_make == 1) {
        phase1_.add_root(next, trail, move);
        continue;
      }
      trail.premoves[made] = static_cast<u8>(move);
      u32 after = moves_after(face_of(move));
      // As at the end of phase 1: in L R2, the half turn is phase 2's.
      if (to_make == 2 && turn_of(move) == 1) after &= ~moves_of_face(opposite(face_of(move)));
      add_premoves(next, trail, made + 1, after);
    }
  }

  Finisher<Tables> finisher_;
  Phase1 phase1_;
  VectorCube views_[kViews];
  int depths_[kViews];
};

void conclude(const Effort& effort, Result& result) {
  result.counters = effort.counters;
  if (result.status != Status::ok && effort.stopped) result.status = Status::stopped;
}

}  // namespace

template <Isa, typename Tables>
void solve(const Tables& tables, const Cube& cube, const Limits& limits, Stop stop,
           Result& result) {
  result = {};
  Effort effort{stop};
  Solver<Tables> solver(tables, cube, limits, effort, result);
  const auto open = [&] { return result.status != Status::ok && !effort.stopped; };
  int length = solver.lower_bound();
  for (; length <= std::min(limits.max_length, kShortestUpTo) && open(); ++length) {
    solver.search_completely(length);
  }
  if (length <= limits.max_length && open()) solver.search_quickly(limits.max_length);
  conclude(effort, result);
}

template <Isa, typename Tables>
void solve_phase2(const Tables& tables, const Cube& cube, Stop stop, Result& result) {
  result = {};
  if (!in_subgroup(cube)) {
    result.status = Status::invalid;
    return;
  }
  Effort effort{stop};
  Phase2Search<Tables> search(tables, effort);
  if (search.solve(Phase2State::of(cube), cube == Cube{} ? 0 : 1, kPhase2Deepest, kAllMoves,
                   kAllMoves)) {
    search.append_solution(result.moves);
    result.status = Status::ok;
  }
  conclude(effort, result);
}

template void solve<simd::kIsa>(const TinyTables&, const Cube&, const Limits&, Stop, Result&);
template void solve<simd::kIsa>(const SmallTables&, const Cube&, const Limits&, Stop, Result&);
template void solve<simd::kIsa>(const FullTables&, const Cube&, const Limits&, Stop, Result&);
template void solve_phase2<simd::kIsa>(const TinyTables&, const Cube&, Stop, Result&);
template void solve_phase2<simd::kIsa>(const SmallTables&, const Cube&, Stop, Result&);
template void solve_phase2<simd::kIsa>(const FullTables&, const Cube&, Stop, Result&);

}  // namespace prunekit::cube::twophase
