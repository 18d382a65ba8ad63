// The distances to phase 2, for each class of twists and each edge pattern.
#pragma once

#include "cube/flip_block_map.hpp"
#include "cube/twophase/tables.hpp"

namespace prunekit::cube::twophase {
inline namespace PRUNEKIT_ISA {

// Scratch memory. A block is all the flips of one twist class and slice.
class Phase1Depths {
 public:
  static constexpr size_t kBlocks = size_t{kTwistClasses} * kSlices;
  static constexpr size_t kBlockBytes = FlipBlockMap::kBytes;
  static constexpr int kMoves = cube::kMoves;

  using Planes = table::DepthPlanes<kBlocks, kBlockBytes, 4>;

  // `shared` must be built, and outlive this. Returns false if the work was stopped.
  [[nodiscard]] bool fill(const SharedTables& shared, Executor& executor,
                          FunctionRef<void(int depth)> depth_done);
  // The depths of a block, by the flips of edge_pattern.hpp.
  void read(size_t block, u8* depths) const;
  void write_entries(size_t block, MoveMasks* entries) const;

  // The graph of fill_planes.hpp.
  size_t target(size_t block, int move) const {
    return (step(block, move) >> 4) * kSlices + map(block, move).slice();
  }
  void pull(size_t block, int move, const u8* bits, u8* pulled) const {
    map(block, move).pull(bits, pulled);
  }

 private:
  size_t step(size_t block, int move) const {
    return shared_->twist_steps[block / kSlices][MoveMasks::slot_of(move)];
  }
  const FlipBlockMap& map(size_t block, int move) const {
    return maps_[move][step(block, move) & 15][block % kSlices];
  }

  Planes planes_;
  FlipBlockMap maps_[kMoves][kAxisSymmetries][kSlices];
  const SharedTables* shared_;
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::cube::twophase
