// Faces and pieces. Moves, symmetries and stickers are all derived from these two lists.
#pragma once

#include <array>

#include "base/bits.hpp"

namespace prunekit::cube {

enum Face : u8 { U, R, F, D, L, B };

inline constexpr int kFaces = 6;
inline constexpr int kEdges = 12;
inline constexpr int kCorners = 8;

constexpr int opposite(int face) { return face < 3 ? face + 3 : face - 3; }
constexpr int axis_of(int face) { return face < 3 ? face : face - 3; }

// The faces of each piece, and of its home. Orientation is counted from the first face. Edges 8 to
// 11 are the slice between U and D; a corner's faces go clockwise.
// clang-format off
inline constexpr std::array<std::array<Face, 2>, kEdges> kEdgeFaces{{
    {U, R}, {U, F}, {U, L}, {U, B}, {D, R}, {D, F}, {D, L}, {D, B},
    {F, R}, {F, L}, {B, L}, {B, R}}};
// clang-format on
inline constexpr std::array<std::array<Face, 3>, kCorners> kCornerFaces{
    {{U, R, F}, {U, F, L}, {U, L, B}, {U, B, R}, {D, F, R}, {D, L, F}, {D, B, L}, {D, R, B}}};

// A rotation or a reflection of the whole cube: where each face goes.
using FaceMap = std::array<Face, kFaces>;

inline constexpr FaceMap kUnmoved{U, R, F, D, L, B};

constexpr FaceMap then(const FaceMap& first, const FaceMap& second) {
  FaceMap both{};
  for (int face = 0; face < kFaces; ++face) both[face] = second[first[face]];
  return both;
}

// The whole cube turned a quarter, clockwise as seen from `face`.
constexpr FaceMap rotation_about(int face) {
  constexpr std::array<FaceMap, 3> kAboutAxis{
      {{U, F, L, D, B, R}, {B, R, U, F, L, D}, {R, D, F, L, U, B}}};
  const FaceMap& once = kAboutAxis[axis_of(face)];
  return face < 3 ? once : then(then(once, once), once);
}

struct Place {
  int position;
  int orientation;  // which of the position's faces takes the piece's first face
};

// Where a map takes the piece that is at home in position `from`.
template <size_t kSides, size_t kCount>
constexpr Place place_after(const FaceMap& map,
                            const std::array<std::array<Face, kSides>, kCount>& pieces, int from) {
  int wanted = 0;
  for (const Face face : pieces[from]) wanted |= 1 << map[face];
  Place place{};
  for (int faces = 0; faces != wanted; place.position += faces != wanted) {
    faces = 0;
    for (const Face face : pieces[place.position]) faces |= 1 << face;
  }
  while (pieces[place.position][place.orientation] != map[pieces[from][0]]) ++place.orientation;
  return place;
}

}  // namespace prunekit::cube
