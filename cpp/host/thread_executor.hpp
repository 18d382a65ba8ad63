#pragma once

#include <atomic>
#include <functional>

#include "base/executor.hpp"

namespace prunekit::host {

// Runs a kernel's tasks on several threads. The calling thread is worker 0, and the others live
// only inside for_each, so the process can fork at any other time.
class ThreadExecutor final : public Executor {
 public:
  // Called about 20 times a second on the calling thread, with the last progress reported.
  // Returning true stops the work for good.
  using Poll = std::function<bool(u64 done, u64 total)>;

  explicit ThreadExecutor(int threads, Poll poll = nullptr);

  int workers() const override { return threads_; }
  // Tasks must not throw.
  bool for_each(size_t count, Task task) override;
  void report(u64 done, u64 total) override;

  // The stop callback of the calling thread, for work done outside for_each.
  bool poll();

 private:
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

  int threads_;
  Poll poll_;
  double next_poll_;
  std::atomic<bool> stopped_{false};
  // Written often, so kept off the line that every worker reads.
  alignas(kCacheLine) std::atomic<u64> done_{0};
  std::atomic<u64> total_{0};
};

}  // namespace prunekit::host
