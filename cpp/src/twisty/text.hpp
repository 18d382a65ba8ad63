// Reads the scrambles that fill large files: known words, with spaces between them.
#pragma once

#include <string_view>

#include "twisty/model.hpp"

namespace prunekit::twisty {

struct Vocabulary {
  std::span<const u64> words;  // sorted; each is up to 8 characters, the last in the lowest byte
  std::span<const u16> turns;  // a row for each word
  std::span<const Colour> solved;
};

// Returns false for any other text, and for a word a sticker, which may be no scramble at all.
// `spare` is room for one more state.
bool read_scramble(const Vocabulary& vocabulary, std::string_view text, Colour* state,
                   Colour* spare);

}  // namespace prunekit::twisty
