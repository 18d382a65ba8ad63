// `_core.probe`: loops for the caller to time. Each returns a sum that proves its work.
// The event counters that go with the times are here too.
#include <limits>
#include <string_view>

#include "engine/probes.hpp"
#include "host/event_counter.hpp"
#include "support.hpp"

namespace prunekit::bindings {
namespace for_probe {

// Long loops over a region go in pieces, so that Ctrl-C is seen between them.
constexpr size_t kPieceLines = size_t{1} << 16;

u32 line_count(const py::array& region) {
  const auto size = static_cast<size_t>(region.size());
  require(
      size != 0 && size % kCacheLine == 0 && size / kCacheLine <= std::numeric_limits<u32>::max(),
      "a region of whole 64-byte lines, under 256 GiB");
  return static_cast<u32>(size / kCacheLine);
}

// Adds up `work` over runs of `length` items.
u64 sum_over(size_t items, size_t length, int threads,
             FunctionRef<u64(Isa isa, size_t first, size_t count)> work) {
  const auto sum = [&](const Call& call, size_t first, size_t count) {
    return Counters{work(call.isa, first, count)};
  };
  return run({items, length, length}, threads, py::none(), sum).nodes;
}

void fill(py::array region) {
  const u32 lines = line_count(region);
  auto* words = reinterpret_cast<u32*>(writable_table_memory(region, lines * kCacheLine));
  sum_over(lines, kPieceLines, 1, [&](Isa, size_t first, size_t count) {
    probe::fill(words, first, count);
    return u64{0};
  });
}

u64 random_reads(const py::array& region, u32 in_flight, u64 reads, u64 seed, u16 threads) {
  const u32 lines = line_count(region);
  const auto* words = reinterpret_cast<const u32*>(table_memory(region, lines * kCacheLine));
  require(in_flight >= 1 && in_flight <= probe::kMaxInFlight, "1 to 64 reads in flight");
  return sum_over(threads, 1, threads, [&](Isa, size_t thread, size_t) {
    return probe::random_reads(words, lines, in_flight, reads, seed + thread);
  });
}

u64 sum_in_order(const py::array& region, u16 threads) {
  const u32 lines = line_count(region);
  const u8* bytes = table_memory(region, lines * kCacheLine);
  return sum_over(lines, kPieceLines, threads, [&](Isa isa, size_t first, size_t count) {
    return engine::sum_in_order(isa, bytes + first * kCacheLine, count * kCacheLine);
  });
}

u64 disjoint_masks(const py::array& masks, int bits, u64 passes) {
  const size_t size = line_count(masks) * kCacheLine;
  require(bits == 128 || bits == 256 || bits == 512, "masks of 128, 256 or 512 bits");
  return engine::disjoint_masks(host::chosen_isa(), table_memory(masks, size), size, bits, passes);
}

u64 shuffle_bytes(const py::array& region, u64 passes) {
  const size_t size = line_count(region) * kCacheLine;
  return engine::shuffle_bytes(host::chosen_isa(), table_memory(region, size), size, passes);
}

u64 reference_loop(u64 steps, u16 threads) {
  return sum_over(threads, 1, threads,
                  [&](Isa, size_t, size_t) { return probe::reference_loop(steps); });
}

}  // namespace for_probe

void bind_probe(py::module_& module) {
  using namespace for_probe;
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

}  // namespace prunekit::bindings
