// How a table's entries lie in memory.
//
// A layout is a type of static functions over bytes that the caller owns. Each has `bytes(entries)`
// and a way to get one. Those of plain fields also have `set`, `code(depth)`, which
// is the value stored for a depth, and `kEmpty`, which is all ones.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>

#include "base/bits.hpp"

namespace prunekit::table {

// Fields of kBits each, from the low bits of a byte up.
template <unsigned kBits>
struct PackedFields {
  static constexpr size_t kPerByte = 8 / kBits;
  static constexpr u8 kEmpty = (1U << kBits) - 1;

  static constexpr size_t bytes(size_t entries) { return (entries + kPerByte - 1) / kPerByte; }
  static constexpr const u8* address(const u8* table, size_t index) {
    return table + index / kPerByte;
  }
  static constexpr u8 get(const u8* table, size_t index) {
    return (table[index / kPerByte] >> shift(index)) & kEmpty;
  }
  static constexpr void set(u8* table, size_t index, u8 value) {
    table[index / kPerByte] ^= static_cast<u8>((get(table, index) ^ value) << shift(index));
  }
  // Writes whole bytes from one value to a byte.
  static constexpr void pack(const u8* values, size_t count, u8* table) {
    for (size_t byte = 0; byte < count / kPerByte; ++byte) {
      u8 fields = 0;
      for (size_t i = 0; i < kPerByte; ++i) fields |= values[byte * kPerByte + i] << shift(i);
      table[byte] = fields;
    }
  }

 private:
  static constexpr unsigned shift(size_t index) { return index % kPerByte * kBits; }
};

// The depth itself, in 4 bits. 15 stands for 15 or more.
struct Nibbles : PackedFields<4> {
  static constexpr u8 code(int depth) { return static_cast<u8>(depth < kEmpty ? depth : kEmpty); }
};

// The depth modulo 3, in 2 bits. A move changes the depth by one at most, so a search that knows
// one state's depth knows its neighbours' too: see `depth_beside` and `depth_by_descent`.
struct Mod3Pairs : PackedFields<2> {
  static constexpr u8 code(int depth) { return static_cast<u8>(depth % 3); }
};

// The depth modulo 3, five entries to a byte as digits in base 3: 1.6 bits each.
//
// With B bytes, byte b holds entries 4b to 4b + 3 and entry 4B + b. Finding an entry then takes a
// comparison and a shift, and no division by 5.
struct Mod3Fives {
  struct Place {
    size_t byte;
    unsigned digit;
  };

  static constexpr size_t bytes(size_t entries) { return (entries + 4) / 5; }
  static constexpr Place place(size_t entries, size_t index) {
    const size_t first_fifth = 4 * bytes(entries);
    const bool fifth = index >= first_fifth;
    return {fifth ? index - first_fifth : index / 4, fifth ? 4 : static_cast<unsigned>(index % 4)};
  }
  static constexpr u8 get(const u8* table, Place at) { return kDigits[at.digit][table[at.byte]]; }
  static constexpr u8 get(const u8* table, size_t entries, size_t index) {
    return get(table, place(entries, index));
  }

  // Writes bytes [first, last). `read(index, count, depths)` gives `count` entries from `index` on,
  // one to a byte, and is asked for each entry once. Only their remainders matter.
  static void pack(const auto& read, size_t entries, u8* table, size_t first, size_t last) {
    constexpr size_t kRun = 4096;
    std::array<u8, 4 * kRun> fours;
    std::array<u8, kRun> fifths;
    const auto read_digits = [&](size_t index, size_t count, u8* digits) {
      const size_t present = std::min(count, entries - std::min(index, entries));
      read(index, present, digits);
      for (size_t i = 0; i < present; ++i) digits[i] %= 3;
      std::fill(digits + present, digits + count, 0);
    };
    for (; first < last; first += kRun) {
      const size_t count = std::min(kRun, last - first);
      read_digits(4 * first, 4 * count, fours.data());
      read_digits(4 * bytes(entries) + first, count, fifths.data());
      for (size_t i = 0; i < count; ++i) {
        const u8* four = &fours[4 * i];
        table[first + i] =
            static_cast<u8>(four[0] + 3 * four[1] + 9 * four[2] + 27 * four[3] + 81 * fifths[i]);
      }
    }
  }

 private:
  static constexpr auto kDigits = [] {
    std::array<std::array<u8, 256>, 5> digits{};
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (unsigned digit = 0, rest = byte; digit < 5; ++digit, rest /= 3) {
        digits[digit][byte] = static_cast<u8>(rest % 3);
      }
    }
    return digits;
  }();
};

