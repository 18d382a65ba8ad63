// Reads and checks the stickers of many cubes at once, one cube in each byte of a wide vector.
// It has to keep up with table lookups, which take some 20 ns each.
#pragma once

#include "cube/facelets.hpp"
#include "cube/vector_cube.hpp"
#include "simd/transpose.hpp"

namespace prunekit::cube {
inline namespace PRUNEKIT_ISA {

class FaceletReader {
 public:
  static constexpr size_t kCubes = simd::kWideBytes;
  static constexpr size_t kPauses = 16;

  // Reads kCubes rows of face numbers, `stride` bytes apart. Calls `pause` kPauses times, evenly
  // spread, so that the caller can keep the memory busy.
  [[gnu::always_inline]] void read(const u8* facelets, size_t stride, const auto& pause) {
    for (size_t part = 0; part < kParts; ++part) {
      const u8* first = facelets + std::min(16 * part, kFacelets - 16);
      simd::Square rows;
      for (size_t i = 0; i < 16; ++i) rows[i] = simd::load_halves(first + i * stride, 16 * stride);
      pause();
      stickers_[part] = simd::transposed(rows);
      pause();
    }
    Checks checks;
    for (int face = 0; face < kFaces; ++face) {
      checks.faults |= sticker(centre_of(face)) ^ static_cast<u8>(face);
    }
    read_edges(checks, pause);
    read_corners(checks, pause);
    static constexpr Pieces kParity = table([](u32 bits) { return std::popcount(bits) % 2; });
    checks.faults |= look_up(kParity, (checks.swaps ^ checks.swaps >> 4) & 15);
    unsolvable_ =
        simd::sign_bits(simd::as_bytes((checks.faults != 0) | (checks.highest >= kFaces)));
  }

  // Bit i: whether row i is no solvable cube.
  u32 unsolvable() const { return unsolvable_; }

  // A vector for each byte of a `Pieces`. Only the lanes of solvable cubes are meaningful.
  const simd::Square& edges() const { return edges_; }
  const simd::Square& corners() const { return corners_; }

 private:
  using Bytes = simd::Wide<u8>;

  static constexpr size_t kParts = 4;
  // A 32-bit processor takes the lanes one by one, and unrolled loops would fill its flash.
  static constexpr int kUnrolled = sizeof(size_t) == 8 ? kEdges : 1;

  struct Checks {
    Bytes faults{};   // any bit
    Bytes highest{};  // the highest face number
    Bytes swaps{};    // has an odd number of bits if only one kind of piece is oddly permuted
  };

  static constexpr Pieces table(const auto& entry) {
    Pieces entries{};
    for (int i = 0; i < 16; ++i) entries[i] = static_cast<u8>(entry(i));
    return entries;
  }
  static Bytes look_up(const Pieces& entries, Bytes index) {
    return simd::shuffle(simd::widen(vector_of(entries)), index);
  }

  // The last part overlaps the one before it.
  Bytes sticker(size_t place) const {
    return stickers_[place / 16][place < 48 ? place % 16 : place - (kFacelets - 16)];
  }
  Bytes face_at(size_t place, Checks& checks) const {
    checks.highest = simd::max(checks.highest, sticker(place));
    return sticker(place);
  }

  // Notes the pieces kFirst to kFirst + 7 in `seen`, and counts the higher ones that came earlier.
  template <int kFirst>
  static void note(Bytes pieces, Bytes& seen, Checks& checks) {
    static constexpr Pieces kBit = table([](int piece) { return 1 << piece >> kFirst; });
    static constexpr Pieces kHigher = table([](int piece) { return ~1U << piece >> kFirst; });
    checks.swaps ^= seen & look_up(kHigher, pieces);
    seen |= look_up(kBit, pieces);
  }

  //     bit    3 2                           1 0
  //            3 for U D, 2 for F B,         0 for U R F, and different
  //            1 for R L                     for each of D L B
  // The XOR of an edge's two codes names it, or is below 4. Its first face has the higher code.
  static constexpr int code_of(int face) {
    constexpr std::array<int, kFaces> kCodes{12, 4, 8, 13, 6, 11};
    return kCodes[face % kFaces];
  }

  [[gnu::always_inline]] void read_edges(Checks& checks, const auto& pause) {
    static constexpr Pieces kCode = table(code_of);
    static constexpr Pieces kPiece = table([](int key) {
      for (int piece = 0; piece < kEdges; ++piece) {
        if ((code_of(kEdgeFaces[piece][0]) ^ code_of(kEdgeFaces[piece][1])) == key) return piece;
      }
      return kEdges;
    });
    Bytes seen[2] = {};
    Bytes flips{};
#pragma GCC unroll kUnrolled
    for (int i = 0; i < kEdges; ++i) {
      const Bytes first = look_up(kCode, face_at(kEdgeFacelets[i][0], checks));
      const Bytes second = look_up(kCode, face_at(kEdgeFacelets[i][1], checks));
      const Bytes piece = look_up(kPiece, first ^ second);
      note<0>(piece, seen[0], checks);
      note<8>(piece, seen[1], checks);
      using Signed = simd::Wide<i8>;
      const auto flipped = reinterpret_cast<Signed>(second) > reinterpret_cast<Signed>(first);
      flips ^= edges_[i] = piece | (simd::as_bytes(flipped) & 0x10);
      if (i % 3 == 0) pause();
    }
    checks.faults |= ~seen[0] | (seen[1] ^ 0x0f) | (flips & 0x10);
    for (u8 i = kEdges; i < 16; ++i) edges_[i] = Bytes{} + i;
  }

  //     bit    6 5 4            2 1 0
  //            the face's axis  the same, for D, L and B only
  // Summed over a corner's stickers, the left part must be full, and the right names the piece.
  static constexpr int weight_of(int face) {
    return (face < 3 ? 0x10 : 0x11) << axis_of(face % kFaces);
  }

  [[gnu::always_inline]] void read_corners(Checks& checks, const auto& pause) {
    static constexpr Pieces kWeight = table(weight_of);
    static constexpr Pieces kAxis = table([](int face) { return face % 3; });
    static constexpr Pieces kAxisTimes3 = table([](int face) { return face % 3 * 3; });
    // Bit 7 of both tables: whether the axes go round as R after U. A mirrored corner disagrees,
    // and then counts as no piece.
    static constexpr Pieces kPiece = table([](int key) {
      for (int piece = 0; piece < kCorners; ++piece) {
        const auto& faces = kCornerFaces[piece];
        const int sum = weight_of(faces[0]) + weight_of(faces[1]) + weight_of(faces[2]);
        if ((sum & 15) == key) return piece | (axis_of(faces[1]) == R ? 0x80 : 0);
      }
      return 0;
    });
    static constexpr Pieces kTwist = table([](int axes) {
      const int first = axes / 3;
      const int second = axes % 3;
      const int twist = (first != U) + (first != U && second != U);
      return piece_byte(0, twist) | (second == (first + 1) % 3 ? 0x80 : 0);
    });
    Bytes seen{};
    Bytes all_axes = ~Bytes{};
    Bytes twists{};
#pragma GCC unroll kUnrolled
    for (int i = 0; i < kCorners; ++i) {
      const Bytes first = face_at(kCornerFacelets[i][0], checks);
      const Bytes second = face_at(kCornerFacelets[i][1], checks);
      const Bytes third = face_at(kCornerFacelets[i][2], checks);
      const Bytes sum =
          look_up(kWeight, first) + look_up(kWeight, second) + look_up(kWeight, third);
      const Bytes axes = look_up(kAxisTimes3, first) + look_up(kAxis, second);
      corners_[i] = look_up(kPiece, sum) ^ look_up(kTwist, axes);
      all_axes &= sum;
      note<0>(corners_[i], seen, checks);
      twists += corners_[i] & kOrientationBits;
      twists = simd::min(twists, twists - kOrientationBits);
      if (i % 2 == 0) pause();
    }
    checks.faults |= ~seen | (~all_axes & 0x70) | twists;
    for (u8 i = kCorners; i < 16; ++i) corners_[i] = Bytes{} + i;
  }

  simd::Square stickers_[kParts];
  simd::Square edges_;
  simd::Square corners_;
  u32 unsolvable_;
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::cube
