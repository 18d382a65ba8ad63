// What the functions of prunekit.h share: the caller's work, and answers as text.
#pragma once

#include "engine/registry.hpp"
#include "prunekit.h"

namespace prunekit::c_api {

// The best one of this machine.
Isa isa();

constexpr prunekit_status to_c(Status status) { return static_cast<prunekit_status>(status); }

inline bool is_aligned(const void* memory) {
  return memory != nullptr && reinterpret_cast<std::uintptr_t>(memory) % kCacheLine == 0;
}

// The engine's call for the caller's work: on this thread, and with no clock.
class Work {
 public:
  explicit Work(const prunekit_work* given) : given_(given != nullptr ? *given : prunekit_work{}) {}
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;

  // Whether to stop. Once it is true, it stays so.
  bool operator()() const {
    return stopped_ = stopped_ || (given_.stop != nullptr && given_.stop(given_.context) != 0);
  }
  bool has_scratch(size_t size) const {
    return size == 0 || (is_aligned(given_.scratch) && given_.scratch_size >= size);
  }
  engine::Call call() {
    return {isa(), static_cast<u8*>(given_.scratch), executor_, Stop(*this), kNoClock};
  }

 private:
  static constexpr auto kNoClock = [](double /*seconds*/) {};

  prunekit_work given_;
  mutable bool stopped_ = false;
  SerialExecutor executor_{Stop(*this)};
};

// Empties the answer, and says whether there are both a puzzle and room for the answer.
bool begin_answer(const char* puzzle, char* answer);

}  // namespace prunekit::c_api
