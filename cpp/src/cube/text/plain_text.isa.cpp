#include "cube/text/plain_text.hpp"

#include <cstring>

#include "cube/moves.hpp"
#include "cube/vector_cube.hpp"

namespace prunekit::cube {
namespace {

constexpr u8 kOther = 0xff;
constexpr size_t kLongestScramble = 4096;
// This many bare letters may be stickers, so the full reader must judge them.
constexpr size_t kFewestStickers = kFacelets - 9;

constexpr std::array<u8, 256> indexes_of(std::string_view symbols, u8 modulus) {
  std::array<u8, 256> indexes{};
  for (u8& index : indexes) index = kOther;
  for (size_t i = 0; i < symbols.size(); ++i) {
    indexes[static_cast<u8>(symbols[i])] = static_cast<u8>(i % modulus);
  }
  return indexes;
}

constexpr auto kFaceOf = indexes_of("URFDLB", kFaces);
constexpr auto kTurnOf = indexes_of("123 2'", 3);

constexpr bool is_digit(u8 symbol) { return symbol >= '0' && symbol <= '9'; }
constexpr bool is_letter(u8 symbol) { return (symbol | 0x20) >= 'a' && (symbol | 0x20) <= 'z'; }

// Takes out the space or comma after each sticker, row or face. Other text comes back as it is.
std::string_view without_separators(std::string_view text, std::array<char, kFacelets>& joined) {
  for (const size_t run : {1, 3, 9}) {
    if (text.size() != kFacelets + kFacelets / run - 1) continue;
    for (size_t at = run; at < text.size(); at += run + 1) {
      if (text[at] != ' ' && text[at] != ',') return text;
    }
    for (size_t group = 0; group < kFacelets / run; ++group) {
      for (size_t i = 0; i < run; ++i) joined[group * run + i] = text[group * (run + 1) + i];
    }
    return {joined.data(), joined.size()};
  }
  return text;
}

bool read_stickers(std::string_view text, const PlainForms& forms, Cube& cube) {
  std::array<char, kFacelets> joined{};
  text = without_separators(text, joined);
  if (text.size() != kFacelets) return false;
  std::array<u8, kFacelets> symbols{};
  for (size_t face = 0; face < kFaces; ++face) {
    std::memcpy(&symbols[9 * face], &text[size_t{9} * forms.group_of_face[face]], 9);
  }
  // Letters mixed with digits may be turns and their amounts.
  const auto is_symbol = is_digit(symbols[0]) ? is_digit : is_letter;
  for (int face = 0; face < kFaces; ++face) {
    if (!is_symbol(symbols[centre_of(face)])) return false;
  }
  return read_facelets<simd::kIsa>(symbols.data(), cube);
}

bool read_turns(std::string_view text, Cube& scrambled) {
  if (text.size() > kLongestScramble) return false;
  const auto at = [&](size_t index) -> u8 { return index < text.size() ? text[index] : ' '; };
  VectorCube cube = Cube{};
  size_t turns = 0;
  size_t amounts = 0;
  for (size_t index = 0; index < text.size(); ++turns) {
    const u8 face = kFaceOf[at(index)];
    const u8 turn = kTurnOf[at(index + 1)];
    // Arithmetic, since a branch on the amount would be a coin toss.
    const size_t has_amount = at(index + 1) != ' ';
    index += 2 + has_amount;
    amounts += has_amount;
    if (face == kOther || turn == kOther || at(index - 1) != ' ') return false;
    cube = compose(cube, kMoveCubes[make_move(face, turn)]);
  }
  if (amounts == 0 && turns >= kFewestStickers) return false;
  scrambled = cube.scalar();
  return true;
}

}  // namespace

template <Isa>
bool read_plain_text(std::string_view text, const PlainForms& forms, Cube& cube) {
  return (forms.stickers && read_stickers(text, forms, cube)) ||
         (forms.moves && read_turns(text, cube));
}

template bool read_plain_text<simd::kIsa>(std::string_view, const PlainForms&, Cube&);

}  // namespace prunekit::cube
