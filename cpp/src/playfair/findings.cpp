#include "playfair/findings.hpp"

#include <utility>

namespace prunekit::playfair {
namespace {

// Prose costs about 2 nats a letter. A reading that costs much more beats noise, if it is long, and
// may still be half wrong.
constexpr double kHalfWrongPerLetter = 2.4 * kNat;
constexpr double kHalfWrongAllowance = 14 * kNat;

// A short message leaves much of its square free, so beside a crib its other letters can be bent
// into words in many more ways than a search meets. A long crib beats noise by itself, and so hides
// that for longer. The odds against such a reading are raised. The numbers are fitted to trials.
bool leaves_square_free(size_t letters, const Crib& crib) {
  return !crib.starts.empty() && letters < (crib.worth > 20 * kNat ? 48U : 32U);
}
constexpr double kDoubtOfAFreeSquare = 150;

// The cost of a ciphertext without any square. Repeated pairs make it cheaper, as they make every
// wrong reading cheaper, so the pairs are drawn from urns that return a copy with each.
Cost noise_cost(Text ciphertext, size_t symbols) {
  const auto kinds = static_cast<double>(symbols * (symbols - 1));
  double least = static_cast<double>(ciphertext.size()) / 2 * std::log(kinds);
  for (const double stock : {0.35, 0.02}) {
    std::array<u16, kMaxSymbols * kMaxSymbols> seen{};
    double in_urn = kinds * stock;
    double nats = 0;
    for (size_t i = 0; i < ciphertext.size(); i += 2) {
      nats += std::log(in_urn++ / (stock + seen[ciphertext[i] * symbols + ciphertext[i + 1]]++));
    }
    least = std::min(least, nats);
  }
  return static_cast<Cost>(least * kNat);
}

}  // namespace

Findings::Findings(Text ciphertext, size_t symbols)
    : symbols_(symbols),
      length_(std::min(ciphertext.size(), kJudgedLetters)),
      noise_cost_(noise_cost(ciphertext.first(length_), symbols)) {
  std::copy_n(ciphertext.begin(), length_, ciphertext_.begin());
}

size_t Findings::differences(const Reading& one, const Reading& other) const {
  std::array<u8, kJudgedLetters> first;
  std::array<u8, kJudgedLetters> second;
  transform(one.square, Direction::decrypt, ciphertext(), first.data());
  transform(other.square, Direction::decrypt, ciphertext(), second.data());
  size_t count = 0;
  for (size_t i = 0; i < length_; ++i) count += first[i] != second[i] ? 1 : 0;
  return count;
}

void Findings::expect(const Crib& crib, const Lexicon& lexicon, JudgeScratch& scratch) {
  crib_ = crib;
  const Judge judge(lexicon, ciphertext(), scratch, crib);
  const auto earlier = readings_;
  for (Reading reading : std::span(earlier).first(std::exchange(count_, 0))) {
    reading.text_cost = judge(reading.square);
    add(reading);
  }
}

bool Findings::add(const Reading& reading) {
  size_t place = count_;
  for (size_t i = 0; i < count_ && place == count_; ++i) {
    const Reading& known = readings_[i];
    const bool by_keywords = known.keyword_square != kNoWord && reading.keyword_square != kNoWord;
    const bool same =
        by_keywords ? known.keyword_square == reading.keyword_square
                    : known.text_cost == reading.text_cost && differences(known, reading) == 0;
    if (same) place = i;
  }
  if (place == kCapacity) --place;
  if (place == count_) {
    ++count_;
  } else if (readings_[place].cost() <= reading.cost()) {
    return false;
  }
  for (; place > 0 && reading.cost() < readings_[place - 1].cost(); --place) {
    readings_[place] = readings_[place - 1];
  }
  readings_[place] = reading;
  return place == 0;
}

double Findings::confidence(size_t rank) const {
  const Reading& best = readings_[0];
  const auto weight = [&](double cost) {
    return std::exp(std::min((best.cost() - cost) / kNat, 700.0));
  };
  double all = weight(noise_cost_) + weight(kHalfWrongPerLetter * static_cast<double>(length_) +
                                            kHalfWrongAllowance + best.square_cost - crib_.worth);
  double agreeing = 0;
  for (const Reading& other : readings()) {
    const double share = weight(other.cost());
    all += share;
    if (share > 1e-9 && 10 * differences(readings_[rank], other) <= length_) agreeing += share;
  }
  const bool is_free = best.keyword_square == kNoWord && leaves_square_free(length_, crib_);
  return agreeing / (is_free ? agreeing + (all - agreeing) * kDoubtOfAFreeSquare : all);
}

}  // namespace prunekit::playfair
