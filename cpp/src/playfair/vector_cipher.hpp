// Decryption by byte shuffles, one letter to a lane.
#pragma once

#include "playfair/moves.hpp"
#include "simd/sums.hpp"

namespace prunekit::playfair {
inline namespace PRUNEKIT_ISA {

using Lanes = simd::Wide<u8>;
inline constexpr size_t kLanes = simd::kWideBytes;

// Indices into a table of kSide * kSide bytes. A shuffle reaches 16 bytes, so there is a copy for
// each part of the table, with the top bit set in the lanes that point elsewhere. For the part
// from 16 on, (19 ^ 16) + 0x70 is 0x73, which reads its byte 3, and (3 ^ 16) + 0x70 is 0x83.
template <int kSide>
class Indices {
 public:
  Indices() = default;
  explicit Indices(Lanes indices) {
    for (u8 part = 0; part + 1 < kParts; ++part) parts_[part] = (indices ^ u8(16 * part)) + 0x70;
    parts_[kParts - 1] = indices - u8{16 * (kParts - 1)};
  }

  // Reads up to the next multiple of 16 bytes.
  Lanes into(const u8* table) const {
    Lanes found{};
    for (int part = 0; part < kParts; ++part) {
      const Lanes entries = simd::widen(simd::load<simd::Bytes16>(table + 16 * part));
      found |= simd::shuffle(entries, parts_[part]);
    }
    return found;
  }

 private:
  static constexpr int kParts = (kSide * kSide + 15) / 16;
  Lanes parts_[kParts];
};

// `places` has each symbol's place_of(), and `cells` each cell's symbol. Unlike transform(), this
// garbles a doubled pair, which is too rare to matter to a score.
template <int kSide>
inline Lanes decrypt_lanes(const Indices<kSide>& ciphertext, const u8* places, const u8* cells) {
  using simd::Bytes16;
  const Lanes partner = simd::widen(Bytes16{1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14});
  const Lanes row_back_if_zero = simd::widen(Bytes16{0xf0});
  // Line 0 is the last one again.
  const Lanes column_offset = simd::widen(Bytes16{kSide - 1, 0, 1, 2, 3, 4, 5});
  const Lanes row_offset = column_offset * u8{kSide};

  // A shuffle ignores the row bits of an index, 0rrr 0ccc, so nothing needs a mask.
  const Lanes place = ciphertext.into(places);
  const Lanes other = simd::shuffle(place, partner);
  const Lanes difference = place ^ other;
  const auto same_row = reinterpret_cast<simd::Wide<i8>>(difference) < 16;
  const Lanes column = same_row ? place - 1 : other;
  const Lanes lifted = place + simd::shuffle(row_back_if_zero, difference);
  const Lanes row = simd::as_bytes(reinterpret_cast<simd::Wide<u16>>(lifted) >> 4);
  const Lanes cell = simd::shuffle(row_offset, row) + simd::shuffle(column_offset, column);
  return Indices<kSide>(cell).into(cells);
}

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::playfair
