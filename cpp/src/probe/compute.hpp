// What the core itself can do: plain arithmetic, mask tests, shuffles, and reading in order.
#pragma once

#include "base/bits.hpp"
#include "simd/isa.hpp"

namespace prunekit::probe {

// A fixed loop of scalar arithmetic, the same under every instruction set. Profiles record its
// time to show how the machine drifted, so a change to it needs a new profile version.
u64 reference_loop(u64 steps);

// Counts the masks that share no bit with a set, as a hitting-set search does. `masks` holds
// `size` bytes, a multiple of 64, of masks of `bits` bits: 128, 256 or 512. Pass p tests them all
// against mask p, wrapping around.
template <Isa>
u64 disjoint_masks(const u8* masks, size_t size, int bits, u64 passes);

// Looks up `size` bytes, a multiple of 64, in a table of 16 bytes, as the cube's kernels do. Pass p
// takes the p-th 16 of them as its table, wrapping around. Adds up what it finds at each of the 16
// places modulo 256, and returns the sum of those.
template <Isa>
u64 shuffle_bytes(const u8* bytes, size_t size, u64 passes);

// The sum of the 64-bit words of `size` bytes, a multiple of 64, read in order.
template <Isa>
u64 sum_in_order(const u8* region, size_t size);

}  // namespace prunekit::probe
