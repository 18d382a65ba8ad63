// Times the probes, as prunekit/bench/_probes.py does, on one thread and within the buffer.
#pragma once

#include "bench/figures.hpp"

namespace prunekit::bench {

// The masks, and the smallest region.
inline constexpr size_t kSmallestBuffer = 16 << 10;

// Fills in the probes, the shuffle and the overhead.
void run_probes(const Setup& setup, Figures& figures);
// Seconds for a step of the reference loop.
double time_reference(const Setup& setup);

}  // namespace prunekit::bench
