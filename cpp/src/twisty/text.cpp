#include "twisty/text.hpp"

#include <algorithm>

namespace prunekit::twisty {
namespace {

// The last word that is not above this one. It has no branch that depends on the words.
size_t place_of(std::span<const u64> words, u64 word) {
  size_t first = 0;
  for (size_t count = words.size(); count > 1; count -= count / 2) {
    first += words[first + count / 2] <= word ? count / 2 : 0;
  }
  return first;
}

}  // namespace

bool read_scramble(const Vocabulary& vocabulary, std::string_view text, Colour* state,
                   Colour* spare) {
  const size_t stickers = vocabulary.solved.size();
  const Colour* now = vocabulary.solved.data();
  size_t words = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const size_t start = at;
    u64 word = 0;
    for (; at < text.size() && text[at] != ' '; ++at) word = word << 8 | static_cast<u8>(text[at]);
    if (at == start) continue;
    if (at - start > sizeof word || text[start] == 0 || vocabulary.words.empty()) return false;
    const size_t place = place_of(vocabulary.words, word);
    if (vocabulary.words[place] != word) return false;
    Colour* next = now == state ? spare : state;
    permute(now, &vocabulary.turns[place * stickers], stickers, next);
    now = next;
    ++words;
  }
  if (now != state) std::copy_n(now, stickers, state);
  return words != stickers;
}

}  // namespace prunekit::twisty
