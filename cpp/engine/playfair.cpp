#include "engine/playfair.hpp"

#include "engine/word_list.hpp"

namespace prunekit::engine {
namespace {

using namespace playfair;

constexpr Fillers kFillers{symbol_of('X'), symbol_of('Q')};
constexpr auto kAlphabet = [] {
  std::array<u8, kLetters> alphabet{};
  std::ranges::transform(std::string_view("ABCDEFGHIKLMNOPQRSTUVWXYZ"), alphabet.begin(),
                         symbol_of);
  return alphabet;
}();

struct BuildMemory {
  BuildMemory(const char* words, u8* scratch)
      : arena(scratch),
        corpus{read_words(words, arena), {}, {}, kFillers},
        counts(arena.take<u8>(statistics_scratch_size(corpus))) {}

  Arena arena;
  Corpus corpus;
  u8* counts;
};

struct CrackMemory {
  CrackMemory(const char* text, u8* scratch)
      : arena(scratch),
        annealing(arena.take<AnnealScratch>(1)),
        words(read_words(text, arena)),
        lexicon(arena.take<u8>(Lexicon::memory_size(words))),
        keywords(arena.take<u8>(Keywords::memory_size(words, kLetters))) {}

  Arena arena;
  AnnealScratch* annealing;  // first, where `sweep` and `anneal` look for it
  Words words;
  u8* lexicon;
  u8* keywords;
};

// Writes the symbols, and returns their number, or 0 unless the text is whole pairs of letters.
size_t read_ciphertext(const char* text, u8* symbols) {
  size_t length = 0;
  for (; *text != '\0'; ++text) {
    if (*text == ' ' || *text == '\n' || *text == '\r') continue;
    if (symbol_of(*text) == kNoSymbol) return 0;
    symbols[length++] = symbol_of(*text);
  }
  return length % 2 == 0 ? length : 0;
}

void write_letters(Text symbols, char* text) {
  *std::ranges::transform(symbols, text, [](u8 symbol) { return kLetterOf[symbol]; }).out = '\0';
}

AnnealScratch* scratch_of(const Call& call) {
  return reinterpret_cast<AnnealScratch*>(call.scratch);
}

constexpr Recipe kRecipe{
    "playfair", "Playfair: how likely letters and words are to follow each other in English", 1,
    &kPlayfair};

}  // namespace

constinit const Solver kPlayfair{
    .name = "playfair",
    // The scratch memory is about what the words of English need.
    .sizes = [](int, Isa, int) { return Sizes{sizeof(Statistics), 100'000'000}; },
};

constinit const Recipes kPlayfairRecipes{&kRecipe, 1};

Counters sweep(const Call& call, const Keywords& keywords, const Lexicon& lexicon,
               const Statistics& statistics, Findings& findings) {
  JudgeScratch& scratch = scratch_of(call)->judge;
  return dispatch(call.isa, [&]<Isa kIsa>() {
    return playfair::sweep<kIsa>(keywords, lexicon, statistics, findings, scratch);
  });
}

Counters anneal(const Call& call, const Annealing& annealing, Findings& findings) {
  return dispatch(call.isa, [&]<Isa kIsa>() {
    return playfair::anneal<kIsa>(annealing, findings, scratch_of(call), call.executor);
  });
}

std::optional<Sizes> playfair_sizes(const char* words) {
  const BuildMemory build(words, nullptr);
  const Words& list = build.corpus.words;
  if (list.size() == 0 || list.size() >= kNoWord || list.symbols.size() >= 1 << 30) {
    return std::nullopt;
  }
  return Sizes{sizeof(Statistics), build.arena.used(), CrackMemory(words, nullptr).arena.used()};
}

bool build_playfair(const Call& call, const char* words, u8* block) {
  const BuildMemory memory(words, call.scratch);
  return build_statistics(memory.corpus, *reinterpret_cast<Statistics*>(block), memory.counts,
                          call.executor);
}

Status crack(const Call& call, Table table, const char* words, const char* ciphertext, u64 seed,
             char* square, char* plaintext) {
  // The message may be of any length, so it is worked on where the answer will be.
  u8* symbols = reinterpret_cast<u8*>(plaintext);
  const Text message(symbols, read_ciphertext(ciphertext, symbols));
  if (message.empty()) {
    *plaintext = '\0';
    return Status::invalid;
  }
  const auto& statistics = *reinterpret_cast<const Statistics*>(table.block);
  const CrackMemory memory(words, call.scratch);
  const Lexicon lexicon(memory.words, kFillers, nullptr, memory.lexicon);
  Findings findings(message, kLetters);
  sweep(call, Keywords(memory.words, kAlphabet, memory.keywords), lexicon, statistics, findings);
  const bool anneals = !findings.sure() && message.size() >= kFewestToAnneal;
  if (anneals) anneal(call, {statistics, lexicon, seed, ~u64{0}}, findings);
  const Status unsure = anneals ? Status::stopped : Status::many_solutions;
  const Status status = findings.sure() ? Status::ok : unsure;

  const Square& best = findings.readings().front().square;
  for (size_t at = 0; at < message.size(); at += 2) {
    const std::array<u8, 2> pair{symbols[at], symbols[at + 1]};
    transform(best, Direction::decrypt, pair, symbols + at);
  }
  write_letters(message, plaintext);
  write_letters({best.cells.data(), kLetters}, square);
  return status;
}

}  // namespace prunekit::engine
