// One table in every layout, for the benchmarks.
#include <numeric>

#include "engine/cube.hpp"

namespace prunekit::engine {
namespace {

using namespace cube::layouts;

constexpr Layout layout_of(int variant) { return static_cast<Layout>(variant); }

int stored_depth(int variant, size_t /*part*/, int depth) {
  const Layout layout = layout_of(variant);
  if (layout == Layout::cache_lines) return std::clamp(depth, kCacheLineBase, kCacheLineBase + 3);
  return layout == Layout::mod3_pairs || layout == Layout::mod3_fives ? depth % 3 : depth;
}

PartCounts count(Table table, Executor& executor) {
  constexpr size_t kSlice = 1 << 13;
  return {table::count_in_slices(kEntries, kSlice, executor, [&](size_t from, size_t to) {
    std::array<u32, kSlice> indexes;
    std::array<u8, kSlice> values;
    std::iota(indexes.begin(), indexes.end(), from);
    read(layout_of(table.variant), table.block, indexes.data(), to - from, values.data());
    const auto counts = table::count_bytes(values.data(), to - from);
    Histogram depths{};
    for (int value = 0; value < 16; ++value) {
      depths[stored_depth(table.variant, 0, value)] += counts[value];
    }
    return depths;
  })};
}

}  // namespace

constinit const Solver kLayouts{
    .name = "layouts",
    .sizes = [](int variant, Isa,
                int) { return Sizes{table_size(layout_of(variant)), kScratchBytes}; },
    .build =
        [](const Call& call, int variant, u8* block) {
          return dispatch(call.isa, [&]<Isa kIsa>() {
            return build<kIsa>(layout_of(variant), block, call.scratch, call.executor);
          });
        },
    .count = count,
    .stored_depth = stored_depth,
};

}  // namespace prunekit::engine
