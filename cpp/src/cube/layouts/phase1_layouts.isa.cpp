#include "cube/layouts/phase1_layouts.hpp"

#include <new>

#include "cube/twophase/phase1_depths.hpp"
#include "table/row_reader.hpp"

namespace prunekit::cube::layouts {
namespace {

using namespace table;
using twophase::Phase1Depths;

struct Scratch {
  twophase::SharedTables shared;
  Phase1Depths depths;
};
static_assert(sizeof(Scratch) <= kScratchBytes);

template <typename Fields>
bool pack_fields(const Phase1Depths& depths, u8* table, Executor& executor) {
  return Phase1Depths::Planes::Filler::for_each_row(executor, [&](size_t block, int /*worker*/) {
    std::array<u8, kFlips> codes;
    depths.read(block, codes.data());
    for (u8& code : codes) code = Fields::code(code);
    Fields::pack(codes.data(), codes.size(), table + Fields::bytes(block * kFlips));
  });
}

// Calls `pack(read, first, last)` for runs of the layout's `units`, which are bytes or stripes.
bool pack_runs(const Phase1Depths& depths, size_t units, Executor& executor, const auto& pack) {
  constexpr size_t kTasks = 256;
  const auto read_row = [&](size_t block, auto& row) { depths.read(block, row.data()); };
  return executor.for_each(kTasks, [&](size_t task, const Worker&) {
    pack(RowReader<kFlips, decltype(read_row)>(read_row), units * task / kTasks,
         units * (task + 1) / kTasks);
  });
}

}  // namespace

template <Isa>
bool build(Layout layout, u8* table, u8* scratch, Executor& executor) {
  Scratch& own = *new (scratch) Scratch;
  const Phase1Depths& depths = own.depths;
  own.shared.build();
  if (!own.depths.fill(own.shared, executor, [](int) {})) return false;
  switch (layout) {
    case Layout::move_masks:
      return Phase1Depths::Planes::Filler::for_each_row(
          executor, [&](size_t block, int /*worker*/) {
            depths.write_entries(block, reinterpret_cast<MoveMasks*>(table) + block * kFlips);
          });
    case Layout::nibbles:
      return pack_fields<Nibbles>(depths, table, executor);
    case Layout::mod3_pairs:
      return pack_fields<Mod3Pairs>(depths, table, executor);
    case Layout::mod3_fives:
      return pack_runs(depths, Mod3Fives::bytes(kEntries), executor,
                       [&](const auto& read, size_t first, size_t last) {
                         Mod3Fives::pack(read, kEntries, table, first, last);
                       });
    default:
      return pack_runs(depths, CacheLines::stripes(kEntries), executor,
                       [&](const auto& read, size_t first, size_t last) {
                         CacheLines::pack(read, kEntries, kCacheLineBase, table, first, last);
                       });
  }
}

template bool build<simd::kIsa>(Layout, u8*, u8*, Executor&);

}  // namespace prunekit::cube::layouts
