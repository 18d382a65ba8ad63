// Kociemba's tables: the distance to a subgroup modulo 3, five entries to a byte.
//
// Each is a head, with what turns a cube into an index, and then the entries. One coordinate is
// reduced by the 16 symmetries, and the others are taken from the cube's image under the symmetry
// that reduces it.
#pragma once

#include "cube/coordinates.hpp"
#include "cube/optimal/tables.hpp"
#include "cube/twophase/phase2_depths.hpp"
#include "table/layouts.hpp"

namespace prunekit::cube::optimal {

using TwistImages = std::array<std::array<u16, kAxisSymmetries>, kTwists>;

// Phase 1: by twist, then by the class of the edge pattern (the flips and the slice).
struct alignas(kCacheLine) StandardHead {
  static constexpr size_t kClasses = 64'430;
  static constexpr size_t kEntries = kTwists * kClasses;
  static constexpr int kDeepest = 12;

  Summary summary;
  TwistImages twist_images;
  SymmetryClasses<size_t{kSlices} * kFlips, kClasses> patterns;
};

// Phase 1 with the order of the slice edges: by the class of their places, the twist and the flips.
// The flips are in the order of a block of flip_block_map.hpp.
struct alignas(kCacheLine) HugeHead {
  static constexpr size_t kClasses = 788;
  static constexpr size_t kEntries = kClasses * kTwists * kFlips;
  static constexpr int kDeepest = 13;

  Summary summary;
  TwistImages twist_images;
  SymmetryClasses<size_t{kSlices} * kOrdersOf4, kClasses> slices;
};

// Phase 2: by the class of the corners' order, then by the order of the up and down edges.
struct alignas(kCacheLine) Phase2Head {
  static constexpr size_t kEntries = size_t{kCornerClasses} * kOrdersOf8;
  static constexpr int kDeepest = twophase::kPhase2Deepest;

  Summary summary;
  twophase::OrderClasses corners;
};

template <typename Head>
inline constexpr size_t kMod3TableSize =
    round_up(sizeof(Head) + table::Mod3Fives::bytes(Head::kEntries), kCacheLine);

// Calls `call.template operator()<Head>()` with the head of a table that has no lines.
decltype(auto) with_head(Kind kind, const auto& call) {
  if (kind == Kind::huge) return call.template operator()<HugeHead>();
  if (kind == Kind::phase2) return call.template operator()<Phase2Head>();
  return call.template operator()<StandardHead>();
}

template <Isa>
size_t mod3_scratch_size(Kind kind);

// Returns false if the work was stopped.
template <Isa>
bool build_mod3(Kind kind, u8* block, u8* scratch, Executor& executor);

}  // namespace prunekit::cube::optimal
