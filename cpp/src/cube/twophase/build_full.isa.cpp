#include <new>

#include "cube/twophase/phase1_depths.hpp"

namespace prunekit::cube::twophase {
namespace {

constexpr int kPhase1Deepest = FullTables::kPhase1Deepest;
constexpr int kPhase2Stored = 15;  // whatever is deeper needs no search: it is "16 or more"

// Progress, in units that take about equally long.
constexpr u64 kDepthUnits = 64;
constexpr u64 kMaskUnits = 1024;
constexpr u64 kPhase1Units = kPhase1Deepest * kDepthUnits + kMaskUnits;
constexpr u64 kAllUnits = kPhase1Units + (kPhase2Stored + 1) * kDepthUnits;

static_assert(sizeof(Phase1Depths) <= kFullScratchBytes);
static_assert(sizeof(Phase2Depths) <= kFullScratchBytes);

bool build_phase1(FullTables& tables, Phase1Depths& depths, Executor& executor) {
  const auto depth_done = [&](int depth) { executor.report(depth * kDepthUnits, kAllUnits); };
  const auto write_block = [&](size_t block, int /*worker*/) {
    depths.write_entries(block, &tables.phase1[block * kFlips]);
    if (block % kSlices != 0) return;
    const u64 written = kMaskUnits * block / Phase1Depths::kBlocks;
    executor.report(kPhase1Units - kMaskUnits + written, kAllUnits);
  };
  return depths.fill(tables.shared, executor, depth_done) &&
         Phase1Depths::Planes::Filler::for_each_row(executor, write_block);
}

bool build_phase2(FullTables& tables, Phase2Depths& depths, Executor& executor) {
  const auto depth_done = [&](int depth) {
    executor.report(kPhase1Units + depth * kDepthUnits, kAllUnits);
  };
  const auto write_row = [&](size_t corner_class, const Worker&) {
    Phase2Depths::Row row;
    depths.read(corner_class, row);
    for (u8& depth : row) depth = static_cast<u8>(std::clamp<u8>(depth, 1, kPhase2Stored + 1) - 1);
    Nibbles::pack(row.data(), row.size(),
                  tables.phase2 + Nibbles::bytes(corner_class * row.size()));
  };
  return depths.fill(tables.shared.corners, kPhase2Stored, executor, depth_done) &&
         executor.for_each(kCornerClasses, write_row);
}

}  // namespace

template <Isa>
bool build(FullTables& tables, u8* scratch, Executor& executor) {
  tables.shared.build();
  const bool finished = build_phase1(tables, *new (scratch) Phase1Depths, executor) &&
                        build_phase2(tables, *new (scratch) Phase2Depths, executor);
  if (finished) tables.shared.mark_complete();
  return finished;
}

template bool build<simd::kIsa>(FullTables&, u8*, Executor&);

}  // namespace prunekit::cube::twophase
