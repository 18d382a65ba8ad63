// The one batch runner: it cuts work into calls, and gives each its threads, memory and deadline.
#pragma once

#include "base/counters.hpp"
#include "engine/call.hpp"
#include "host/thread_executor.hpp"

namespace prunekit::host {

// Does `count` items from `first` on. It may throw only in a batch that spreads.
using Work = FunctionRef<Counters(const engine::Call& call, size_t first, size_t count)>;

// Returns the sum of the counters. If the executor is stopped, some items are left undone. Throws
// std::bad_alloc.
Counters run_batch(const engine::Batch& batch, Isa isa, ThreadExecutor& threads, Work work);

}  // namespace prunekit::host
