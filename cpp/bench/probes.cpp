#include "bench/probes.hpp"

#include <algorithm>

#include "base/function_ref.hpp"
#include "engine/probes.hpp"

namespace prunekit::bench {
namespace {

constexpr size_t kMaskBytes = 8 << 10;
constexpr size_t kLargestRegion = 256 << 20;
constexpr u32 kPrefetched = 32;
constexpr double kSampleSeconds = 0.004;

// Does its operations so many times over, and returns something that depends on them all.
using Work = FunctionRef<u64(u64 times)>;

// Doubles `times` until a sample is long enough, and returns the seconds for one.
double time_once(const Setup& setup, Work work, u64& times) {
  for (;; times *= 2) {
    const double start = setup.port.seconds();
    [[maybe_unused]] const volatile u64 kept = work(times);
    const double seconds = setup.port.seconds() - start;
    if (seconds >= kSampleSeconds) return seconds / static_cast<double>(times);
  }
}

Samples sampled(const Setup& setup, size_t operations, Work work) {
  Samples samples;
  u64 times = 1;
  for (const double start = setup.port.seconds();
       setup.wants_more(samples, setup.port.seconds() - start);) {
    samples.add(time_once(setup, work, times) / static_cast<double>(operations));
  }
  return samples;
}

}  // namespace

double time_reference(const Setup& setup) {
  u64 steps = 1;
  return time_once(setup, [](u64 times) { return probe::reference_loop(times); }, steps);
}

void run_probes(const Setup& setup, Figures& figures) {
  const auto add = [&](ProbeResult probe, size_t operations, Work work) {
    probe.samples = sampled(setup, operations, work);
    figures.probes[figures.probe_count++] = probe;
  };
  // The sizes of `prunekit bench`, which are 16 KiB times a power of 4.
  size_t largest = kSmallestBuffer;
  while (4 * largest <= std::min(setup.buffer.size(), kLargestRegion)) largest *= 4;
  u8* const bytes = setup.buffer.data();
  auto* const words = reinterpret_cast<u32*>(bytes);
  probe::fill(words, 0, largest / kCacheLine);

  u64 seed = 0;
  const auto add_reads = [&](size_t region, u32 in_flight) {
    engine::sum_in_order(setup.isa, bytes, region);
    add({"read", region, in_flight}, in_flight, [&](u64 times) {
      return probe::random_reads(words, region / kCacheLine, in_flight, times * in_flight, ++seed);
    });
  };
  for (size_t region = kSmallestBuffer; region <= largest; region *= 4) {
    for (const u32 in_flight : {u32{1}, kPrefetched}) add_reads(region, in_flight);
  }
  for (const u32 in_flight : {2, 4, 8, 16, 64}) add_reads(largest, in_flight);
  add({"stream", largest}, largest, [&](u64 times) {
    u64 sum = 0;
    while (times-- > 0) sum += engine::sum_in_order(setup.isa, bytes, largest);
    return sum;
  });
  for (const int bits : {128, 256, 512}) {
    add({.name = "mask_test", .bits = bits}, kMaskBytes * 8 / bits, [&](u64 times) {
      return engine::disjoint_masks(setup.isa, bytes, kMaskBytes, bits, times);
    });
  }
  add({"arithmetic"}, 1, [](u64 times) { return probe::reference_loop(times); });
  figures.shuffle = sampled(setup, kMaskBytes / 16, [&](u64 times) {
    return engine::shuffle_bytes(setup.isa, bytes, kMaskBytes, times);
  });
  figures.overhead = sampled(setup, 1, [&](u64 times) {
                       for (u64 done = 0; done < times; ++done) setup.port.seconds();
                       return times;
                     }).median();
}

}  // namespace prunekit::bench
