#include "host/thread_executor.hpp"

#include <algorithm>
#include <future>
#include <system_error>
#include <utility>
#include <vector>

#include "host/clock.hpp"

namespace prunekit::host {
namespace {

constexpr double kPollSeconds = 0.05;

}  // namespace

ThreadExecutor::ThreadExecutor(int threads, Poll poll)
    : threads_(std::max(threads, 1)), poll_(std::move(poll)), next_poll_(now() + kPollSeconds) {}

void ThreadExecutor::report(u64 done, u64 total) {
  done_.store(done, std::memory_order_relaxed);
  total_.store(total, std::memory_order_relaxed);
}

bool ThreadExecutor::poll() {
  if (stopped()) return true;
  if (!poll_ || now() < next_poll_) return false;
  stopped_ = poll_(done_.load(std::memory_order_relaxed), total_.load(std::memory_order_relaxed));
  next_poll_ = now() + kPollSeconds;
  return stopped();
}

bool ThreadExecutor::for_each(size_t count, Task task) {
  std::atomic<size_t> next_item{0};
  const auto work = [&](int index, Stop stop) {
    for (size_t item = next_item++; item < count && !stop(); item = next_item++) {
      task(item, Worker{index, stop});
    }
  };

  std::vector<std::future<void>> others;
  try {
    for (int index = 1; index < threads_ && static_cast<size_t>(index) < count; ++index) {
      others.push_back(std::async(std::launch::async,
                                  [&, index] { work(index, [this] { return stopped(); }); }));
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
    // Under a limit on threads or memory, those that did start share the work.
  }
  work(0, [this] { return poll(); });
  for (const std::future<void>& other : others) {
    while (other.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) poll();
  }
  return !stopped();
}

}  // namespace prunekit::host
