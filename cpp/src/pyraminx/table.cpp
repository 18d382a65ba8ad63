#include "pyraminx/table.hpp"

#include <cstring>

#include "table/fill.hpp"

namespace prunekit::pyraminx {
namespace {

struct Graph {
  static size_t entries() { return kPositions; }
  static bool any_neighbour(size_t index, const auto& visit) {
    const Position position = Position::at(index);
#pragma GCC unroll 8
    for (unsigned move = 0; move < kLayerMoves; ++move) {
      if (visit(position.after(move).index())) return true;
    }
    return false;
  }
};

// A word holds 16 positions that differ only in four flips. A move takes them all to one other
// word, in which entry i has become entry i ^ toggled.
constexpr u32 kPerWord = 16;
constexpr u64 kOnes = 0x1111111111111111;

u64 load_word(const u8* half, u32 index) {
  u64 word = 0;
  std::memcpy(&word, table::Nibbles::address(half, index / kPerWord * kPerWord), sizeof word);
  return word;
}

// With toggled = 1, neighbouring entries change places: ...4321 becomes ...3412.
u64 toggle_entries(u64 word, u32 toggled) {
  const auto swap = [&](unsigned bits, u64 low) {
    return (word & low) << bits | (word >> bits & low);
  };
  if ((toggled & 1) != 0) word = swap(4, 0x0f0f0f0f0f0f0f0f);
  if ((toggled & 2) != 0) word = swap(8, 0x00ff00ff00ff00ff);
  if ((toggled & 4) != 0) word = swap(16, 0x0000ffff0000ffff);
  if ((toggled & 8) != 0) word = swap(32, 0x00000000ffffffff);
  return word;
}

void find_closer_moves(const u8* distances, u8* moves) {
  // The corners change fastest, because they leave the toggles, and so the branches, alone.
  for (u32 edges = 0; edges < kEdgeStates; edges += kPerWord) {
    for (u32 corners = 0; corners < kTwists; ++corners) {
      const Position first{corners, edges};
      const u64 here = load_word(distances, first.index());
      u64 chosen = 0;
#pragma GCC unroll 8
      for (unsigned step = 1; step <= kLayerMoves; ++step) {
        const unsigned move = kLayerMoves - step;  // the lowest move is written last
        const u32 next = first.after(move).index();
        const u64 there = toggle_entries(load_word(distances, next), next);
        // Each entry of the difference is 0, 1 or 2, for a move further, level or closer.
        const u64 closer = ((here + kOnes - there) >> 1 & kOnes) * 15;
        chosen = (chosen & ~closer) | (kOnes * move & closer);
      }
      std::memcpy(moves + table::Nibbles::bytes(first.index()), &chosen, sizeof chosen);
    }
  }
}

}  // namespace

void build_table(u8* memory, int look_ahead) {
  table::fill_breadth_first(Graph(), memory, table::kUnwatched, look_ahead);
  if (look_ahead == kDiameter) find_closer_moves(memory, memory + kHalfTableSize);
}

}  // namespace prunekit::pyraminx
