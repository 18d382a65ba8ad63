#pragma once

#include <array>
#include <string_view>

#include "base/bits.hpp"

namespace prunekit::host {

// Counts one kind of event in user code, on this thread and on those that it starts later. Only
// Linux counts, and only the events that the machine has and that this user may see.
class EventCounter {
 public:
  // `event` is cycles, instructions, cache_misses, tlb_misses, branch_misses or page_faults.
  explicit EventCounter(std::string_view event);
  ~EventCounter();
  EventCounter(const EventCounter&) = delete;
  EventCounter& operator=(const EventCounter&) = delete;

  bool counts() const { return descriptor_ >= 0; }

  // The count so far, then the nanoseconds for which it was wanted and for which it ran. These
  // differ when events take turns on too few hardware counters. All are 0 unless it `counts`.
  std::array<u64, 3> read() const;

 private:
  int descriptor_ = -1;
};

}  // namespace prunekit::host
