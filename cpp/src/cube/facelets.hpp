// Between pieces and stickers: 54 bytes, nine for each face in the order URFDLB.
#pragma once

#include <array>

#include "cube/cube.hpp"
#include "simd/isa.hpp"

namespace prunekit::cube {

inline constexpr size_t kFacelets = 54;

constexpr int centre_of(int face) { return 9 * face + 4; }

// The stickers of each position, in the order of kEdgeFaces and kCornerFaces.
// clang-format off
inline constexpr std::array<std::array<u8, 2>, kEdges> kEdgeFacelets{{
    {5, 10}, {7, 19}, {3, 37}, {1, 46}, {32, 16}, {28, 25}, {30, 43}, {34, 52},
    {23, 12}, {21, 41}, {50, 39}, {48, 14}}};
inline constexpr std::array<std::array<u8, 3>, kCorners> kCornerFacelets{{
    {8, 9, 20}, {6, 18, 38}, {0, 36, 47}, {2, 45, 11},
    {29, 26, 15}, {27, 44, 24}, {33, 53, 42}, {35, 17, 51}}};
// clang-format on

// Writes the number of the face that each sticker belongs to.
void write_facelets(const Cube& cube, u8* facelets);

// Returns whether the stickers are a solvable cube, and only then sets `cube`. Any bytes are safe;
// the centres say which of them stands for which face.
template <Isa>
bool read_facelets(const u8* facelets, Cube& cube);

inline bool read_facelets(Isa isa, const u8* facelets, Cube& cube) {
  return dispatch(isa, [&]<Isa kChosen>() { return read_facelets<kChosen>(facelets, cube); });
}

}  // namespace prunekit::cube