// The depth of a state whose entry is `mod3`, one move from a state at `depth`.
constexpr int depth_beside(int depth, unsigned mod3) {
  return depth - 1 + static_cast<int>((mod3 + 4 - static_cast<unsigned>(depth) % 3) % 3);
}

// The true depth of a state in a table of depths modulo 3: the number of steps down to a state that
// has no closer neighbour. `step_to(state, mod3)` moves the state to a neighbour with that entry,
// and says whether there was one. `max_depth` ends the walk in a damaged table.
template <typename State, typename StepTo>
constexpr int depth_by_descent(State state, unsigned mod3, int max_depth, const StepTo& step_to) {
  int depth = 0;
  for (; depth < max_depth; ++depth) {
    mod3 = (mod3 + 2) % 3;
    if (!step_to(state, mod3)) break;
  }
  return depth;
}

// Two bits an entry over a base depth, which gives a lower bound from one cache line and with no
// history. A line is four stripes of 16 bytes:
//
//   bits   0..3      4..5      6..7          126..127
//          minimum   entry 0   entry 1  ...  entry 61
//
// An entry of 1, 2 or 3 means base + 1, base + 2, or base + 3 and more. An entry of 0 means the
// base or less, and the bound is then the least depth in the stripe.
struct CacheLines {
  static constexpr size_t kStripeBytes = 16;
  static constexpr size_t kStripeEntries = 62;

  static constexpr size_t stripes(size_t entries) {
    return (entries + kStripeEntries - 1) / kStripeEntries;
  }
  static constexpr size_t bytes(size_t entries) {
    return round_up(stripes(entries) * kStripeBytes, kCacheLine);
  }
  // The position of an entry among the table's pairs of bits.
  template <std::unsigned_integral Index>
  static constexpr Index slot(Index index) {
    return index + 2 * (index / Index{kStripeEntries}) + 2;
  }
  static constexpr const u8* address(const u8* table, size_t slot) { return table + slot / 4; }
  static constexpr u8 over_base(const u8* table, size_t slot) {
    return Mod3Pairs::get(table, slot);
  }
  static constexpr u8 get_slot(const u8* table, int base, size_t slot) {
    const unsigned over = over_base(table, slot);
    const unsigned minimum = table[slot / 64 * kStripeBytes] & 15;
    return static_cast<u8>(over != 0 ? static_cast<unsigned>(base) + over : minimum);
  }

  // Writes a stripe from the low and the high bits of its entries, entry 0 in bit 0.
  static void write_stripe(u8* table, size_t stripe, u64 low, u64 high, unsigned minimum) {
    const std::array<u64, 2> words{spread(low << 2) | spread(high << 2) << 1 | minimum,
                                   spread(low >> 30) | spread(high >> 30) << 1};
    std::memcpy(table + stripe * kStripeBytes, words.data(), kStripeBytes);
  }

  // Writes stripes [first, last), with `read` as for Mod3Fives. The base is 15 at most.
  static void pack(const auto& read, size_t entries, int base, u8* table, size_t first,
                   size_t last) {
    for (size_t stripe = first; stripe < last; ++stripe) {
      std::array<u8, 64> depths;
      depths.fill(0xff);
      const size_t index = stripe * kStripeEntries;
      read(index, std::min(kStripeEntries, entries - index), depths.data());
      u8 minimum = static_cast<u8>(base);
      for (u8& depth : depths) {
        minimum = std::min(minimum, depth);
        depth = static_cast<u8>(std::clamp<u8>(depth, base, base + 3) - base);
      }
      write_stripe(table, stripe, gather_bits(depths, 0), gather_bits(depths, 1), minimum);
    }
  }

 private:
  // Bit i is the chosen bit of byte i. The product has a copy of bit 8i in bit 56 + i, and no two
  // copies meet, so nothing carries: bytes 1 0 0 1 0 0 0 0 give 0b1001.
  static u64 gather_bits(const std::array<u8, 64>& bytes, int bit) {
    u64 bits = 0;
    for (int at = 0; const u64 word : std::bit_cast<std::array<u64, 8>>(bytes)) {
      bits |= (word >> bit & 0x0101010101010101) * 0x0102040810204080 >> 56 << at;
      at += 8;
    }
    return bits;
  }

  // Bit i of the low 32 goes to bit 2i: 1011 becomes 01 00 01 01.
  static constexpr u64 spread(u64 bits) {
    bits &= 0xffffffff;
    bits = (bits | bits << 16) & 0x0000ffff0000ffff;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
    bits = (bits | bits << 2) & 0x3333333333333333;
    return (bits | bits << 1) & 0x5555555555555555;
  }
};

}  // namespace prunekit::table
