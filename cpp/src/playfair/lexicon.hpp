// The words that a plaintext is made of, and the likeliest way to split one into them.
#pragma once

#include "playfair/statistics.hpp"

namespace prunekit::playfair {

// One way to read a plaintext up to some position, by its last word.
struct Ending {
  Spelling spelling;
  Cost cost;
  u32 word;   // or kNoWord, for a letter of a word that is not listed
  u32 start;  // where that word or letter begins
  u32 rank;   // which of the endings at `start` it follows
};

// The cheapest few, best first. The last is kept for the reading that ends in an unlisted letter.
using Endings = std::array<Ending, 4>;

class Lexicon {
 public:
  static size_t memory_size(const Words& words);

  // Keeps `memory`, which must be zeroed, and `word_pairs`, which may be null; but not the words.
  Lexicon(const Words& words, Fillers fillers, const WordPairs* word_pairs, u8* memory);

  // The cost of the likeliest split. A filler is dropped or read as a letter, as suits the words.
  // `endings` needs room for one more than the text has symbols.
  Cost cost(Text text, Endings* endings) const;

  // After `cost`, calls `visit(word, start, end)` for each piece of the split, last first.
  static void trace(size_t length, const Endings* endings, const auto& visit) {
    for (size_t end = length, rank = cheapest(endings[length]); end > 0;) {
      const Ending& ending = endings[end][rank];
      visit(ending.word, ending.start, end);
      end = ending.start;
      rank = ending.rank;
    }
  }

  // A much rougher cost: that of `second` after `first`, at index first + 256 * second.
  const u8* neighbour_costs() const { return neighbour_costs_.data(); }
  double mean_neighbour_cost() const { return mean_neighbour_cost_; }

  // How far listed words, the last perhaps unfinished, go into a text of under 64 symbols.
  size_t reach(Text text) const;

 private:
  // A word or the beginning of one, in an open-addressed table by its spelling.
  struct Prefix {
    u32 tag;  // 0 in an empty slot
    u32 word : 23;
    u32 cost : 9;
  };
  class Splitter;

  static size_t slot_count(const Words& words) { return words.symbols.size() * 9 / 8 + 8; }
  static size_t cheapest(const Endings& endings) {
    return endings.back().cost < endings[0].cost ? endings.size() - 1 : 0;
  }
  Prefix& slot_of(Spelling spelling) const;
  void follow(Text text, size_t at, Spelling spelling, const auto& visit) const;
  void count_letters(const Words& words, double total);

  std::span<Prefix> prefixes_;
  Fillers fillers_;
  const WordPairs* word_pairs_;
  std::array<u8, kMaxSymbols> letter_costs_{};
  std::array<u8, kMaxSymbols * 256> neighbour_costs_{};
  double mean_neighbour_cost_ = 0;
};

}  // namespace prunekit::playfair
