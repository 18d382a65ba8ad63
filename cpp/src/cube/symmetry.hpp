// The cube's 48 rotations and reflections.
//
//     bit    5 4                        3              2 1                0
//            thirds of a turn about     half a turn    quarter turns      reflection
//            the corner URF             about F        about U            of R and L
//
// So the first 16 keep the axis through U and D, and 0, 16 and 32 bring each axis there.
#pragma once

#include <array>

#include "cube/moves.hpp"

namespace prunekit::cube {

inline constexpr int kSymmetries = 48;
inline constexpr int kAxisSymmetries = 16;

constexpr bool is_reflection(int symmetry) { return (symmetry & 1) != 0; }

struct Symmetry {
  // The image of a cube is `before * cube * after`, with the cube's twists negated first if this
  // is a reflection.
  Cube before;
  Cube after;
  std::array<u8, kMoves> move;       // the image of each move
  std::array<u8, kSymmetries> then;  // this symmetry followed by another
  u8 inverse;
};

extern const std::array<Symmetry, kSymmetries> kSymmetry;

// The cube as seen after the symmetry. The image of `cube * move` is the image of the cube, times
// the image of the move.
Cube image(const Cube& cube, int symmetry);
MoveList image(MoveList list, int symmetry);

// The classes of a coordinate under the first 16 symmetries.
template <size_t kValues, size_t kClasses>
struct SymmetryClasses {
  // class << 4 | the symmetry that takes the value to its class's representative
  using Reduced = std::conditional_t<kClasses <= 4096, u16, u32>;

  std::array<Reduced, kValues> reduced;
  std::array<u32, kClasses> representative;  // the lowest value of the class
  std::array<u16, kClasses> stabilizer;      // bit s: symmetry s keeps the representative

  // `image_of(value, symmetry)` gives the coordinate of the image.
  void build(const auto& image_of) {
    constexpr auto kUnseen = static_cast<Reduced>(-1);
    reduced.fill(kUnseen);
    for (u32 value = 0, found = 0; value < kValues; ++value) {
      if (reduced[value] != kUnseen) continue;
      representative[found] = value;
      stabilizer[found] = 0;
      for (int symmetry = 0; symmetry < kAxisSymmetries; ++symmetry) {
        const u32 other = image_of(value, kSymmetry[symmetry].inverse);
        if (other == value) stabilizer[found] |= 1 << symmetry;
        if (reduced[other] == kUnseen) reduced[other] = static_cast<Reduced>(found << 4 | symmetry);
      }
      ++found;
    }
  }
};

}  // namespace prunekit::cube
