// `_core.probe`: loops for the caller to time. Each returns a sum that proves its work.
// The event counters that go with the times are here too.
#include <algorithm>
#include <atomic>
#include <limits>
#include <stdexcept>
#include <string_view>

#include "host/event_counter.hpp"
#include "probe/compute.hpp"
#include "probe/memory.hpp"
#include "support.hpp"

namespace prunekit::bindings {
namespace {

// Long loops over a region go in pieces, so that Ctrl-C is seen between them.
constexpr size_t kPieceLines = size_t{1} << 16;

u32 line_count(const py::array& region) {
  const auto size = static_cast<size_t>(region.size());
  if (size == 0 || size % kCacheLine != 0 || size / kCacheLine > std::numeric_limits<u32>::max()) {
    throw std::invalid_argument("expected a region of whole 64-byte lines, under 256 GiB");
  }
  return static_cast<u32>(size / kCacheLine);
}

u64 sum_over(size_t items, int threads, FunctionRef<u64(size_t)> work) {
  std::atomic<u64> sum{0};
  run_released(threads, py::none(), [&](host::ThreadExecutor& executor) {
    executor.for_each(items, [&](size_t item, const Worker&) { sum += work(item); });
  });
  return sum;
}

u64 sum_over_pieces(size_t lines, int threads, FunctionRef<u64(size_t first, size_t count)> work) {
  return sum_over(round_up(lines, kPieceLines) / kPieceLines, threads, [&](size_t piece) {
    return work(piece * kPieceLines, std::min(kPieceLines, lines - piece * kPieceLines));
  });
}

void fill(py::array region) {
  const u32 lines = line_count(region);
  auto* words = reinterpret_cast<u32*>(writable_table_memory(region, lines * kCacheLine));
  sum_over_pieces(lines, 1, [&](size_t first, size_t count) {
    probe::fill(words, first, count);
    return u64{0};
  });
}

u64 random_reads(const py::array& region, u32 in_flight, u64 reads, u64 seed, u16 threads) {
  const u32 lines = line_count(region);
  const auto* words = reinterpret_cast<const u32*>(table_memory(region, lines * kCacheLine));
  if (in_flight < 1 || in_flight > probe::kMaxInFlight) {
    throw std::invalid_argument("expected 1 to 64 reads in flight");
  }
  return sum_over(threads, threads, [&](size_t thread) {
    return probe::random_reads(words, lines, in_flight, reads, seed + thread);
  });
}

u64 sum_in_order(const py::array& region, u16 threads) {
  const u32 lines = line_count(region);
  const u8* bytes = table_memory(region, lines * kCacheLine);
  const Isa isa = host::chosen_isa();
  return sum_over_pieces(lines, threads, [&](size_t first, size_t count) {
    return dispatch(isa, [&]<Isa kChosen>() {
      return probe::sum_in_order<kChosen>(bytes + first * kCacheLine, count * kCacheLine);
    });
  });
}

u64 disjoint_masks(const py::array& masks, int bits, u64 passes) {
  const size_t size = line_count(masks) * kCacheLine;
  const u8* bytes = table_memory(masks, size);
  if (bits != 128 && bits != 256 && bits != 512) {
    throw std::invalid_argument("expected masks of 128, 256 or 512 bits");
  }
  return dispatch(host::chosen_isa(), [&]<Isa kChosen>() {
    return probe::disjoint_masks<kChosen>(bytes, size, bits, passes);
  });
}

u64 shuffle_bytes(const py::array& region, u64 passes) {
  const size_t size = line_count(region) * kCacheLine;
  const u8* bytes = table_memory(region, size);
  return dispatch(host::chosen_isa(), [&]<Isa kChosen>() {
    return probe::shuffle_bytes<kChosen>(bytes, size, passes);
  });
}

u64 reference_loop(u64 steps, u16 threads) {
  return sum_over(threads, threads, [&](size_t) { return probe::reference_loop(steps); });
}

void bind(py::module_& module) {
  module.def("fill", fill);
  module.def("random_reads", random_reads);
  module.def("sum_in_order", sum_in_order);
  module.def("disjoint_masks", disjoint_masks);
  module.def("shuffle_bytes", shuffle_bytes);
  module.def("reference_loop", reference_loop);
  py::class_<host::EventCounter>(module, "EventCounter")
      .def(py::init<std::string_view>())
      .def("counts", &host::EventCounter::counts)
      .def("read", [](const host::EventCounter& counter) {
        const auto [count, wanted, running] = counter.read();
        return py::make_tuple(count, wanted, running);
      });
}

const Submodule kSubmodule("probe", bind);

}  // namespace
}  // namespace prunekit::bindings
