#include "playfair/lexicon.hpp"

#include <numeric>

namespace prunekit::playfair {
namespace {

constexpr Cost kUnreached = 1 << 30;
constexpr Cost kMaxWordCost = 511;
// One word in fifty is not listed, and each of its letters is the last with a chance of 1 in 7.
constexpr Cost kUnlistedWord = 6 * kNat;
constexpr double kUnlistedGoesOn = 6.0 / 7;
constexpr size_t kUnlisted = Endings{}.size() - 1;

u32 tag_of(Spelling spelling) { return static_cast<u32>(spelling.hash >> 12) | 1; }

}  // namespace

size_t Lexicon::memory_size(const Words& words) { return slot_count(words) * sizeof(Prefix); }

Lexicon::Lexicon(const Words& words, Fillers fillers, const WordPairs* word_pairs, u8* memory)
    : prefixes_(reinterpret_cast<Prefix*>(memory), slot_count(words)),
      fillers_(fillers),
      word_pairs_(word_pairs) {
  const double total = std::accumulate(words.weights.begin(), words.weights.end(), 0.0);
  for (u32 word = 0; word < words.size(); ++word) {
    Spelling spelling;
    for (const u8 symbol : words[word]) {
      spelling = spelling.then(symbol);
      Prefix& prefix = slot_of(spelling);
      if (prefix.tag == 0) prefix = {tag_of(spelling), kNoWord, 0};
    }
    // Of words that are spelt alike here, such as IAMB and JAMB, the likelier one stays.
    Prefix& whole = slot_of(spelling);
    const auto cost = static_cast<u32>(cost_of(words.weights[word] / total, kMaxWordCost));
    if (whole.word == kNoWord || cost < whole.cost) whole = {whole.tag, word, cost};
  }
  count_letters(words, total);
}

Lexicon::Prefix& Lexicon::slot_of(Spelling spelling) const {
  size_t at = (spelling.hash >> 32) * prefixes_.size() >> 32;
  while (prefixes_[at].tag != 0 && prefixes_[at].tag != tag_of(spelling)) {
    if (++at == prefixes_.size()) at = 0;
  }
  return prefixes_[at];
}

void Lexicon::count_letters(const Words& words, double total) {
  using Row = std::array<double, kMaxSymbols>;
  std::array<Row, kMaxSymbols> neighbours{};
  Row firsts{};
  Row lasts{};
  for (size_t word = 0; word < words.size(); ++word) {
    const Text text = words[word];
    const double chance = words.weights[word] / total;
    firsts[text.front()] += chance;
    lasts[text.back()] += chance;
    for (size_t i = 1; i < text.size(); ++i) neighbours[text[i - 1]][text[i]] += chance;
  }
  for (u8 first = 0; first < kMaxSymbols; ++first) {
    for (size_t second = 0; second < kMaxSymbols; ++second) {
      neighbours[first][second] += lasts[first] * firsts[second];
    }
    const double split = neighbours[first][first] /= 2;
    neighbours[first][fillers_.after(first)] += split;
    neighbours[fillers_.after(first)][first] += split;
  }
  constexpr double kUnseen = 1e-4;
  Row letters{};
  for (size_t first = 0; first < kMaxSymbols; ++first) {
    for (const double count : neighbours[first]) letters[first] += count + kUnseen;
  }
  const double all = std::accumulate(letters.begin(), letters.end(), 0.0);
  for (size_t first = 0; first < kMaxSymbols; ++first) {
    letter_costs_[first] = cost_of(kUnlistedGoesOn * letters[first] / all);
    for (size_t second = 0; second < kMaxSymbols; ++second) {
      const double count = neighbours[first][second] + kUnseen;
      neighbour_costs_[first + 256 * second] = cost_of(count / letters[first]);
      mean_neighbour_cost_ += count / all * neighbour_costs_[first + 256 * second];
    }
  }
}

// Calls `visit(spelling, prefix, end)` for each prefix that the text spells from `at` on.
void Lexicon::follow(Text text, size_t at, Spelling spelling, const auto& visit) const {
  while (at < text.size()) {
    spelling = spelling.then(text[at++]);
    const Prefix prefix = slot_of(spelling);
    if (prefix.tag == 0) return;
    visit(spelling, prefix, at);
    if (fillers_.may_be_at(text, at)) {
      visit(spelling, prefix, at + 1);
      follow(text, at + 1, spelling, visit);
    }
  }
}

size_t Lexicon::reach(Text text) const {
  size_t furthest = 0;
  for (u64 starts = 1; starts != 0;) {
    follow(text, pop_lowest(starts), Spelling{}, [&](Spelling, Prefix prefix, size_t end) {
      furthest = std::max(furthest, end);
      starts |= u64{prefix.word != kNoWord} << end;
    });
  }
  return furthest;
}

// Goes through the text once, and extends the endings at each position by every word that starts
// there.
class Lexicon::Splitter {
 public:
  Splitter(const Lexicon& lexicon, Text text, Endings* endings)
      : lexicon_(lexicon), text_(text), endings_(endings) {}

