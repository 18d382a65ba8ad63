// Scoring, walking and climbing on 6 x 6 squares, with the interface of those on 5 x 5 ones.
//
// Thirty-six cells do not fit a vector, so this is the plain method: one walker, and moves at
// random.
#pragma once

#include "base/random.hpp"
#include "playfair/allowances.hpp"
#include "playfair/climb.hpp"

namespace prunekit::playfair {
inline namespace PRUNEKIT_ISA {

// By new cell, the old one.
using SixMove = std::array<u8, kMaxSymbols>;

// Swaps of two cells; swaps, insertions and turns of rows and of columns; and three reflections.
inline constexpr auto kSixMoves = [] {
  std::array<SixMove, 36 * 35 / 2 + 2 * (15 + 20 + 30) + 3> moves{};
  size_t count = 0;
  const auto add = [&](const auto& source_of) {
    for (int cell = 0; cell < 36; ++cell) moves[count][cell] = static_cast<u8>(source_of(cell));
    ++count;
  };
  const auto add_for_lines = [&](const auto& line_from) {
    add([&](int cell) { return line_from(cell / 6) * 6 + cell % 6; });
    add([&](int cell) { return cell / 6 * 6 + line_from(cell % 6); });
  };
  for (int high = 0; high < 36; ++high) {
    for (int low = 0; low < high; ++low) {
      const auto swapped = [&](int at) { return at == low ? high : at == high ? low : at; };
      add(swapped);
      if (high >= 6) continue;
      add_for_lines(swapped);
      if (high == low + 1) continue;
      add_for_lines([&](int at) { return at == low ? high : at - (at > low && at <= high); });
      add_for_lines([&](int at) { return at == high ? low : at + (at >= low && at < high); });
    }
  }
  for (int line = 0; line < 6; ++line) {
    for (int turn = 1; turn < 6; ++turn) {
      add([&](int cell) { return cell / 6 == line ? line * 6 + (cell + turn) % 6 : cell; });
      add([&](int cell) { return cell % 6 == line ? (cell + 6 * turn) % 36 : cell; });
    }
  }
  add([](int cell) { return cell % 6 * 6 + cell / 6; });
  add([](int cell) { return 35 - (cell % 6 * 6 + cell / 6); });
  add([](int cell) { return 35 - cell; });
  return moves;
}();

struct SixKey {
  Square grid;

  const Square& square() const { return grid; }

  SixKey after(const SixMove& move) const {
    SixKey moved = *this;
    for (size_t cell = 0; cell < kMaxSymbols; ++cell)
      moved.grid.cells[cell] = grid.cells[move[cell]];
    return moved;
  }
};

class SixScorer {
 public:
  // Takes at least four letters.
  SixScorer(const Statistics& statistics, Text ciphertext)
      : statistics_(statistics), length_(std::min(ciphertext.size(), kRoom)) {
    std::array<u8, kRoom> padded{};
    std::copy_n(ciphertext.begin(), length_, padded.begin());
    for (size_t at = 0; at < length_; at += kLanes) {
      ciphertext_[at / kLanes] = Indices<6>(simd::load<Lanes>(&padded[at]));
    }
  }

  void pull_to(const Crib& crib, size_t start) { pull_ = {crib, start, length_}; }

  size_t length() const { return length_; }
  size_t probes_per_trial() const { return length_ / 2; }

  // By the blurred statistics. They know 25 letters, so J and the digits count as the rarest.
  Cost cost(const SixKey& key) const {
    std::array<u8, 48> places{};
    std::array<u8, 48> cells{};
    for (size_t cell = 0; cell < kMaxSymbols; ++cell) {
      cells[cell] = key.grid.cells[cell];
      places[cells[cell]] = kPlaces[cell];
    }
    std::array<u8, kRoom> letters;
    std::array<u16, kRoom / 2> pairs;
    const Lanes rarest = Lanes{} + u8{kLetters - 1};
    for (size_t at = 0; at < length_; at += kLanes) {
      const Lanes plain = decrypt_lanes(ciphertext_[at / kLanes], places.data(), cells.data());
      simd::store(&letters[at], plain);
      simd::store(&pairs[at / 2], simd::join_digits<kLetters>(plain < rarest ? plain : rarest));
    }
    Cost sum = pull_.cost(letters.data());
    for (size_t i = 1; i < length_ / 2; ++i) {
      sum += statistics_.blurred[pairs[i - 1] * kPairs + pairs[i]];
    }
    return sum;
  }

 private:
  static constexpr size_t kRoom = 384;
  static constexpr auto kPlaces = [] {
    std::array<u8, kMaxSymbols> places{};
    for (size_t cell = 0; cell < kMaxSymbols; ++cell) places[cell] = place_of(cell, 6);
    return places;
  }();

  const Statistics& statistics_;
  size_t length_;
  Pull<kRoom> pull_;
  Indices<6> ciphertext_[kRoom / kLanes];
};

class SixWalk {
 public:
  // Sets out from `start`, or from a random square if that is null.
  SixWalk(const SixScorer& scorer, double temperature, const Square* start, Random random)
      : scorer_(scorer), random_(random), allowances_(allowances_at(temperature)) {
    key_.grid.side = 6;
    for (u8 cell = 0; cell < kMaxSymbols; ++cell) key_.grid.cells[cell] = cell;
    random_.shuffle(key_.grid.cells.data(), kMaxSymbols);
    if (start != nullptr) key_.grid = *start;
  }

  // Returns the cheapest square on the way.
  SixKey advance(size_t steps) {
    SixKey best = key_;
    Cost cost = scorer_.cost(key_);
    Cost least = cost;
    for (size_t step = 0; step < steps; ++step) {
      const SixKey next = key_.after(kSixMoves[random_.below(kSixMoves.size())]);
      const Cost next_cost = scorer_.cost(next);
      if (next_cost - cost > allowances_[random_.below(allowances_.size())]) continue;
      key_ = next;
      cost = next_cost;
      if (cost >= least) continue;
      least = cost;
      best = key_;
    }
    return best;
  }

 private:
  const SixScorer& scorer_;
  Random random_;
  Allowances allowances_;
  SixKey key_;
};

// Takes every move that lowers the cost, until there is none.
inline SixKey climb_by_letters(const SixScorer& scorer, SixKey key) {
  for (Cost cost = scorer.cost(key), before = cost + 1; cost < before;) {
    before = cost;
    for (const SixMove& move : kSixMoves) {
      const Cost next = scorer.cost(key.after(move));
      if (next >= cost) continue;
      key = key.after(move);
      cost = next;
    }
  }
  return key;
}

// Takes every move that makes the reading cheaper. Of the rules, only the slack applies.
inline Reading climb_by_words(const SixScorer& scorer, const Judge& judge, ClimbRules rules,
                              Reading reading, Stop stop) {
  for (Cost before = reading.text_cost + 1; reading.text_cost < before;) {
    before = reading.text_cost;
    // Blurred costs differ less than the sharp ones that the slack is meant for.
    const Cost limit = scorer.cost({reading.square}) + rules.slack / 4;
    for (const SixMove& move : kSixMoves) {
      const SixKey next = SixKey{reading.square}.after(move);
      if (scorer.cost(next) > limit) continue;
      if (stop()) return reading;
      const Cost cost = judge(next.grid);
      if (cost < reading.text_cost) reading = {next.grid, cost};
    }
  }
  return reading;
}

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::playfair
