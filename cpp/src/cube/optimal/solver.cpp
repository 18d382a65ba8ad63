#include "cube/optimal/solver.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "cube/optimal/line_table.hpp"
#include "cube/optimal/subtrees.hpp"
#include "cube/symmetry.hpp"

namespace prunekit::cube::optimal {
namespace {

constexpr size_t kPrefixes = 43'254;
constexpr size_t kNoTask = ~size_t{0};

struct alignas(kCacheLine) Shared {
  std::array<Prefix, kPrefixes> prefixes[2];
  std::array<Counters, kPrefixes> counters;  // by task
};

struct alignas(kCacheLine) Workspace {
  u8 subtrees[kSubtreeScratchBytes];
  size_t solved_task;
  MoveList solution;
};

// The moves left at which the table starts to cut most nodes off.
constexpr int horizon_of(Kind kind) {
  if (has_lines(kind)) return shape_of(kind).base + 1;
  return kind == Kind::huge ? 10 : 9;
}

// Whether one of the symmetries takes the prefix to an earlier one. The first of all shortest
// solutions in dictionary order has no such prefix.
bool has_earlier_image(const Prefix& prefix, u64 symmetries) {
  while (symmetries != 0) {
    const Symmetry& symmetry = kSymmetry[pop_lowest(symmetries)];
    auto seen = prefix.moves;
    for (u8& move : seen) move = symmetry.move[move];
    for (int i = 1; i < kPrefixMoves; ++i) {
      if (face_of(seen[i - 1]) == face_of(seen[i]) + 3) std::swap(seen[i - 1], seen[i]);
    }
    if (seen < prefix.moves) return true;
  }
  return false;
}

template <int kKnown = 0>
Prefix* list_prefixes(Prefix prefix, u32 moves, u64 symmetries, Prefix* next) {
  while (moves != 0) {
    const int move = pop_lowest(moves);
    prefix.moves[kKnown] = static_cast<u8>(move);
    if constexpr (kKnown + 1 < kPrefixMoves) {
      next = list_prefixes<kKnown + 1>(prefix, moves_after(face_of(move)), symmetries, next);
    } else if (!has_earlier_image(prefix, symmetries)) {
      *next++ = prefix;
    }
  }
  return next;
}

// Bit s: symmetry s keeps the cube. The identity is left out.
u64 symmetries_of(const Cube& cube) {
  u64 symmetries = 0;
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    symmetries |= u64{image(cube, symmetry) == cube} << symmetry;
  }
  return symmetries;
}

// A stable counting sort, most survivors first, which clears their counts for the next depth. They
// count against the size of the subtree, which is a ninth for each quarter turn more in the prefix.
void sort_by_survivors(std::span<const Prefix> prefixes, Metric metric, Prefix* sorted) {
  constexpr size_t kBuckets = 512;
  const auto bucket_of = [&](const Prefix& prefix) {
    u64 survivors = prefix.survivors;
    for (int i = prefix.surcharge(kPrefixMoves, metric); i > 0; --i) survivors *= 9;
    // A float's exponent and first four bits are a logarithm: 1, 2, 3 and 4 give 0, 16, 24, 32.
    const u32 bits = std::bit_cast<u32>(static_cast<float>(survivors) + 1);
    return kBuckets - 1 - std::min<size_t>((bits >> 19) - (127 << 4), kBuckets - 1);
  };
  std::array<u32, kBuckets> starts{};
  for (const Prefix& prefix : prefixes) ++starts[bucket_of(prefix)];
  for (u32 sum = 0; u32& start : starts) sum += std::exchange(start, sum);
  for (const Prefix& prefix : prefixes) sorted[starts[bucket_of(prefix)]++] = {prefix.moves, 0};
}

class Deepening {
 public:
  Deepening(Isa isa, Table table, const Cube& cube, u8* scratch, Executor& executor,
            const SolutionSink* sink)
      : cube_(cube),
        isa_(isa),
        table_(table),
        metric_(metric_of(table.kind)),
        shared_(*reinterpret_cast<Shared*>(scratch)),
        workspaces_(reinterpret_cast<Workspace*>(scratch + sizeof(Shared))),
        executor_(executor),
        sink_(sink) {}

  Result run(int max_length) {
    if (cube_ == Cube()) {
      if (sink_ != nullptr) (*sink_)(MoveList());
      result_.status = Status::ok;
      return result_;
    }
    const int step = metric_ == Metric::quarter ? 2 : 1;
    const int longest = std::min(max_length, max_length_in(metric_));
    for (result_.lower_bound = is_odd(cube_.corners, kCorners) ? 1 : step;
         result_.lower_bound <= longest; result_.lower_bound += step) {
      if (!search(result_.lower_bound) || result_.status == Status::ok) return result_;
    }
    result_.status = Status::no_solution;
    return result_;
  }