  Cost run() {
    for (size_t i = 0; i <= text_.size(); ++i) {
      for (Ending& ending : endings_[i]) ending.cost = kUnreached;
    }
    endings_[0][0] = {Spelling{}, 0, kNoWord, 0, 0};
    for (start_ = 0; start_ < text_.size(); ++start_) {
      const Endings& before = endings_[start_];
      if (before[cheapest(before)].cost == kUnreached) continue;
      choose_lead();
      add_unlisted_letter();
      lexicon_.follow(text_, start_, Spelling{}, [&](Spelling spelling, Prefix prefix, size_t end) {
        if (prefix.word != kNoWord) add_word(spelling, prefix, end);
      });
    }
    const Endings& last = endings_[text_.size()];
    return last[cheapest(last)].cost;
  }

 private:
  Cost pair_cost(u32 rank, Spelling second) const {
    const Ending& first = endings_[start_][rank];
    if (lexicon_.word_pairs_ == nullptr || first.word == kNoWord) return WordPairs::kAbsent;
    return lexicon_.word_pairs_->find(first.spelling, second);
  }

  // Finds the best ending for a word that forms no listed pair to follow.
  void choose_lead() {
    const Endings& before = endings_[start_];
    lead_rank_ = kUnlisted;
    lead_cost_ = before[kUnlisted].cost;
    for (u32 rank = 0; rank < kUnlisted && before[rank].cost < lead_cost_; ++rank) {
      const Cost cost =
          before[rank].cost + std::max<Cost>(pair_cost(rank, WordPairs::kAnyOther), 0);
      if (cost >= lead_cost_) continue;
      lead_cost_ = cost;
      lead_rank_ = rank;
    }
  }

  void add_unlisted_letter() {
    const Cost going_on = endings_[start_][kUnlisted].cost;
    const bool opens = lead_cost_ + kUnlistedWord < going_on;
    const Cost cost =
        (opens ? lead_cost_ + kUnlistedWord : going_on) + lexicon_.letter_costs_[text_[start_]];
    Ending& ending =
        endings_[start_ + (lexicon_.fillers_.may_be_at(text_, start_ + 1) ? 2 : 1)][kUnlisted];
    if (cost >= ending.cost) return;
    ending = {Spelling{}, cost, kNoWord, start_, opens ? lead_rank_ : u32{kUnlisted}};
  }

  void add_word(Spelling spelling, Prefix prefix, size_t end) {
    Ending ending{spelling, lead_cost_ + static_cast<Cost>(prefix.cost), prefix.word, start_,
                  lead_rank_};
    const Endings& before = endings_[start_];
    for (u32 rank = 0; rank < kUnlisted && before[rank].cost < ending.cost; ++rank) {
      const Cost paired = pair_cost(rank, spelling);
      if (paired == WordPairs::kAbsent || before[rank].cost + paired >= ending.cost) continue;
      ending.cost = before[rank].cost + paired;
      ending.rank = rank;
    }
    for (size_t rank = 0; rank < kUnlisted; ++rank) {
      if (ending.cost < endings_[end][rank].cost) std::swap(ending, endings_[end][rank]);
    }
  }

  const Lexicon& lexicon_;
  Text text_;
  Endings* endings_;
  u32 start_ = 0;
  u32 lead_rank_ = 0;
  Cost lead_cost_ = 0;
};

Cost Lexicon::cost(Text text, Endings* endings) const {
  return Splitter(*this, text, endings).run();
}

}  // namespace prunekit::playfair
