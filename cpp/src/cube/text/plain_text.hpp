// The two forms that large files are written in: 54 stickers, and face turns between single spaces.
#pragma once

#include <string_view>

#include "cube/facelets.hpp"

namespace prunekit::cube {

struct PlainForms {
  bool stickers = true;
  bool moves = true;
  // For each of URFDLB, which group of nine stickers in the text is that face.
  std::array<u8, kFaces> group_of_face{0, 1, 2, 3, 4, 5};
};

// Reads a solvable cube. Returns false for any other text, which may still
// be a cube in a rarer form; whatever it accepts, Python's full reader reads the same way.
template <Isa>
bool read_plain_text(std::string_view text, const PlainForms& forms, Cube& cube);

}  // namespace prunekit::cube
