// A random walk over squares that prefers those whose plaintext looks like English.
//
// It takes a move that costs `loss` more with the chance exp(-loss / temperature). Most moves lose
// far too much and would do so again, so a move rests for longer the more it lost, which halves
// the steps to an answer. Eight walkers step together: their table reads overlap, and no branch
// depends on any one of them.
#pragma once

#include "base/random.hpp"
#include "playfair/allowances.hpp"
#include "playfair/scorer.hpp"

namespace prunekit::playfair {
inline namespace PRUNEKIT_ISA {

class Walk {
 public:
  static constexpr size_t kWalkers = 8;

  // The walkers set out from `start`, or from random squares if that is null.
  Walk(const Scorer& scorer, double temperature, const Square* start, Random random)
      : scorer_(scorer), random_(random), allowances_(allowances_at(temperature)) {
    for (size_t i = 0; i < rests_.size(); ++i) {
      const double excess = static_cast<double>(i * kLossStep) / temperature - kRestlessLoss;
      rests_[i] = static_cast<u8>(std::clamp(excess, 0.0, kLongestRest));
    }
    list_choices();
    for (Walker& walker : walkers_) {
      Square square;
      for (u8 cell = 0; cell < kLetters; ++cell) square.cells[cell] = cell;
      random_.shuffle(square.cells.data(), kLetters);
      walker.key = Key(start != nullptr ? *start : square);
    }
  }

  // Takes `steps` in all. Returns the square on the way with the least sharp cost.
  Key advance(size_t steps) {
    Cost least_blurred = kHuge;
    Cost least_sharp = kHuge;
    Key best = walkers_[0].key;
    for (size_t step = 0; step < steps; step += kWalkers) {
      for (Walker& walker : walkers_) choose_move(walker);
      for (Walker& walker : walkers_) Scorer::rearrange(walker.key, walker.move, walker.trial);
      for (Walker& walker : walkers_) scorer_.decrypt(walker.trial);
      for (Walker& walker : walkers_) scorer_.join_pairs(walker.trial);
      for (u32 movers = decide(); movers != 0;) {
        Walker& walker = walkers_[pop_lowest(movers)];
        walker.key.apply(walker.move);
        walker.cost = walker.trial_cost;
        walker.rests[walker.choice] = kRestAfterUse;
        if (walker.cost > least_blurred + kWorthRescoring) continue;
        least_blurred = std::min(least_blurred, walker.cost);
        const Cost sharp = scorer_.sharp_cost(walker.trial);
        if (sharp >= least_sharp) continue;
        least_sharp = sharp;
        best = walker.key;
      }
    }
    return best;
  }

 private:
  static constexpr Cost kHuge = 1 << 24;
  static constexpr Cost kWorthRescoring = 5 * kNat;
  // Rests are counted in rounds through the choices, and losses in temperatures.
  static constexpr double kRestlessLoss = 3;
  static constexpr double kLongestRest = 30;
  static constexpr u8 kRestAfterUse = 3;  // or harmless moves would be made and unmade all the time
  static constexpr size_t kLossStep = 4;
  static constexpr size_t kChoiceRoom = round_up(kWalkMoves, 64);

  // A swap is known by its letters, since its loss goes with them as they move about. Other moves
  // have equal letters, whose swap_of_cells is 0.
  struct Choice {
    u8 letter;
    u8 other_letter;
    u16 move;
  };

  struct Walker {
    Key key;
    Trial trial;
    std::array<u8, kChoiceRoom> rests{};
    std::array<u16, kChoiceRoom> due;
    u32 due_count = 0;
    u32 choice = 0;
    u32 move = 0;
    Cost cost = kHuge;
    Cost trial_cost = 0;
  };

  void list_choices() {
    size_t count = 0;
    for (u8 letter = 0; letter < kLetters; ++letter) {
      for (u8 other = 0; other < letter; ++other) choices_[count++] = {letter, other, 0};
    }
    for (u16 move = kSwaps; move < kWalkMoves; ++move) choices_[move] = {0, 0, move};
    random_.shuffle(choices_.data(), kWalkMoves);
  }

  static void start_round(Walker& walker) {
    u32 count = 0;
    for (size_t first = 0; first < kWalkMoves; first += 64) {
      u64 rested = 0;
      for (size_t lane = 0; lane < 64; lane += kLanes) {
        const auto rests = simd::load<Lanes>(&walker.rests[first + lane]);
        const Lanes over = simd::as_bytes(rests == 0);
        simd::store(&walker.rests[first + lane], rests - 1 - over);
        rested |= u64{simd::sign_bits(over)} << lane;
      }
      if (first + 64 > kWalkMoves) rested &= (u64{1} << kWalkMoves % 64) - 1;
      while (rested != 0) walker.due[count++] = first + pop_lowest(rested);
    }
    walker.due_count = count;
  }

  void choose_move(Walker& walker) const {
    while (walker.due_count == 0) start_round(walker);
    walker.choice = walker.due[--walker.due_count];
    const Choice choice = choices_[walker.choice];
    const Cells& cell_of = walker.key.cell_of;
    walker.move =
        choice.move + kMoves.swap_of_cells[cell_of[choice.letter]][cell_of[choice.other_letter]];
  }

  // Returns a bit for each walker that makes its move.
  u32 decide() {
    u64 dice = random_.next();  // a byte each
    u32 movers = 0;
    for (size_t i = 0; i < kWalkers; ++i, dice >>= 8) {
      Walker& walker = walkers_[i];
      walker.trial_cost = scorer_.blurred_cost(walker.trial);
      const Cost loss = walker.trial_cost - walker.cost;
      movers |= u32{loss <= allowances_[dice & 0xff]} << i;
      // The loss, or 0 for a gain: -5 >> 31 is all ones. Compilers make branches of std::clamp.
      const u32 harm = loss & ~(loss >> 31);
      walker.rests[walker.choice] = rests_[std::min<u32>(harm / kLossStep, 255)];
    }
    return movers;
  }

  const Scorer& scorer_;
  Random random_;
  Allowances allowances_;
  std::array<u8, 256> rests_;
  std::array<Choice, kWalkMoves> choices_;
  std::array<Walker, kWalkers> walkers_;
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::playfair
