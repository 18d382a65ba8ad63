// Breadth-first filling, entry by entry on one thread: for tables up to some 10^8 entries.
//
// A graph describes the table:
//
//   size_t entries() const;
//   // Calls visit(neighbour) for each move until it returns true, and says whether it did.
//   // The moves must include their inverses.
//   bool any_neighbour(size_t index, const auto& visit) const;
//   // Only for a table reduced by symmetry: calls visit(twin) for the other entries that stand for
//   // the same class of states, which a self-symmetric row has.
//   void for_each_twin(size_t index, const auto& visit) const;
#pragma once

#include <algorithm>
#include <cstring>

#include "base/function_ref.hpp"
#include "table/layouts.hpp"

namespace prunekit::table {

// Told how many entries are filled, every millisecond or so. Returns true to stop the work.
using FillProgress = FunctionRef<bool(u64 filled)>;
inline constexpr auto kUnwatched = [](u64 /*filled*/) { return false; };

template <typename Graph>
class EntryFiller {
 public:
  EntryFiller(const Graph& graph, u8* table) : graph_(graph), table_(table) {}

  u64 filled() const { return filled_; }

  void reach(size_t index, u8 code) {
    if (!claim(index, code)) return;
    if constexpr (requires { graph_.for_each_twin(index, [](size_t) {}); }) {
      graph_.for_each_twin(index, [&](size_t twin) { claim(twin, code); });
    }
  }

  void forward(size_t first, size_t last, u8 from, u8 to) {
    for_each_equal(first, last, from, [&](size_t index) {
      graph_.any_neighbour(index, [&](size_t neighbour) {
        reach(neighbour, to);
        return false;
      });
    });
  }

  void backward(size_t first, size_t last, u8 from, u8 to) {
    const auto is_closer = [&](size_t neighbour) {
      return Nibbles::get(table_, neighbour) == from;
    };
    for_each_equal(first, last, Nibbles::kEmpty, [&](size_t index) {
      if (graph_.any_neighbour(index, is_closer)) fill(index, to);
    });
  }

  // Compares 16 entries at a time. `first` is a multiple of 16.
  void for_each_equal(size_t first, size_t last, u8 code, const auto& visit) const {
    constexpr size_t kPerWord = 16;
    constexpr u64 kLowBits = 0x7777777777777777;
    for (; first + kPerWord <= last; first += kPerWord) {
      u64 word = 0;
      std::memcpy(&word, Nibbles::address(table_, first), sizeof word);
      word ^= u64{0x1111111111111111} * code;
      // Only a nibble of 0 neither has bit 3 nor carries into it: 0x9020 gives 0x0808.
      u64 equal = ~(((word & kLowBits) + kLowBits) | word | kLowBits);
      while (equal != 0) visit(first + static_cast<size_t>(pop_lowest(equal)) / 4);
    }
    for (; first < last; ++first) {
      if (Nibbles::get(table_, first) == code) visit(first);
    }
  }

 private:
  bool claim(size_t index, u8 code) {
    if (Nibbles::get(table_, index) != Nibbles::kEmpty) return false;
    fill(index, code);
    return true;
  }

  // An empty entry is all ones, so one XOR sets it: 1111 ^ (1111 ^ 0101) is 0101.
  void fill(size_t index, u8 code) {
    table_[index / 2] ^= static_cast<u8>((Nibbles::kEmpty ^ code) << index % 2 * 4);
    ++filled_;
  }

  const Graph& graph_;
  u8* table_;
  u64 filled_ = 0;
};

// Fills `Nibbles::bytes(graph.entries())` bytes with each entry's distance from entry 0. The search
// goes forward from the last depth while that is small, then backward from the entries still empty.
// Those beyond `depth_limit`, which is 14 at most, get the lower bound depth_limit + 1; those of a
// graph that ends before the limit stay empty.
template <typename Graph>
void fill_breadth_first(const Graph& graph, u8* table, FillProgress progress = kUnwatched,
                        int depth_limit = Nibbles::kEmpty - 1) {
  constexpr size_t kChunk = size_t{1} << 14;
  const size_t entries = graph.entries();
  std::memset(table, 0xff, Nibbles::bytes(entries));
  EntryFiller<Graph> filler(graph, table);
  filler.reach(0, 0);

  u64 before = 0;
  for (u8 depth = 0; filler.filled() < entries && filler.filled() > before; ++depth) {
    const u8 next = depth + 1;
    if (depth == depth_limit) {
      return filler.for_each_equal(0, entries, Nibbles::kEmpty,
                                   [&](size_t index) { Nibbles::set(table, index, next); });
    }
    // Going backward ends at the first closer neighbour, so it pays well before half is filled.
    const bool backward = 4 * (filler.filled() - before) > entries - filler.filled();
    before = filler.filled();
    for (size_t first = 0; first < entries; first += kChunk) {
      const size_t last = std::min(first + kChunk, entries);
      if (backward) {
        filler.backward(first, last, depth, next);
      } else {
        filler.forward(first, last, depth, next);
      }
      if (progress(filler.filled())) return;
    }
  }
}

}  // namespace prunekit::table
