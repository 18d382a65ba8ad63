#include "cube/twophase/lookup.hpp"

#include "cube/facelet_lookup.hpp"
#include "cube/twophase/bounds.hpp"
#include "cube/twophase/phase1_columns.hpp"

namespace prunekit::cube::twophase {

template <Isa, typename Tables>
void phase1_depths(const Tables& tables, const u8* facelets, size_t count, i8* depths) {
  const Bounds<Tables> bounds{tables};
  const auto fetch = [&](u32 entry) { bounds.prefetch_phase1(entry); };
  const auto read = [&](u32 entry) { return bounds.phase1_depth(entry); };
  if constexpr (std::same_as<Tables, FullTables>) {
    const auto locate = [&](const FaceletReader& reader, u32* entries, const auto& pause) {
      Phase1Columns::locate(tables.shared, reader, entries, pause);
    };
    look_up_blocks<u32>(facelets, count, depths, locate, fetch, read);
  } else {
    const auto locate = [&](VectorCube cube) {
      return bounds.phase1_entry(Phase1State::of(tables.shared, cube));
    };
    look_up_facelets(facelets, count, depths, locate, fetch, read);
  }
}

template <Isa>
void phase2_depths(const FullTables& tables, const u8* facelets, size_t count, i8* depths) {
  constexpr u32 kOutside = FullTables::kPhase2Entries;
  const Bounds<FullTables> bounds{tables};
  const auto locate = [&](VectorCube cube) {
    if (!in_subgroup(cube)) return kOutside;
    const Phase2State state = Phase2State::of(cube);
    return bounds.phase2_entry(state, state.reduced_corners(tables.shared));
  };
  look_up_facelets(
      facelets, count, depths, locate, [&](u32 entry) { bounds.prefetch_phase2(entry); },
      [&](u32 entry) { return entry == kOutside ? kNoDepth : bounds.phase2_depth(entry); });
}

template <Isa>
u32 phase1_moves(const FullTables& tables, const Cube& cube, int moves_left) {
  const Phase1State state = Phase1State::of(tables.shared, cube);
  u32 slots = tables.phase1[Bounds<FullTables>::phase1_entry(state)].within(moves_left);
  u32 moves = 0;
  while (slots != 0) moves |= 1U << tables.shared.frames[state.twist & 15].move[pop_lowest(slots)];
  return moves;
}

template <Isa>
MoveList solve_phase1(const FullTables& tables, const Cube& cube) {
  MoveList list;
  Phase1State state = Phase1State::of(tables.shared, cube);
  for (int made = 0; made < FullTables::kPhase1Deepest; ++made) {
    u32 closer = tables.phase1[Bounds<FullTables>::phase1_entry(state)].closer();
    if (closer == 0) break;
    const int slot = pop_lowest(closer);
    list.append(tables.shared.frames[state.twist & 15].move[slot]);
    state = state.after(tables.shared, slot);
  }
  return list;
}

template void phase1_depths<simd::kIsa>(const TinyTables&, const u8*, size_t, i8*);
template void phase1_depths<simd::kIsa>(const SmallTables&, const u8*, size_t, i8*);
template void phase1_depths<simd::kIsa>(const FullTables&, const u8*, size_t, i8*);
template void phase2_depths<simd::kIsa>(const FullTables&, const u8*, size_t, i8*);
template u32 phase1_moves<simd::kIsa>(const FullTables&, const Cube&, int);
template MoveList solve_phase1<simd::kIsa>(const FullTables&, const Cube&);

}  // namespace prunekit::cube::twophase
