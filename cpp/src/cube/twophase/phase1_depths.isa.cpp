#include "cube/twophase/phase1_depths.hpp"

namespace prunekit::cube::twophase {
namespace {

using Bits = Phase1Depths::Planes::Bits;

// In every byte position of eight blocks, bit j of block k changes places with bit k of block j.
void transpose(Bits* eight) {
  constexpr std::array<u64, 3> kLowHalves{0x5555555555555555, 0x3333333333333333,
                                          0x0f0f0f0f0f0f0f0f};
  for (int round = 0; round < 3; ++round) {
    const int gap = 1 << round;
    for (int low = 0; low < 8; ++low) {
      if ((low & gap) != 0) continue;
      for (size_t i = 0; i < Phase1Depths::Planes::kWords; ++i) {
        const u64 differing = (eight[low][i] >> gap ^ eight[low + gap][i]) & kLowHalves[round];
        eight[low][i] ^= differing << gap;
        eight[low + gap][i] ^= differing;
      }
    }
  }
}

}  // namespace

bool Phase1Depths::fill(const SharedTables& shared, Executor& executor,
                        FunctionRef<void(int depth)> depth_done) {
  shared_ = &shared;
  const auto set_maps = [&](size_t move, const Worker&) {
    for (int symmetry = 0; symmetry < kAxisSymmetries; ++symmetry) {
      for (u32 slice = 0; slice < kSlices; ++slice) {
        maps_[move][symmetry][slice].set(slice, static_cast<int>(move), symmetry);
      }
    }
  };
  return executor.for_each(kMoves, set_maps) &&
         planes_.fill(*this, FullTables::kPhase1Deepest, executor, depth_done);
}

void Phase1Depths::read(size_t block, u8* depths) const {
  std::array<u8, kFlips> by_bit;
  planes_.unpack(block, by_bit.data());
  for (size_t byte = 0; byte < kBlockBytes; ++byte) {
    for (size_t lane = 0; lane < 8; ++lane)
      depths[lane * kBlockBytes + byte] = by_bit[8 * byte + lane];
  }
}

// Neighbours differ by one at most, so the two low bits of their depths tell how.
void Phase1Depths::write_entries(size_t block, MoveMasks* entries) const {
  std::array<Bits, 32> bits{};  // one for each bit of an entry
  const Bits& ones = planes_.plane(block, 0);
  const Bits& twos = planes_.plane(block, 1);
  for (int move = 0; move < kMoves; ++move) {
    Bits next[2];
    for (int bit = 0; bit < 2; ++bit) {
      const Bits& source = planes_.plane(target(block, move), bit);
      pull(block, move, Planes::bytes(source), Planes::bytes(next[bit]));
    }
    Bits& changes = bits[MoveMasks::slot_of(move)];
    Bits& closer = bits[4 * face_of(move) + 3];
    for (size_t i = 0; i < Planes::kWords; ++i) {
      changes[i] = next[0][i] ^ ones[i];
      closer[i] |= changes[i] & (next[1][i] ^ twos[i] ^ ones[i]);
    }
  }
  for (int bit = 0; bit < 4; ++bit) bits[MoveMasks::kSlots + bit] = planes_.plane(block, bit);

  for (size_t byte = 0; byte < 4; ++byte) transpose(&bits[8 * byte]);
  for (size_t lane = 0; lane < 8; ++lane) {
    const auto part = [&](size_t byte, size_t i) {
      return u32{Planes::bytes(bits[8 * byte + lane])[i]} << 8 * byte;
    };
    for (size_t i = 0; i < kBlockBytes; ++i) {
      entries[lane * kBlockBytes + i].bits = part(0, i) | part(1, i) | part(2, i) | part(3, i);
    }
  }
}

}  // namespace prunekit::cube::twophase
