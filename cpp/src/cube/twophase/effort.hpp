#pragma once

#include "base/counters.hpp"
#include "base/function_ref.hpp"

namespace prunekit::cube::twophase {

// The work that a search has done, and whether it is to end.
struct Effort {
  static constexpr u64 kNodesPerStopCheck = 1 << 14;

  Stop stop;
  Counters counters{};
  u64 next_stop_check = kNodesPerStopCheck;
  bool stopped = false;

  void count(u64 nodes, u64 probes) {
    counters += {nodes, probes};
    if (counters.nodes < next_stop_check) return;
    next_stop_check = counters.nodes + kNodesPerStopCheck;
    stopped = stopped || stop();
  }
};

}  // namespace prunekit::cube::twophase
