#include "cube/layouts/phase1_layouts.hpp"

#include "table/layouts.hpp"
#include "table/move_masks.hpp"

namespace prunekit::cube::layouts {
namespace {

using namespace table;

// `locate` prefetches, and its result is read some entries later.
void read_ahead(const u32* indexes, size_t count, u8* values, const auto& locate, const auto& get) {
  constexpr size_t kAhead = 32;
  decltype(locate(0)) places[kAhead];
  for (size_t i = 0; i < count + kAhead; ++i) {
    if (i >= kAhead) values[i - kAhead] = static_cast<u8>(get(places[i % kAhead]));
    if (i < count) places[i % kAhead] = locate(std::min<u32>(indexes[i], kEntries - 1));
  }
}

template <typename Fields>
void read_fields(const u8* table, const u32* indexes, size_t count, u8* values) {
  const auto locate = [table](u32 index) {
    prefetch(Fields::address(table, index));
    return index;
  };
  read_ahead(indexes, count, values, locate,
             [table](u32 index) { return Fields::get(table, index); });
}

void read_move_masks(const u8* table, const u32* indexes, size_t count, u8* values) {
  const auto locate = [table](u32 index) {
    const MoveMasks* entry = reinterpret_cast<const MoveMasks*>(table) + index;
    prefetch(entry);
    return entry;
  };
  read_ahead(indexes, count, values, locate, [](const MoveMasks* entry) { return entry->depth(); });
}

void read_fives(const u8* table, const u32* indexes, size_t count, u8* values) {
  const auto locate = [table](u32 index) {
    const Mod3Fives::Place place = Mod3Fives::place(kEntries, index);
    prefetch(table + place.byte);
    return place;
  };
  read_ahead(indexes, count, values, locate,
             [table](Mod3Fives::Place place) { return Mod3Fives::get(table, place); });
}

void read_lines(const u8* table, const u32* indexes, size_t count, u8* values) {
  const auto locate = [table](u32 index) {
    const u32 slot = CacheLines::slot(index);
    prefetch(CacheLines::address(table, slot));
    return slot;
  };
  read_ahead(indexes, count, values, locate,
             [table](u32 slot) { return CacheLines::get_slot(table, kCacheLineBase, slot); });
}

}  // namespace

size_t table_size(Layout layout) {
  constexpr std::array kSizes{kEntries * sizeof(MoveMasks), Nibbles::bytes(kEntries),
                              Mod3Pairs::bytes(kEntries), Mod3Fives::bytes(kEntries),
                              CacheLines::bytes(kEntries)};
  return kSizes[static_cast<size_t>(layout)];
}

void read(Layout layout, const u8* table, const u32* indexes, size_t count, u8* values) {
  constexpr std::array kReaders{read_move_masks, read_fields<Nibbles>, read_fields<Mod3Pairs>,
                                read_fives, read_lines};
  kReaders[static_cast<size_t>(layout)](table, indexes, count, values);
}

}  // namespace prunekit::cube::layouts
