// How the engine meets its caller, who owns all memory, threads and clocks.
#pragma once

#include "base/executor.hpp"
#include "engine/problem.hpp"
#include "simd/isa.hpp"

namespace prunekit::engine {

// What the engine may use during one call.
struct Call {
  Isa isa;
  u8* scratch;  // on a cache line's boundary, with no initial value
  Executor& executor;
  Stop stop;  // for work outside the executor
  // Moves the time limit to so many seconds after the start of the call.
  FunctionRef<void(double seconds)> allow;
};

// How to cut some work into calls.
struct Batch {
  size_t count = 1;
  // The items in one call: enough to pay for it, and few enough for a stop not to wait.
  size_t shortest_run = 1;
  size_t longest_run = 1;
  bool spread = false;        // the calls come one at a time, and each gets all workers
  bool own_progress = false;  // the calls report progress; otherwise it counts items
  size_t scratch = 0;         // bytes for each call
  bool huge_scratch = false;
  double timeout = kForever;  // seconds for each call
};

// A single call, on all workers.
constexpr Batch one_call(size_t scratch = 0, double timeout = kForever) {
  return {.spread = true, .own_progress = true, .scratch = scratch, .timeout = timeout};
}

}  // namespace prunekit::engine