 private:
  // The subtrees to search at this length, in order. A small tree is not worth splitting.
  std::span<Prefix> choose_prefixes(int length) {
    Prefix* list = shared_.prefixes[prefixes_.data() == shared_.prefixes[0].data()].data();
    if (length - kPrefixMoves <= horizon_of(table_.kind)) return {&(*list = {}), 1};
    if (prefixes_.empty()) {
      const u64 symmetries = sink_ == nullptr ? symmetries_of(cube_) : 0;
      return prefixes_ = {list, list_prefixes({}, kAllMoves, symmetries, list)};
    }
    sort_by_survivors(prefixes_, metric_, list);
    return prefixes_ = {list, prefixes_.size()};
  }

  // A task ends by emptying its queues, where a solution might otherwise wait. It should be just
  // long enough to keep them full for most of its time: some 0.2 ms.
  size_t prefixes_per_task(int length) const {
    constexpr std::array<size_t, 4> kByMovesOver{2048, 256, 24, 2};
    const size_t over = std::max(length - kPrefixMoves - horizon_of(table_.kind) - 1, 0);
    return over < kByMovesOver.size() ? kByMovesOver[over] : 1;
  }

  // Returns false if the work was stopped.
  bool search(int length) {
    const std::span<Prefix> prefixes = choose_prefixes(length);
    const size_t per_task = prefixes_per_task(length);
    const size_t tasks = (prefixes.size() + per_task - 1) / per_task;
    for (int i = 0; i < executor_.workers(); ++i) workspaces_[i].solved_task = kNoTask;
    std::fill_n(shared_.counters.begin(), tasks, Counters());

    const bool finished = executor_.for_each(tasks, [&](size_t task, const Worker& worker) {
      if (is_needless(task)) return;
      executor_.report(length * kProgressPerDepth + task * kProgressPerDepth / tasks,
                       (max_length_in(metric_) + 1) * kProgressPerDepth);
      const std::span<Prefix> rest = prefixes.subspan(task * per_task);
      run_task(length, task, rest.first(std::min(per_task, rest.size())), worker);
    });

    for (size_t task = 0; task < tasks && !is_needless(task); ++task) {
      result_.counters += shared_.counters[task];
    }
    // One shortest solution is as good after a stop as before it; a list of all is not.
    if (first_solved_ == kNoTask || (sink_ != nullptr && !finished)) return finished;
    for (int i = 0; i < executor_.workers(); ++i) {
      if (workspaces_[i].solved_task == first_solved_) result_.solution = workspaces_[i].solution;
    }
    result_.status = Status::ok;
    return true;
  }

  // The answer is that of the first task that has one, as it would be with one worker.
  bool is_needless(size_t task) const {
    return sink_ == nullptr && task > first_solved_.load(std::memory_order_relaxed);
  }

  void run_task(int length, size_t task, std::span<Prefix> prefixes, const Worker& worker) {
    Workspace& own = workspaces_[worker.index];
    const auto found = [&](const MoveList& solution) {
      if (task < own.solved_task) {
        own.solved_task = task;
        own.solution = solution;
      }
      size_t first = first_solved_;
      while (task < first && !first_solved_.compare_exchange_weak(first, task)) {
      }
      if (sink_ != nullptr) (*sink_)(solution);
      return sink_ != nullptr;
    };
    const auto stop = [&] { return is_needless(task) || worker.stop(); };
    const int prefix_length = prefixes_.empty() ? 0 : kPrefixMoves;
    const Subtrees subtrees{cube_, metric_, length, prefix_length, prefixes, found, stop};
    shared_.counters[task] = dispatch(isa_, [&]<Isa kChosen>() {
      return has_lines(table_.kind) ? search_lines<kChosen>(table_, subtrees, own.subtrees)
                                    : search_mod3<kChosen>(table_, subtrees, own.subtrees);
    });
  }

  Cube cube_;
  Isa isa_;
  Table table_;
  Metric metric_;
  Shared& shared_;
  Workspace* workspaces_;
  Executor& executor_;
  const SolutionSink* sink_;
  std::span<Prefix> prefixes_;  // empty until the tree is split
  std::atomic<size_t> first_solved_ = kNoTask;
  Result result_;
};

}  // namespace

size_t solve_scratch_size(int workers) { return sizeof(Shared) + workers * sizeof(Workspace); }

Result solve(Isa isa, Table table, const Cube& cube, int max_length, u8* scratch,
             Executor& executor) {
  return Deepening(isa, table, cube, scratch, executor, nullptr).run(max_length);
}

Result solve_all(Isa isa, Table table, const Cube& cube, int max_length, u8* scratch,
                 Executor& executor, SolutionSink sink) {
  return Deepening(isa, table, cube, scratch, executor, &sink).run(max_length);
}

}  // namespace prunekit::cube::optimal
