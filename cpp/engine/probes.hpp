// The probes that need an instruction set. probe/compute.hpp states their contracts.
#pragma once

#include "probe/compute.hpp"
#include "probe/memory.hpp"

namespace prunekit::engine {

inline u64 sum_in_order(Isa isa, const u8* region, size_t size) {
  return dispatch(isa, [&]<Isa kIsa>() { return probe::sum_in_order<kIsa>(region, size); });
}

inline u64 disjoint_masks(Isa isa, const u8* masks, size_t size, int bits, u64 passes) {
  return dispatch(
      isa, [&]<Isa kIsa>() { return probe::disjoint_masks<kIsa>(masks, size, bits, passes); });
}

inline u64 shuffle_bytes(Isa isa, const u8* region, size_t size, u64 passes) {
  return dispatch(isa,
                  [&]<Isa kIsa>() { return probe::shuffle_bytes<kIsa>(region, size, passes); });
}

}  // namespace prunekit::engine
