#pragma once

#include <mutex>
#include <new>
#include <utility>
#include <vector>

namespace prunekit::host {

// Where workers leave what they find, for the calling thread to take.
template <typename Item>
class Collector {
 public:
  // A worker must not throw, so `take` reports a lack of memory.
  void add(const Item& item) noexcept {
    const std::scoped_lock lock(mutex_);
    try {
      items_.push_back(item);
    } catch (const std::bad_alloc&) {
      lost_some_ = true;
    }
  }

  std::vector<Item> take() {
    const std::scoped_lock lock(mutex_);
    if (lost_some_) throw std::bad_alloc();
    return std::exchange(items_, {});
  }

 private:
  std::mutex mutex_;
  std::vector<Item> items_;
  bool lost_some_ = false;
};

}  // namespace prunekit::host
