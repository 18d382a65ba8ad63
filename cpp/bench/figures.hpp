// What is to be measured, and what came of it.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "base/counters.hpp"
#include "bench/prunekit_bench.h"
#include "simd/isa.hpp"

namespace prunekit::bench {

// A row of a puzzle's _workloads/shared.csv, which the Python package reads too. `Row` in
// prunekit/_measuring/shared.py explains the columns.
struct Workload {
  std::string_view id, kind, unit, tier, table;
  size_t operations;
  int setting;
  u64 seed, table_bytes, entries;
  std::string_view inputs, answers;
};

// Seconds for each operation.
struct Samples {
  static constexpr size_t kMost = 15;

  void add(double seconds) { values[count++] = static_cast<float>(seconds); }
  double median() const;

  std::array<float, kMost> values{};
  size_t count = 0;
};

struct WorkloadResult {
  const Workload* workload = nullptr;
  Samples samples{};  // none if it was skipped
  Counters counters{};
  u64 answers = 0;
  u64 bytes_wanted = 0;  // if the buffer was too small
};

struct ProbeResult {
  std::string_view name;
  size_t region_bytes = 0;
  u32 in_flight = 0;
  int bits = 0;
  Samples samples{};
};

// The machine, and how long to measure it.
struct Setup {
  // Whether to take another sample, after so many seconds on these.
  bool wants_more(const Samples& samples, double spent) const {
    return samples.count == 0 ||
           (quick ? samples.count < 7 && spent < 2 : samples.count < Samples::kMost && spent < 20);
  }

  prunekit_port port;
  std::span<u8> buffer{};  // the port's, in whole cache lines
  Isa isa = Isa::portable;
  bool quick = false;
};

struct Figures {
  static constexpr size_t kMostProbes = 32;

  double seconds = 0;
  double overhead = 0;
  Samples reference;  // spread over the run, to show the drift
  Samples shuffle;
  std::array<ProbeResult, kMostProbes> probes;
  size_t probe_count = 0;
  std::span<WorkloadResult> workloads;
};

}  // namespace prunekit::bench
