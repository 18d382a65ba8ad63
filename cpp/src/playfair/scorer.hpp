// Scores the neighbours of a 5 x 5 square by letter statistics.
#pragma once

#include "playfair/pull.hpp"
#include "playfair/statistics.hpp"
#include "playfair/vector_cipher.hpp"

namespace prunekit::playfair {
inline namespace PRUNEKIT_ISA {

// More letters would make each step slower, and the search no shorter.
inline constexpr size_t kScoredLetters = 256;

// result[i] = table[indices[i]]
inline void compose(const Cells& table, const Cells& indices, Cells& result) {
  Lanes parts[sizeof(Cells) / kLanes];
  for (size_t i = 0; i < std::size(parts); ++i) {
    parts[i] = Indices<5>(simd::load<Lanes>(&indices[i * kLanes])).into(table.data());
  }
  for (size_t i = 0; i < std::size(parts); ++i) simd::store(&result[i * kLanes], parts[i]);
}

// A square with its inverse.
struct alignas(kCacheLine) Key {
  Cells letter_in{};
  Cells cell_of{};

  Key() = default;
  explicit Key(const Square& square) {
    for (u8 cell = 0; cell < kLetters; ++cell) {
      letter_in[cell] = square.cells[cell];
      cell_of[square.cells[cell]] = cell;
    }
  }

  Square square() const {
    Square result;
    std::copy_n(letter_in.begin(), kLetters, result.cells.begin());
    return result;
  }

  void apply(size_t move) {
    compose(letter_in, kMoves.all[move].source, letter_in);
    compose(kMoves.new_cell[move], cell_of, cell_of);
  }
};

// A neighbour on its way to a score. Each stage reads what the last one stored in other widths, so
// it pays to take several trials through one stage before the next.
struct alignas(kCacheLine) Trial {
  Cells letter_in;
  Cells places;
  std::array<u8, kScoredLetters> letters;
  std::array<u16, kScoredLetters / 2 + 16> pairs{};
  // Of each vector of pairs p0 p1 p2 ...:  p0p1 p2p3 ...  and then  p1p2 p3p4 ...
  std::array<u32, kScoredLetters / 2> quads;
};

class Scorer {
 public:
  // Takes at least four letters.
  Scorer(const Statistics& statistics, Text ciphertext)
      : statistics_(statistics),
        length_(std::min(ciphertext.size(), kScoredLetters)),
        vectors_(round_up(length_, 32) / kLanes) {
    std::array<u8, kScoredLetters> padded{};
    std::copy_n(ciphertext.begin(), length_, padded.begin());
    for (size_t v = 0; v < vectors_; ++v) {
      ciphertext_[v] = Indices<5>(simd::load<Lanes>(&padded[v * kLanes]));
      for (size_t lane = 0; lane < kLanes / 4; ++lane) {
        const size_t end = v * kLanes + 4 * lane + 4;
        in_text_[2 * v][lane] = end <= length_ ? ~0u : 0;
        in_text_[2 * v + 1][lane] = end + 2 <= length_ ? ~0u : 0;
      }
    }
  }

  void pull_to(const Crib& crib, size_t start) { pull_ = {crib, start, length_}; }

  size_t length() const { return length_; }
  size_t probes_per_trial() const { return vectors_ * kLanes / 2; }

  static void rearrange(const Key& key, size_t move, Trial& trial) {
    compose(key.letter_in, kMoves.all[move].source, trial.letter_in);
    compose(kMoves.all[move].new_place, key.cell_of, trial.places);
  }

  void decrypt(Trial& trial) const {
    for (size_t v = 0, count = vectors_; v < count; ++v) {
      const Lanes letters =
          decrypt_lanes(ciphertext_[v], trial.places.data(), trial.letter_in.data());
      simd::store(&trial.letters[v * kLanes], letters);
      simd::store(&trial.pairs[v * kLanes / 2], simd::join_digits<kLetters>(letters));
    }
  }

  // Quads past the end become 0, which adds the same to every cost.
  void join_pairs(Trial& trial) const {
    for (size_t v = 0, count = vectors_; v < count; ++v) {
      for (size_t odd = 0; odd < 2; ++odd) {
        const auto pairs = simd::load<simd::Wide<u16>>(&trial.pairs[v * kLanes / 2 + odd]);
        simd::store(&trial.quads[(2 * v + odd) * kLanes / 4],
                    simd::join_digits<kPairs>(pairs) & in_text_[2 * v + odd]);
      }
    }
  }

  // After join_pairs.
  Cost blurred_cost(const Trial& trial) const {
    const u8* costs = statistics_.blurred.data();
    Cost sum = pull_.cost(trial.letters.data());
    for (size_t first = 0; first < probes_per_trial(); first += 16) {
#pragma GCC unroll 8
      for (size_t i = 0; i < 16; i += 2) {
        // Loads are the bottleneck, so one fetches two indices.
        const auto two = simd::load<u64>(&trial.quads[first + i]);
        sum += costs[static_cast<u32>(two)] + costs[two >> 32];
      }
    }
    return sum;
  }

  // After decrypt.
  Cost sharp_cost(const Trial& trial) const {
    const u8* costs = statistics_.sharp.data();
    size_t quad = trial.pairs[0] * kPairs + trial.pairs[1];
    Cost sum = statistics_.opening[quad / kLetters] + costs[quad];
    sum += kSharpPull * pull_.cost(trial.letters.data());
    for (size_t i = 2; i < length_ / 2; ++i) {
      const size_t before = trial.pairs[i - 1];
      sum += costs[trial.letters[2 * i - 3] * kTriples + before * kLetters + trial.letters[2 * i]];
      sum += costs[before * kPairs + trial.pairs[i]];
    }
    return sum;
  }

  Cost sharp_cost(const Key& key, size_t move, Trial& trial) const {
    rearrange(key, move, trial);
    decrypt(trial);
    return sharp_cost(trial);
  }

  Cost sharp_cost(const Key& key, Trial& trial) const {
    Key swapped = key;
    swapped.apply(0);  // which the trial undoes
    return sharp_cost(swapped, 0, trial);
  }

 private:
  // Sharp costs differ more than blurred ones.
  static constexpr Cost kSharpPull = 4;

  const Statistics& statistics_;
  size_t length_;
  size_t vectors_;
  Pull<kScoredLetters> pull_;
  Indices<5> ciphertext_[kScoredLetters / kLanes];
  simd::Wide<u32> in_text_[2 * kScoredLetters / kLanes];
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::playfair
