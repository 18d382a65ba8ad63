// Fills a table a depth at a time, in two passes over its rows.
//
// The first lists the columns of each row that lie one move's cost below the new depth. In the
// second each row pulls from the lists of its neighbours, so that no two workers write to one row.
// It notes the columns in a buffer with plain stores, and merges that into the row by vectors.
#include "twisty/table.hpp"

#include <atomic>

#include "simd/vector.hpp"

namespace prunekit::twisty {
namespace {

using Bytes = simd::Wide<u8>;
using simd::load;

constexpr size_t kLastDepth = 253;
constexpr size_t kBytesPerTask = 1 << 17;
constexpr u32 kRowsAhead = 4;

// A group's loads all come before its stores. Where a load may not pass a store whose address is
// unknown, as in some virtual machines, each column would otherwise wait for the one before.
void note_hits(std::span<const u16> columns, const u16* undo, u8* hits) {
  constexpr size_t kGroup = 8;
  for (; columns.size() >= kGroup; columns = columns.subspan(kGroup)) {
    size_t targets[kGroup];
    for (size_t at = 0; at < kGroup; ++at) targets[at] = undo[columns[at]];
    for (const size_t target : targets) hits[target] = 0xff;
  }
  for (const u16 column : columns) hits[undo[column]] = 0xff;
}

class Filler {
 public:
  Filler(const Model& model, const Grid& grid, u8* block, u8* scratch, Executor& executor)
      : model_(model),
        grid_(grid),
        layout_(model, grid, executor.workers()),
        executor_(executor),
        header_(*reinterpret_cast<TableHeader*>(block)),
        entries_(block + sizeof(TableHeader)),
        scratch_(scratch),
        spans_(reinterpret_cast<Span*>(scratch + layout_.spans)),
        undo_(reinterpret_cast<u16*>(scratch + layout_.undo)),
        lists_(reinterpret_cast<u16*>(scratch + layout_.lists)),
        deepest_(scratch + layout_.row_flags),
        waiting_(deepest_ + rows_),
        listed_(waiting_ + rows_) {}

  bool fill(u64 enough) {
    start();
    u64 reached = header_.counts[0];
    size_t dearest = 0;
    for (const Move& move : model_.moves) dearest = std::max<size_t>(dearest, move.cost);
    for (size_t depth = 1, last_grown = 0; depth <= last_grown + dearest; ++depth) {
      if (reached >= enough || depth > kLastDepth) {
        header_.beyond = depth;
        return each_row([&](u32 row, u8*) { return mark(row); });
      }
      executor_.report(reached, std::min(enough, u64{rows_} * columns_));
      for (size_t cost = 1; cost <= std::min(depth, dearest); ++cost) {
        if (header_.counts[depth - cost] != 0 && !grow(depth, cost)) return false;
      }
      reached += header_.counts[depth];
      if (header_.counts[depth] != 0) last_grown = depth;
    }
    header_.beyond = kUnreachable;
    return true;
  }

 private:
  struct Span {
    u32 first, count;
  };

  u8* row_at(u32 row) const { return entries_ + row * row_bytes_; }

  void start() {
    std::fill_n(deepest_, rows_, 0);
    for (size_t goal = 0; goal < model_.goal_count(); ++goal) {
      const u32 row = grid_.rows->find(model_.goal(goal), scratch_);
      u8& entry = row_at(row)[grid_.columns->find(model_.goal(goal), scratch_)];
      header_.counts[0] += entry == 0;
      entry = deepest_[row] = 1;
    }
    std::fill_n(scratch_, layout_.spans, 0);
    for (u32 column = 0; column < columns_; ++column) {
      for (size_t move = 0; move < model_.moves.size(); ++move) {
        undo_[move * columns_ + grid_.columns->after(column)[move]] = static_cast<u16>(column);
      }
    }
  }

  // Adds the entries that a move of this cost takes to a depth that is done.
  bool grow(size_t depth, size_t cost) {
    move_count_ = 0;
    for (u8 move = 0; const Move& each : model_.moves) {
      if (each.cost == cost && each.is_compound == 0) moves_[move_count_++] = move;
      ++move;
    }
    if (move_count_ == 0) return true;
    const auto source = static_cast<u8>(depth - cost + 1);
    for (u32 row = 0; row < rows_; ++row) waiting_[row] = deepest_[row] >= source;
    // Rows whose lists find no room wait for another round.
    do {
      used_ = 0;
      const auto list_row = [&](u32 row, u8* own) { return list(row, source, own); };
      const auto pull_row = [&](u32 row, u8* own) { return pull(row, depth + 1, own); };
      if (!each_row(list_row) || !each_row(pull_row)) return false;
      header_.counts[depth] += gained_.exchange(0);
    } while (used_ > layout_.list_capacity);
    return true;
  }

