// The solver's state: the digits that each cell may still hold.
//
// Word 9 * r + c holds three cells, those in column c and row r of each band:
//
//     bit   29  28 ...... 20  19  18 ...... 10   9   8 ....... 0
//           g   band 2: 9..1  g   band 1: 9..1   g   band 0: 9..1
//
// The guard bits g are clear, and catch the carries of arithmetic on all three fields at once.
// With digits in the bits, a rule about rows, columns or boxes is plain logic between words. The
// functions here take a word, or a vector of words.
#pragma once

#include "simd/target.hpp"
#include "sudoku/grid.hpp"

namespace prunekit::sudoku {
inline namespace PRUNEKIT_ISA {

inline constexpr int kWords = 27;
inline constexpr int kFieldBits = 10;
inline constexpr u32 kField = 0x1ff;
inline constexpr u32 kOnes = 1 | 1 << kFieldBits | 1 << 2 * kFieldBits;
inline constexpr u32 kFields = kOnes * kField;
inline constexpr u32 kGuards = kOnes << 9;

// Padded to whole vectors.
struct alignas(kCacheLine) Candidates {
  u32 words[32];
};

// The guard bit of each field that is not empty: 0x1ff + 4 carries into it, and 0x1ff + 0 does not.
template <typename V>
inline V occupied(V words) {
  return (words + kFields) & kGuards;
}

// All nine bits of each field that is not empty: its guard gives 0x200 - 1.
template <typename V>
inline V spread(V words) {
  const V guards = occupied(words);
  return guards - (guards >> 9);
}

// Each field without its lowest digit. An empty field borrows from the next one and spoils it.
template <typename V>
inline V drop_lowest(V words) {
  return words & (words - kOnes);
}

// Each band's field, replaced by that of the band `kSteps` further on. Bits 30 and 31 are junk.
template <int kSteps, typename V>
inline V rotate_bands(V words) {
  return words >> kSteps * kFieldBits | words << (3 - kSteps) * kFieldBits;
}

// A byte that is no digit leaves its cell without candidates.
inline constexpr auto kFieldOfByte = [] {
  std::array<u16, 256> fields{kField};
  for (int digit = 1; digit <= 9; ++digit) fields[digit] = static_cast<u16>(1 << (digit - 1));
  return fields;
}();

inline u32 word_of(const Grid& puzzle, int word) {
  return kFieldOfByte[puzzle[word]] | u32{kFieldOfByte[puzzle[word + kWords]]} << kFieldBits |
         u32{kFieldOfByte[puzzle[word + 2 * kWords]]} << 2 * kFieldBits;
}

// Writes the three cells of a word in which each has one candidate.
inline void write_digits(u32 candidates, int word, Grid& grid) {
  for (int band = 0; band < 3; ++band) {
    grid[word + band * kWords] =
        static_cast<u8>(__builtin_ctz(candidates >> band * kFieldBits) + 1);
  }
}

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::sudoku
