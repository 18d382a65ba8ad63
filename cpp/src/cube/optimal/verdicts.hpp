// Judges the three turns of a face together, from their entries in a cache-line table.
#pragma once

#include <array>

#include "base/bits.hpp"

namespace prunekit::cube::optimal {

inline constexpr int kTurns = 3;
inline constexpr int kHalfTurn = 1;

// What the bounds of a face's three turns on one axis mean:
//
//     bit    5 4 3                              2 1 0
//            by turn: under the moves left,     by turn: not cut off
//            so the axis may be turned next
using Verdict = u8;
inline constexpr Verdict kAlive = 0b111;
inline constexpr Verdict kQuartersAlive = 0b101;
inline constexpr int kUnderShift = 3;

// By the moves left over base + 1, and then by the three entries, two bits each.
inline constexpr auto kVerdicts = [] {
  std::array<std::array<Verdict, 64>, 4> verdicts{};
  for (int spare = 0; spare < 4; ++spare) {
    for (int entries = 0; entries < 64; ++entries) {
      int verdict = 0;
      bool far = false;
      for (int turn = 0; turn < kTurns; ++turn) {
        const int excess = (entries >> 2 * turn & 3) - 1 - spare;
        verdict |= (int{excess <= 0} | int{excess < 0} << kUnderShift) << turn;
        far |= excess > 1;
      }
      // The turns of a face are one move from each other.
      verdicts[spare][entries] = static_cast<Verdict>(far ? 0 : verdict);
    }
  }
  return verdicts;
}();

// Bit t of three goes to byte t. The product has copies 7 bits apart: 0b101 gives 0x010001.
constexpr u32 by_turn(u32 bits) { return bits * 0x4081 & 0x010101; }

}  // namespace prunekit::cube::optimal
