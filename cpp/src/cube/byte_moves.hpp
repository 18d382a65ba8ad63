// The shuffles of the hottest loops, by tables in memory.
//
// Without a shuffle instruction, each byte costs a load for each table that it passes through. So
// the portable forms take only the bytes in use, and pass each through all tables at once.
#pragma once

#include "cube/vector_cube.hpp"

namespace prunekit::cube {
inline namespace PRUNEKIT_ISA {

inline constexpr bool kHasShuffle = simd::kIsa != Isa::portable;

// Byte i is `byte_at(i)` below kCount, and i from there on. They are joined in registers: a wide
// read would wait for single bytes to be written, and so the compiler drops the words that go
// unused.
template <size_t kCount>
[[gnu::always_inline]] inline Bytes16 from_bytes(const auto& byte_at) {
  using Word = std::uintptr_t;
  simd::Vector<Word> words{};
#pragma GCC unroll 4
  for (size_t first = 0; first < sizeof(words); first += sizeof(Word)) {
    Word word = 0;
#pragma GCC unroll 8
    for (size_t i = first; i < first + sizeof(Word); ++i) {
      word |= Word{i < kCount ? byte_at(i) : kHome[i]} << 8 * (i - first);
    }
    words[first / sizeof(Word)] = word;
  }
  return simd::as_bytes(words);
}

// pieces[order[i]] in the first kCount bytes; the others mean nothing. If `order` has orientations,
// kMask must remove them.
template <size_t kCount, u8 kMask = 0xff>
[[gnu::always_inline]] inline Bytes16 reordered(Bytes16 pieces, const Pieces& order) {
  if constexpr (kHasShuffle) return simd::shuffle(pieces, vector_of(order));
  const auto bytes = std::bit_cast<Pieces>(pieces);
  return from_bytes<kCount>([&](size_t i) { return bytes[order[i] & kMask]; });
}

// before * pieces * after, for 16 pieces without orientations.
[[gnu::always_inline]] inline Bytes16 pieces_between(const Pieces& before, Bytes16 pieces,
                                                     const Pieces& after) {
  if constexpr (kHasShuffle) return reordered<16>(simd::shuffle(vector_of(before), pieces), after);
  const auto bytes = std::bit_cast<Pieces>(pieces);
  return from_bytes<16>([&](size_t i) { return before[bytes[after[i]]]; });
}

// The same for edges.
[[gnu::always_inline]] inline Bytes16 edges_between(const Pieces& before, Bytes16 edges,
                                                    const Pieces& after) {
  if constexpr (kHasShuffle) {
    return compose_edges(vector_of(before), compose_edges(edges, vector_of(after)));
  }
  // An index with a flip is 16 higher, and there it finds the flipped edge.
  u8 outer[32], inner[32];
  const auto with_flipped = [](u8* both, Bytes16 plain) {
    simd::store(both, plain);
    simd::store(both + 16, plain ^ 0x10);
  };
  with_flipped(outer, vector_of(before));
  with_flipped(inner, edges);
  return from_bytes<kEdges>([&](size_t i) { return outer[inner[after[i]]]; });
}

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::cube
