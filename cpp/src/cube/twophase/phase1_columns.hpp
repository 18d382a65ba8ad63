// Bounds<FullTables>::phase1_entry() for all the cubes of a FaceletReader at once, one in each
// byte of a vector. One at a time, each takes longer than the read of its entry.
#pragma once

#include "cube/edge_pattern.hpp"
#include "cube/facelet_reader.hpp"
#include "cube/twophase/tables.hpp"

namespace prunekit::cube::twophase {
inline namespace PRUNEKIT_ISA {

class Phase1Columns {
 public:
  // Calls `pause` as look_up_blocks() asks.
  [[gnu::always_inline]] static void locate(const SharedTables& shared, const FaceletReader& reader,
                                            u32* entries, const auto& pause) {
    Lanes twists = twists_of(reader.corners());
#pragma GCC unroll 32
    for (size_t row = 0; row < kCubes; ++row) {
      twists[row] = shared.twists.reduced[twists[row]];
      if (row % 8 == 0) pause();
    }
    std::array<u8, kCubes> symmetries;
    for (size_t row = 0; row < kCubes; ++row) symmetries[row] = static_cast<u8>(twists[row]);
    const Edges edges = image(reader.edges(), simd::load<Bytes>(symmetries.data()), pause);

    Bytes positions[2] = {};
    Bytes flips[2] = {};  // of the other edges, and of the slice's
#pragma GCC unroll 12
    for (int i = kEdges - 1; i >= 0; --i) {
      const auto in_slice = (edges[i] & 8) == 8;
      const Bytes flipped = simd::as_bytes((edges[i] & 0x10) == 0x10);
      // A true comparison is -1, so x += x - test shifts its bit in: 0b10 becomes 0b101.
      positions[i / 8] += positions[i / 8] - simd::as_bytes(in_slice);
      flips[0] += (flips[0] - flipped) & ~simd::as_bytes(in_slice);
      flips[1] += (flips[1] - flipped) & simd::as_bytes(in_slice);
      if (i % 6 == 0) pause();
    }
    const Lanes slices = joined(positions[0], positions[1], 256);
    const Lanes patterns = joined(flips[0], flips[1] & 7, 256);
    for (size_t row = 0; row < kCubes; ++row) {
      entries[row] = (twists[row] >> 4) * kEdgePatterns + patterns[row];
    }
#pragma GCC unroll 32
    for (size_t row = 0; row < kCubes; ++row) {
      entries[row] += kSliceRanks.of_positions[slices[row]] * kFlips;
      if (row % 8 == 0) pause();
    }
  }

 private:
  static constexpr size_t kCubes = FaceletReader::kCubes;
  using Bytes = simd::Wide<u8>;
  using Lanes = std::array<u16, kCubes>;
  using Edges = std::array<Bytes, kEdges>;

  static Lanes joined(Bytes low, Bytes high, u16 weight) {
    using Pairs = simd::Vector<u16, 2 * kCubes>;
    const Pairs sum =
        __builtin_convertvector(low, Pairs) + __builtin_convertvector(high, Pairs) * weight;
    Lanes lanes;
    std::memcpy(lanes.data(), &sum, sizeof sum);
    return lanes;
  }

  // The reader gives no twist over 2, whatever the stickers, so every result is in the table.
  static Lanes twists_of(const simd::Square& corners) {
    Bytes parts[2] = {};
    for (int i = kCorners - 2; i >= 0; --i) {
      parts[i / 4] += parts[i / 4] + parts[i / 4] + (corners[i] >> 4 & 3);
    }
    return joined(parts[0], parts[1], 81);
  }

  // Each bit of a symmetry's number is a symmetry, and they apply from the highest down. The
  // pieces keep their numbers here, since only their being in the slice counts.
  [[gnu::always_inline]] static Edges image(const simd::Square& pieces, Bytes symmetries,
                                            const auto& pause) {
    Edges edges;
    // Only a quarter turn changes the faces that flips are counted from, and only for the slice.
    const Bytes quarter = simd::as_bytes((symmetries & 2) == 2) & 0x10;
    for (int i = 0; i < kEdges; ++i) {
      const Bytes of_slice = pieces[i] + pieces[i];
      edges[i] = pieces[i] ^ ((i < 8 ? of_slice : ~of_slice) & quarter);
    }
    const auto apply = [&](u8 bit, const Edges& from, Edges& to) {
      const auto applies = (symmetries & bit) == bit;
      for (int i = 0; i < kEdges; ++i) {
        to[i] = applies ? from[piece_of(kSymmetry[bit].after.edges[i])] : from[i];
      }
      pause();
      if (bit >= 4) pause();
    };
    Edges between;
    apply(8, edges, between);
    apply(4, between, edges);
    apply(2, edges, between);
    apply(1, between, edges);
    return edges;
  }
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::cube::twophase
