// The distinct squares that a word list gives, laid out for a sweep through all of them.
#pragma once

#include "playfair/words.hpp"

namespace prunekit::playfair {

class Keywords {
 public:
  static constexpr size_t kSlack = 4096;

  static size_t memory_size(const Words& words, size_t symbols);

  // Keeps `memory`, which must be zeroed, but not the words. Squares are numbered in the order of
  // their first keyword.
  Keywords(const Words& words, Text alphabet, u8* memory);

  size_t size() const { return size_; }
  size_t symbols() const { return symbols_; }

  // Each symbol's place_of(), and then each cell's symbol. There are kSlack bytes after the last.
  const u8* record(size_t number) const { return records_ + number * 2 * symbols_; }
  Square square(size_t number) const;

  // Calls `visit(word, fill)` for all that give this square or a cyclic shift of it, last first.
  void for_each_keyword(size_t number, const auto& visit) const {
    for (u32 link = last_link_[number]; link != 0; link = earlier_link_[link - 1]) {
      visit((link - 1) / 2, static_cast<Fill>((link - 1) % 2));
    }
  }

 private:
  u32 number_of(const Square& square, std::span<u32> slots);

  size_t symbols_;
  size_t size_ = 0;
  // A link is 2 * word + fill + 1, or 0 at the end of a chain.
  u32* last_link_;
  u32* earlier_link_;
  u8* records_;
};

}  // namespace prunekit::playfair
