// The children that a queue of nodes is yet to have, listed before any is made.
#pragma once

#include "base/bits.hpp"
#include "simd/target.hpp"

namespace prunekit::cube::twophase {
inline namespace PRUNEKIT_ISA {

using Birth = u16;  // the parent's index << 8 | the child's slot

constexpr size_t parent_of(Birth birth) { return birth >> 8; }
constexpr size_t slot_of(Birth birth) { return birth & 0xff; }

// Returns the number of children. Most nodes have `kUsual` at most, and so many are written in any
// case, which spares a branch. The next parent writes over the surplus.
template <int kUsual, std::unsigned_integral Set>
[[gnu::always_inline]] inline int list_births(int parent, Set slots, Birth* birth) {
  const int count = std::popcount(slots);
  const auto write = [&] {
    *birth++ = static_cast<Birth>(parent << 8 | std::countr_zero(slots));
    slots &= slots - 1;
  };
#pragma GCC unroll 4
  for (int written = 0; written < kUsual; ++written) write();
  while (slots != 0) write();
  return count;
}

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::cube::twophase
