#include "pyraminx/text.hpp"

#include <algorithm>

#include "pyraminx/stickers.hpp"

namespace prunekit::pyraminx {
namespace {

constexpr Code kUnreadable = fault_code(Fault::unreadable);

// The clockwise move of each letter.
constexpr auto kMoveOf = [] {
  constexpr std::string_view kLetters = "ULRBulrb";
  std::array<Move, 256> moves{};
  moves.fill(kNoMove);
  for (size_t letter = 0; letter < kLetters.size(); ++letter) {
    moves[static_cast<u8>(kLetters[letter])] = static_cast<Move>(2 * letter);
  }
  return moves;
}();

Code read_moves(std::string_view text) {
  Position position = Position::at(0);
  u32 tips = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    unsigned move = kMoveOf[static_cast<u8>(text[at++])];
    if (move == kNoMove) return kUnreadable;
    if (at < text.size()) {
      const bool prime = text[at] == '\'';  // as likely as not, so no branch
      move += prime;
      at += prime;
    }
    if (at < text.size() && text[at] != ' ') return kUnreadable;
    if (move < kLayerMoves) {
      position = position.after(move);
    } else {
      tips = kCoordinates.twist_move[tips][move - kLayerMoves];
    }
  }
  return pack(position, tips);
}

}  // namespace

Code read_text(std::string_view text) {
  const auto is_symbol = [](char symbol) { return static_cast<u8>(symbol - '!') <= '~' - '!'; };
  if (!is_sticker_count(text.size()) || !std::ranges::all_of(text, is_symbol)) {
    // So many bare letters could be stickers with spaces between them.
    const bool doubtful = text.size() >= 2 * kTiplessStickers - 1 && text.find('\'') == text.npos;
    return doubtful ? kUnreadable : read_moves(text);
  }
  Code code = 0;
  read_stickers(reinterpret_cast<const u8*>(text.data()), text.size(), 1, &code);
  return code;
}

}  // namespace prunekit::pyraminx
