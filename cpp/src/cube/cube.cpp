#include "cube/cube.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace prunekit::cube {
namespace {

// Each piece is there once, the orientations add up, and the unused bytes hold their own index.
bool is_whole(const Pieces& pieces, int count, int sides) {
  u32 seen = 0;
  int turned = 0;
  for (int i = 0; i < count; ++i) {
    if (orientation_of(pieces[i]) >= sides) return false;
    seen |= 1U << piece_of(pieces[i]);
    turned += orientation_of(pieces[i]);
  }
  return seen + 1 == 1U << count && turned % sides == 0 &&
         std::equal(pieces.begin() + count, pieces.end(), kHome.begin() + count);
}

void orient_at_random(Pieces& pieces, int count, u32 sides, Random& random) {
  u32 sum = 0;
  for (int i = 0; i < count; ++i) {
    const u32 orientation = i + 1 < count ? random.below(sides) : (sides - sum % sides) % sides;
    pieces[i] = piece_byte(pieces[i], static_cast<int>(orientation));
    sum += orientation;
  }
}

}  // namespace

// Each piece adds a bit to `swaps` for every higher piece that came before it.
bool is_odd(const Pieces& pieces, int count) {
  u32 seen = 0;
  u32 swaps = 0;
  for (int i = 0; i < count; ++i) {
    swaps ^= seen >> piece_of(pieces[i]);
    seen |= 1U << piece_of(pieces[i]);
  }
  return std::popcount(swaps) % 2 != 0;
}

bool is_solvable(const Cube& cube) {
  return is_whole(cube.edges, kEdges, 2) && is_whole(cube.corners, kCorners, 3) &&
         is_odd(cube.edges, kEdges) == is_odd(cube.corners, kCorners);
}

Cube random_cube(Random& random) {
  Cube cube;
  random.shuffle(cube.edges.data(), kEdges);
  random.shuffle(cube.corners.data(), kCorners);
  if (is_odd(cube.edges, kEdges) != is_odd(cube.corners, kCorners)) {
    std::swap(cube.edges[0], cube.edges[1]);
  }
  orient_at_random(cube.edges, kEdges, 2, random);
  orient_at_random(cube.corners, kCorners, 3, random);
  return cube;
}

}  // namespace prunekit::cube
