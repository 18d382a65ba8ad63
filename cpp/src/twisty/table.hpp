// A pruning table over the product of two coordinates. A move maps its rows onto rows.
//
//   block:   TableHeader | row 0 | row 1 | ... | marks       each row is padded to 32 bytes
//   entry:   one byte: the cost to the goal plus 1, or 0 where the filling has not come
//   marks:   if the filling ended early, a bit for each entry that says whether it came there
//
// Most nodes of a search have just the last filled depth left to spend. A mark decides those, and
// the marks are small enough to stay in the caches.
#pragma once

#include <algorithm>

#include "base/executor.hpp"
#include "simd/isa.hpp"
#include "twisty/coordinate.hpp"

namespace prunekit::twisty {

inline constexpr size_t kMaxColumns = 65535;
inline constexpr u8 kUnreachable = 255;

struct TableHeader {
  u64 counts[255];  // by depth
  // The least depth of an entry that was not filled; kUnreachable if the filling ran to its end.
  u64 beyond;
};

struct Grid {
  const Coordinate* rows;
  const Coordinate* columns;

  size_t row_bytes() const { return round_up(columns->size(), 32); }
  u64 entries() const { return u64{rows->size()} * row_bytes(); }
  u64 bytes() const { return sizeof(TableHeader) + entries() + entries() / 8; }
};

// A question to a table, which is answered once its byte has been fetched.
struct Probe {
  const u8* byte;
  u8 mask;
  u8 most;

  // An empty entry or mark wraps round to 255.
  bool passes() const { return static_cast<u8>((*byte & mask) - 1) <= most; }
};

class Table {
 public:
  Table() = default;
  Table(const Grid& given, const u8* block)
      : grid(given),
        entries_(block + sizeof(TableHeader)),
        marks_(entries_ + given.entries()),
        row_bytes_(given.row_bytes()),
        beyond_(static_cast<u8>(reinterpret_cast<const TableHeader*>(block)->beyond)) {}

  const u8* entry(u32 row, u32 column) const { return entries_ + row * row_bytes_ + column; }
  u8 bound(const u8* entry) const { return std::min(static_cast<u8>(*entry - 1), beyond_); }

  bool can_rule_out(u8 left) const { return left < beyond_; }
  // Whether the state may be within `left` of the goal, where the table can rule that out.
  Probe probe(u32 row, u32 column, u8 left) const {
    const size_t index = row * row_bytes_ + column;
    if (left + 1 == beyond_) return {marks_ + index / 8, static_cast<u8>(1 << index % 8), 254};
    return {entries_ + index, 255, left};
  }

  Grid grid{};

 private:
  const u8* entries_ = nullptr;
  const u8* marks_ = nullptr;
  size_t row_bytes_ = 0;
  u8 beyond_ = 0;
};

// Where the filler keeps what, in its scratch memory.
struct FillLayout {
  FillLayout(const Model& model, const Grid& grid, int workers)
      : list_capacity(static_cast<size_t>(
            std::clamp<u64>(grid.entries() / 12, 4 * kMaxColumns, u64{1} << 30))),
        worker_bytes(round_up(3 * grid.row_bytes() + kMaxStickers, kCacheLine)),
        spans(worker_bytes * workers),
        undo(spans + size_t{8} * grid.rows->size()),
        lists(undo + sizeof(u16) * model.moves.size() * grid.columns->size()),
        row_flags(lists + sizeof(u16) * list_capacity),
        bytes(row_flags + size_t{3} * grid.rows->size()) {}

  size_t list_capacity, worker_bytes;
  size_t spans, undo, lists, row_flags, bytes;
};

// Fills a zeroed block, up to the depth at which `enough` entries are reached. Returns false if it
// was stopped.
template <Isa>
bool fill_table(const Model& model, const Grid& grid, u64 enough, u8* block, u8* scratch,
                Executor& executor);

}  // namespace prunekit::twisty