  bool each_row(const auto& visit) {
    const size_t run = std::max<size_t>(1, kBytesPerTask / row_bytes_);
    return executor_.for_each((rows_ + run - 1) / run, [&](size_t task, const Worker& worker) {
      size_t gained = 0;
      const size_t end = std::min<size_t>(rows_, (task + 1) * run);
      for (size_t row = task * run; row < end; ++row) {
        gained += visit(static_cast<u32>(row), scratch_ + worker.index * layout_.worker_bytes);
      }
      gained_ += gained;
    });
  }

  size_t list(u32 row, u8 value, u8* own) {
    listed_[row] = 0;
    if (waiting_[row] == 0 || used_.load(std::memory_order_relaxed) > layout_.list_capacity) {
      return 0;
    }
    u16* const found = reinterpret_cast<u16*>(own + row_bytes_);
    const u8* const entries = row_at(row);
    u32 count = 0;
    for (size_t at = 0; at < row_bytes_; at += sizeof(Bytes)) {
      u32 bits = simd::sign_bits(simd::as_bytes(load<Bytes>(entries + at) == value));
      while (bits != 0) found[count++] = static_cast<u16>(at + pop_lowest(bits));
    }
    const size_t first = used_.fetch_add(count, std::memory_order_relaxed);
    if (first + count > layout_.list_capacity) return 0;
    std::copy_n(found, count, lists_ + first);
    spans_[row] = {static_cast<u32>(first), count};
    waiting_[row] = 0;
    listed_[row] = count != 0;
    return 0;
  }

  size_t mark(u32 row) {
    const u8* const entries = row_at(row);
    u8* const marks = row_at(rows_) + row * row_bytes_ / 8;
    for (size_t at = 0, end = row_bytes_; at < end; at += sizeof(Bytes)) {
      const u32 bits = simd::sign_bits(simd::as_bytes(load<Bytes>(entries + at) != 0));
      std::memcpy(marks + at / 8, &bits, sizeof(Bytes) / 8);
    }
    return 0;
  }

  // Returns the number of new entries. `hits` is all zero before and after.
  size_t pull(u32 row, size_t value, u8* __restrict hits) {
    const std::span<const u8> moves(moves_, move_count_);
    if (row + 2 * kRowsAhead < rows_) {
      const u32* far = grid_.rows->after(row + 2 * kRowsAhead);
      const u32* near = grid_.rows->after(row + kRowsAhead);
      for (const u8 move : moves) {
        if (listed_[far[move]] != 0) prefetch(spans_ + far[move]);
        if (listed_[near[move]] != 0) prefetch(lists_ + spans_[near[move]].first);
      }
    }
    bool any_hit = false;
    for (const u8 move : moves) {
      const u32 neighbour = grid_.rows->after(row)[move];
      if (listed_[neighbour] == 0) continue;
      const auto [first, count] = spans_[neighbour];
      note_hits({lists_ + first, count}, undo_ + move * columns_, hits);
      any_hit = true;
    }
    if (!any_hit) return 0;

    size_t gained = 0;
    u8* const entries = row_at(row);
    for (size_t at = 0, end = row_bytes_; at < end; at += sizeof(Bytes)) {
      const auto old = load<Bytes>(entries + at);
      const Bytes fresh = load<Bytes>(hits + at) & simd::as_bytes(old == 0);
      simd::store(entries + at, old | (fresh & static_cast<u8>(value)));
      simd::store(hits + at, Bytes{});
      gained += std::popcount(simd::sign_bits(fresh));
    }
    if (gained != 0) deepest_[row] = static_cast<u8>(value);
    return gained;
  }

  const Model& model_;
  const Grid grid_;
  const FillLayout layout_;
  const u32 rows_ = grid_.rows->size();
  const size_t columns_ = grid_.columns->size();
  const size_t row_bytes_ = grid_.row_bytes();
  Executor& executor_;
  TableHeader& header_;
  u8* const entries_;
  u8* const scratch_;
  Span* const spans_;
  u16* const undo_;  // for each move, the column that it takes to each column
  u16* const lists_;
  u8* const deepest_;  // the largest entry of each row
  u8* const waiting_;
  u8* const listed_;
  u8 moves_[kMaxTurns]{};
  size_t move_count_ = 0;
  alignas(kCacheLine) std::atomic<size_t> used_ = 0;
  std::atomic<size_t> gained_ = 0;
};

}  // namespace

template <Isa>
bool fill_table(const Model& model, const Grid& grid, u64 enough, u8* block, u8* scratch,
                Executor& executor) {
  return Filler(model, grid, block, scratch, executor).fill(enough);
}

template bool fill_table<simd::kIsa>(const Model&, const Grid&, u64, u8*, u8*, Executor&);

}  // namespace prunekit::twisty
