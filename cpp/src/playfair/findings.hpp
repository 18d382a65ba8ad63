// Readings of one message: what each costs, and how far it can be trusted.
#pragma once

#include "playfair/crib.hpp"
#include "playfair/lexicon.hpp"

namespace prunekit::playfair {

// A square is judged by at most this much of a message.
inline constexpr size_t kJudgedLetters = 2048;
// The confidence from which a message counts as broken.
inline constexpr double kSure = 0.99;
// Of a square that nothing explains: there are 24! that differ in effect.
inline constexpr Cost kAnySquare = 877;
// The same with digits: 35!.
inline constexpr Cost kAnySixSquare = 1474;

struct Reading {
  Square square;
  Cost text_cost = 0;
  Cost square_cost = square.side == 5 ? kAnySquare : kAnySixSquare;
  u32 keyword_square = kNoWord;  // its number among the Keywords

  Cost cost() const { return text_cost + square_cost; }
};

struct JudgeScratch {
  std::array<u8, kJudgedLetters> plaintext;
  std::array<Endings, kJudgedLetters + 1> endings;
};

// Gives the cost of the words that a square turns a ciphertext into.
class Judge {
 public:
  Judge(const Lexicon& lexicon, Text ciphertext, JudgeScratch& scratch, const Crib& crib = {})
      : lexicon_(lexicon), ciphertext_(ciphertext), scratch_(scratch), crib_(crib) {}

  Cost operator()(const Square& square) const {
    const Text text = plaintext(square);
    const Cost known = crib_.start_in(text) != nullptr ? crib_.worth : 0;
    return lexicon_.cost(text, scratch_.endings.data()) - known;
  }

  const u32* crib_start(const Square& square) const { return crib_.start_in(plaintext(square)); }

 private:
  Text plaintext(const Square& square) const {
    transform(square, Direction::decrypt, ciphertext_, scratch_.plaintext.data());
    return {scratch_.plaintext.data(), ciphertext_.size()};
  }

  const Lexicon& lexicon_;
  Text ciphertext_;
  JudgeScratch& scratch_;
  Crib crib_;
};

// The cheapest readings so far, best first, all judged by one lexicon.
class Findings {
 public:
  // Takes an even number of symbols, at least two, each below `symbols`.
  Findings(Text ciphertext, size_t symbols);

  size_t symbols() const { return symbols_; }
  // As much as is judged.
  Text ciphertext() const { return {ciphertext_.data(), length_}; }
  std::span<const Reading> readings() const { return {readings_.data(), count_}; }

  const Crib& crib() const { return crib_; }
  // Keeps the crib's memory, and judges the readings so far again.
  void expect(const Crib& crib, const Lexicon& lexicon, JudgeScratch& scratch);

  // Returns whether it is the new best. A plaintext is kept once, unless keywords differ on it.
  bool add(const Reading& reading);

  // The chance that nine tenths of this reading's letters are right. It competes with the other
  // readings, with a ciphertext that is mere noise, and with a square that is only partly right.
  double confidence(size_t rank) const;
  bool sure() const { return count_ > 0 && confidence(0) >= kSure; }

 private:
  static constexpr size_t kCapacity = 12;

  size_t differences(const Reading& one, const Reading& other) const;

  std::array<u8, kJudgedLetters> ciphertext_{};
  size_t symbols_;
  size_t length_;
  Cost noise_cost_;
  Crib crib_;
  std::array<Reading, kCapacity> readings_{};
  size_t count_ = 0;
};

}  // namespace prunekit::playfair
