#include "pyraminx/stickers.hpp"

namespace prunekit::pyraminx {
namespace {

// A sticker reads as its face plus 1, or as 0 for a colour that no face has.
constexpr size_t kReadings = kFaces + 1;
constexpr u8 kNoTwist = 0x80;

// A corner's or a tip's twist, by the readings of its three stickers.
constexpr auto kTwistOf = [] {
  std::array<std::array<u8, kReadings * kReadings * kReadings>, kVertices> twists{};
  for (unsigned vertex = 0; vertex < kVertices; ++vertex) {
    twists[vertex].fill(kNoTwist);
    for (u8 twist = 0; twist < 3; ++twist) {
      size_t key = 0;
      for (unsigned side = 0; side < 3; ++side) {
        key = key * kReadings + kCornerSectors[vertex][(side + 3 - twist) % 3].face + 1;
      }
      twists[vertex][key] = twist;
    }
  }
  return twists;
}();

// What the two stickers in a slot add to the word that describes all the edges:
//
//     29  24 23   18 17           0
//    | seen | flips | arrangement  |
constexpr unsigned kFlipShift = 18;
constexpr unsigned kSeenShift = 24;
constexpr auto kEdgeBits = [] {
  std::array<std::array<u32, kReadings * kReadings>, kEdges> bits{};
  for (unsigned slot = 0; slot < kEdges; ++slot) {
    for (unsigned home = 0; home < 2 * kEdges; ++home) {
      const unsigned edge = home / 2;
      const size_t key =
          (kEdgeSectors[home].face + 1) * kReadings + kEdgeSectors[home ^ 1].face + 1;
      bits[slot][key] = slot << (kSlotBits * edge) | (home % 2) << (kFlipShift + edge) |
                        1U << (kSeenShift + edge);
    }
  }
  return bits;
}();

// Bit i of the constant is the parity of i: 0x96 has bits 1, 2, 4 and 7. Without an instruction for
// it, a population count would be a library call.
constexpr u32 parity(u32 flips) { return u64{0x6996966996696996} >> flips & 1; }

template <size_t kWidth>
struct Layout {
  static constexpr size_t kPerSector = kWidth == kStickers ? 3 : 2;

  static constexpr size_t tip(Sector sector) {
    return kPerSector * (3 * sector.face + sector.third);
  }
  static constexpr size_t corner(Sector sector) { return tip(sector) + kPerSector - 2; }
  static constexpr size_t edge(Sector sector) { return corner(sector) + 1; }
};

// Its loops are unrolled so that every sticker's offset is a constant.
template <size_t kWidth>
class Reader {
 public:
  Code read(const u8* row) {
    row_ = row;
    const std::array<u8, kVertices> colours = opposite_colours();
    for (unsigned vertex = 0; vertex < kVertices; ++vertex) {
      reading_[colours[vertex]] = kOppositeFace[vertex] + 1;
    }
    const Code code = read_pieces();
    for (const u8 colour : colours) reading_[colour] = 0;
    return code;
  }

 private:
  using At = Layout<kWidth>;

  // A corner shows every colour but that of the face opposite. Each colour is on three corners, so
  // the XOR of all twelve stickers is that of the four colours.
  std::array<u8, kVertices> opposite_colours() const {
    std::array<u8, kVertices> colours{};
#pragma GCC unroll 4
    for (unsigned vertex = 0; vertex < kVertices; ++vertex) {
      const auto& ring = kCornerSectors[vertex];
      colours[vertex] =
          row_[At::corner(ring[0])] ^ row_[At::corner(ring[1])] ^ row_[At::corner(ring[2])];
    }
    const u8 all = colours[0] ^ colours[1] ^ colours[2] ^ colours[3];
    for (u8& colour : colours) colour ^= all;
    return colours;
  }

  size_t at(size_t sticker) const { return reading_[row_[sticker]]; }

  u32 twist(unsigned vertex, size_t (*sticker)(Sector)) const {
    const auto& ring = kCornerSectors[vertex];
    const size_t key = at(sticker(ring[0])) * kReadings + at(sticker(ring[1]));
    return kTwistOf[vertex][key * kReadings + at(sticker(ring[2]))];
  }

