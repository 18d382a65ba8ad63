#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "table/fill.hpp"

namespace prunekit::table {
namespace {

// A torus, on which the distance from cell 0 is known without a search.
struct Torus {
  static constexpr size_t kWidth = 23;
  static constexpr size_t kHeight = 17;

  static size_t entries() { return kWidth * kHeight; }
  static int distance(size_t cell) {
    const size_t x = cell % kWidth;
    const size_t y = cell / kWidth;
    return static_cast<int>(std::min(x, kWidth - x) + std::min(y, kHeight - y));
  }
  static void read(size_t first, size_t count, u8* depths) {
    for (size_t i = 0; i < count; ++i) depths[i] = static_cast<u8>(distance(first + i));
  }
  static bool any_neighbour(size_t cell, const auto& visit) {
    const size_t row = cell / kWidth * kWidth;
    return visit(row + (cell + 1) % kWidth) || visit(row + (cell + kWidth - 1) % kWidth) ||
           visit((cell + kWidth) % entries()) || visit((cell + entries() - kWidth) % entries());
  }
};

TEST_CASE("a filled table holds the distances, and one more than the limit beyond it") {
  for (const int limit : {0, 5, 14}) {
    std::vector<u8> table(Nibbles::bytes(Torus::entries()));
    fill_breadth_first(Torus(), table.data(), kUnwatched, limit);
    for (size_t cell = 0; cell < Torus::entries(); ++cell) {
      REQUIRE(Nibbles::get(table.data(), cell) == std::min(Torus::distance(cell), limit + 1));
    }
  }
}

TEST_CASE("five entries to a byte give the true depth by descent and by tracking") {
  const size_t entries = Torus::entries();
  std::vector<u8> table(Mod3Fives::bytes(entries));
  Mod3Fives::pack(Torus::read, entries, table.data(), 0, table.size());
  const auto entry = [&](size_t cell) { return Mod3Fives::get(table.data(), entries, cell); };
  const auto step_to = [&](size_t& cell, unsigned mod3) {
    return Torus::any_neighbour(cell, [&](size_t next) {
      if (entry(next) == mod3) cell = next;
      return cell == next;
    });
  };
  for (size_t cell = 0; cell < entries; ++cell) {
    const int depth = Torus::distance(cell);
    REQUIRE(depth_by_descent(cell, entry(cell), 31, step_to) == depth);
    REQUIRE_FALSE(Torus::any_neighbour(cell, [&](size_t next) {
      return depth_beside(depth, entry(next)) != Torus::distance(next);
    }));
  }
}

TEST_CASE("cache lines are exact just over the base and a lower bound elsewhere") {
  constexpr int kBase = 9;
  const size_t entries = Torus::entries();
  std::vector<u8> table(CacheLines::bytes(entries));
  CacheLines::pack(Torus::read, entries, kBase, table.data(), 0, CacheLines::stripes(entries));
  for (size_t cell = 0; cell < entries; ++cell) {
    int expected = std::min(Torus::distance(cell), kBase + 3);
    if (expected <= kBase) {
      const size_t first = cell / 62 * 62;
      for (size_t other = first; other < std::min(first + 62, entries); ++other) {
        expected = std::min(expected, Torus::distance(other));
      }
    }
    REQUIRE(CacheLines::get_slot(table.data(), kBase, CacheLines::slot(cell)) == expected);
  }
}

}  // namespace
}  // namespace prunekit::table
