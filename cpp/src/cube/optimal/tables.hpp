// The tables of the optimal solvers. Each is one block of the caller's memory, aligned to 64 bytes.
#pragma once

#include <algorithm>
#include <array>

#include "base/executor.hpp"
#include "cube/cube.hpp"
#include "simd/isa.hpp"
#include "table/histogram.hpp"
#include "table/layouts.hpp"

namespace prunekit::cube::optimal {

enum class Kind : u8 {
  standard,
  huge,
  phase2,     // for lookups alone: it knows only the cubes of phase 2
  line_tiny,  // 3 MB: the same code as the others, at a size that an emulator can build
  line_small,
  line_medium,
  line_large,
};

constexpr bool has_lines(Kind kind) { return kind >= Kind::line_tiny; }

inline constexpr u32 kLayers = 70;
inline constexpr u32 kAllFlipBits = 11;

// The size of a cache-line table: see line_table.hpp. The smaller tables have larger subgroups.
// None holds the superflip, which every axis would then take for solved.
struct LineShape {
  // 11; 10 if the four slice edges may be flipped together; 8 if any of them may; 0 if any edge
  // may.
  u32 flip_bits;
  u32 layers;  // 70, or 35 if the corners of U and D may have exchanged layers
  int base;

  constexpr u32 records() const { return 1U << flip_bits; }
  // While the table is filled: a record as bits, and a row of them with room for a vector load.
  constexpr size_t record_bytes() const { return (layers + 7) / 8; }
  constexpr size_t plane_bytes() const {
    return records() * record_bytes() + round_up(16 - record_bytes(), 8);
  }
  // A row is filled in place as two planes of bits, so it has room for them.
  constexpr u32 row_stripes() const {
    using Lines = table::CacheLines;
    const size_t for_planes = round_up(2 * plane_bytes(), Lines::kStripeBytes);
    return static_cast<u32>(
        std::max(Lines::stripes(size_t{records()} * layers), for_planes / Lines::kStripeBytes));
  }
  constexpr size_t row_bytes() const { return row_stripes() * table::CacheLines::kStripeBytes; }
};

constexpr LineShape shape_of(Kind kind) {
  switch (kind) {
    case Kind::line_large:
      return {.flip_bits = 11, .layers = kLayers, .base = 9};
    case Kind::line_medium:
      return {.flip_bits = 10, .layers = kLayers / 2, .base = 8};
    case Kind::line_small:
      return {.flip_bits = 8, .layers = kLayers / 2, .base = 8};
    default:
      return {.flip_bits = 0, .layers = kLayers, .base = 6};
  }
}

struct Table {
  Kind kind;
  const u8* block;
};

using DepthCounts = std::array<u64, 20>;

// Every table starts with this.
struct Summary {
  static constexpr u64 kSeal = 0x6c616d6974706f31;

  DepthCounts depth_counts;  // as the build counted them
  u64 seal;                  // written last
};

inline const Summary& summary_of(Table table) {
  return *reinterpret_cast<const Summary*>(table.block);
}
inline bool is_built(Table table) { return summary_of(table).seal == Summary::kSeal; }

size_t table_size(Kind kind);
size_t build_scratch_size(Kind kind, int workers);

// Neither the block nor the scratch memory needs an initial value. Returns false if the work was
// stopped.
[[nodiscard]] bool build_table(Isa isa, Kind kind, u8* block, u8* scratch, Executor& executor);

// Counts the entries as a search reads them, without the summary. In a sound table, the summary's
// count of each depth lies in the bucket `stored_depth`, and there is nothing else.
table::Histogram count_entries(Table table, Executor& executor);
int stored_depth(Kind kind, int depth);

// For each row of 54 face numbers, the table's depth or lower bound on the axis through U and D,
// or -1 if the table has no such cube.
template <Isa>
void look_up(Table table, const u8* facelets, size_t count, i8* bounds);

}  // namespace prunekit::cube::optimal