  Code read_pieces() const {
    static constexpr std::array<u8, 5> kMod3{1, 2, 0, 1, 2};  // of a difference from -2 to 2
    u32 corners = 0;
    u32 tips = 0;
#pragma GCC unroll 4
    for (unsigned vertex = 0; vertex < kVertices; ++vertex) {
      const u32 corner = twist(vertex, At::corner);
      if (corner == kNoTwist) return fault_code(Fault::corner, vertex);
      corners += corner * kTwistUnit[vertex];
      if constexpr (kWidth == kStickers) {
        const u32 tip = twist(vertex, At::tip);
        if (tip == kNoTwist) return fault_code(Fault::tip, vertex);
        tips += kMod3[2 + tip - corner] * kTwistUnit[vertex];
      }
    }
    if constexpr (kWidth == kTetraminxStickers) {
      unsigned shown = 0;
      for (size_t cut = kTiplessStickers; cut < kWidth; ++cut) shown |= 1U << at(cut);
      if (shown != 0b11110) return fault_code(Fault::colours);
    }

    u32 edges = 0;
#pragma GCC unroll 6
    for (size_t slot = 0; slot < kEdges; ++slot) {
      const size_t key = at(At::edge(kEdgeSectors[2 * slot])) * kReadings +
                         at(At::edge(kEdgeSectors[2 * slot + 1]));
      const u32 bits = kEdgeBits[slot][key];
      if ((bits & ~edges) >> kSeenShift == 0) {
        const Fault fault = bits == 0 ? Fault::edge : Fault::repeated_edge;
        return fault_code(fault, static_cast<unsigned>(slot));
      }
      edges |= bits;
    }
    const u32 flips = edges >> kFlipShift & 63;
    if (parity(flips) != 0) return fault_code(Fault::flip);
    const u32 rank = kCoordinates.permutation[edges % kFourSlots];
    if (kCoordinates.arrangement[rank] != edges % (1U << kFlipShift)) {
      return fault_code(Fault::parity);
    }
    return pack({corners, rank * kFlips + flips % kFlips}, tips);
  }

  const u8* row_ = nullptr;
  std::array<u8, 256> reading_{};  // all zero between rows
};

template <size_t kWidth>
void read_rows(const u8* rows, size_t count, Code* codes) {
  Reader<kWidth> reader;
  for (size_t row = 0; row < count; ++row) codes[row] = reader.read(rows + row * kWidth);
}

}  // namespace

void read_stickers(const u8* rows, size_t width, size_t count, Code* codes) {
  if (width == kStickers) {
    read_rows<kStickers>(rows, count, codes);
  } else if (width == kTetraminxStickers) {
    read_rows<kTetraminxStickers>(rows, count, codes);
  } else {
    read_rows<kTiplessStickers>(rows, count, codes);
  }
}

void write_stickers(Code code, u8* stickers) {
  using At = Layout<kStickers>;
  const Position position = Position::at(index_of(code));
  for (unsigned vertex = 0; vertex < kVertices; ++vertex) {
    const auto& ring = kCornerSectors[vertex];
    const u32 corner = twist_at(position.corners, vertex);
    const u32 tip = corner + twist_at(tips_of(code), vertex);
    for (unsigned side = 0; side < 3; ++side) {
      stickers[At::corner(ring[(side + corner) % 3])] = static_cast<u8>(ring[side].face);
      stickers[At::tip(ring[(side + tip) % 3])] = static_cast<u8>(ring[side].face);
    }
  }
  const u32 arrangement = kCoordinates.arrangement[position.edges / kFlips];
  u32 flips = position.edges % kFlips;
  flips += kFlips * parity(flips);
  for (unsigned home = 0; home < 2 * kEdges; ++home) {
    const unsigned edge = home / 2;
    const u32 place = 2 * (arrangement >> (kSlotBits * edge) & 7) + ((home ^ flips >> edge) & 1);
    stickers[At::edge(kEdgeSectors[place])] = static_cast<u8>(kEdgeSectors[home].face);
  }
}

}  // namespace prunekit::pyraminx
