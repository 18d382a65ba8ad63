// The table of distances, complete or only to a look-ahead depth.
//
//   | 4 bits a position: its distance | 4 bits a position: its first move closer |
//
// A partial table is the first half alone, and holds look-ahead + 1 for the positions beyond. The
// halves lie apart so that the one which a solve walks fits a 512 kB cache.
#pragma once

#include "pyraminx/state.hpp"
#include "table/layouts.hpp"

namespace prunekit::pyraminx {

// The greatest distance, and so the look-ahead of the complete table.
inline constexpr int kDiameter = 11;
inline constexpr size_t kHalfTableSize = table::Nibbles::bytes(kPositions);

constexpr size_t table_size(int look_ahead) {
  return look_ahead == kDiameter ? 2 * kHalfTableSize : kHalfTableSize;
}

// Fills table_size(look_ahead) bytes, for a look-ahead from 0 to kDiameter. It needs no other
// memory, and is too short to need stopping.
void build_table(u8* memory, int look_ahead);

struct Table {
  const u8* memory;
  int look_ahead;

  constexpr bool complete() const { return look_ahead == kDiameter; }
  // Exact up to the look-ahead.
  constexpr int lower_bound(u32 index) const { return table::Nibbles::get(memory, index); }
  // Only for a complete table.
  constexpr Move closer_move(u32 index) const {
    return table::Nibbles::get(memory + kHalfTableSize, index) % kLayerMoves;
  }
};

}  // namespace prunekit::pyraminx
