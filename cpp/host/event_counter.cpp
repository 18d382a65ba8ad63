#include "host/event_counter.hpp"

#if defined(__linux__)
#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace prunekit::host {

#if defined(__linux__)
namespace {

struct Event {
  std::string_view name;
  u32 type;
  u64 config;
};

constexpr Event kEvents[] = {
    {"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {"cache_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
    {"tlb_misses", PERF_TYPE_HW_CACHE,
     PERF_COUNT_HW_CACHE_DTLB | PERF_COUNT_HW_CACHE_OP_READ << 8 |
         PERF_COUNT_HW_CACHE_RESULT_MISS << 16},
    {"branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    {"page_faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
};

int open_counter(const Event& event) {
  perf_event_attr wanted{};
  wanted.size = sizeof(wanted);
  wanted.type = event.type;
  wanted.config = event.config;
  wanted.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  wanted.inherit = 1;
  // By default, Linux lets a user count nothing but their own code.
  wanted.exclude_kernel = 1;
  wanted.exclude_hv = 1;
  constexpr int kThisThread = 0, kAnyCore = -1, kNoGroup = -1;
  return static_cast<int>(
      syscall(SYS_perf_event_open, &wanted, kThisThread, kAnyCore, kNoGroup, PERF_FLAG_FD_CLOEXEC));
}

}  // namespace

EventCounter::EventCounter(std::string_view event) {
  for (const Event& known : kEvents) {
    if (known.name == event) descriptor_ = open_counter(known);
  }
}

EventCounter::~EventCounter() {
  if (counts()) close(descriptor_);
}

std::array<u64, 3> EventCounter::read() const {
  std::array<u64, 3> reading{};
  if (!counts() || ::read(descriptor_, reading.data(), sizeof(reading)) < 0) return {};
  return reading;
}
#else
EventCounter::EventCounter(std::string_view) {}
EventCounter::~EventCounter() = default;
std::array<u64, 3> EventCounter::read() const { return {}; }
#endif

}  // namespace prunekit::host
