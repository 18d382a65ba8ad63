#include <memory>
#include <string_view>
#include <tuple>

#include "engine/playfair.hpp"
#include "host/pages.hpp"
#include "support.hpp"

namespace prunekit::bindings {
namespace for_playfair {

using namespace playfair;
using FillerPair = std::pair<u8, u8>;

template <typename T>
std::span<const T> span_of(const Array<T>& array) {
  return {array.data(), static_cast<size_t>(array.size())};
}

Text text_of(const py::bytes& bytes, size_t symbols) {
  const std::string_view view = bytes;
  const Text text(reinterpret_cast<const u8*>(view.data()), view.size());
  require(std::ranges::all_of(text, [&](u8 symbol) { return symbol < symbols; }),
          "symbols of the alphabet");
  return text;
}

Text pairs_of(const py::bytes& bytes, size_t symbols) {
  const Text text = text_of(bytes, symbols);
  require(!text.empty() && text.size() % 2 == 0 && text.size() <= 1 << 22, "whole pairs");
  return text;
}

Text alphabet_of(const py::bytes& bytes) {
  const Text text = text_of(bytes, py::len(bytes));
  require(text.size() == kLetters || text.size() == kMaxSymbols, "25 or 36 symbols");
  u64 seen = 0;
  for (const u8 symbol : text) seen |= u64{1} << symbol;
  require(seen + 1 == u64{1} << text.size(), "each symbol once");
  return text;
}

Fillers fillers_of(FillerPair fillers, size_t symbols) {
  require(fillers.first < symbols && fillers.second < symbols, "fillers of the alphabet");
  return {fillers.first, fillers.second};
}

Words words_of(const py::bytes& text, const Array<u32>& ends, const Array<double>& weights,
               size_t symbols) {
  const Words words{text_of(text, symbols), span_of(ends), span_of(weights)};
  require(words.size() > 0 && words.size() < kNoWord, "from 1 to 8 million words");
  require(words.ends.front() > 0 && words.ends.back() == words.symbols.size() &&
              words.symbols.size() < 1 << 30 &&
              std::ranges::adjacent_find(words.ends, std::greater_equal()) == words.ends.end(),
          "the rising ends of the words");
  require(words.weights.size() == words.size() &&
              std::ranges::all_of(words.weights, [](double x) { return x > 1e-99 && x < 1e99; }),
          "a positive weight for each word");
  return words;
}

const Statistics& statistics_of(const py::array& table) {
  return *reinterpret_cast<const Statistics*>(table_memory(table, sizeof(Statistics)));
}

py::bytes square_of(const py::bytes& keyword, const py::bytes& alphabet, bool by_columns) {
  const Text symbols = alphabet_of(alphabet);
  const Square square = keyword_square(text_of(keyword, symbols.size()), symbols,
                                       by_columns ? Fill::columns : Fill::rows);
  return as_bytes({square.cells.data(), square.size()});
}

py::bytes transformed(const py::bytes& text, const py::bytes& cells, bool decrypt) {
  const Square square = keyword_square({}, alphabet_of(cells), Fill::rows);
  const Text pairs = pairs_of(text, square.size());
  std::vector<u8> result(pairs.size());
  transform(square, decrypt ? Direction::decrypt : Direction::encrypt, pairs, result.data());
  return as_bytes(result);
}

void build(py::array table, const py::bytes& text, const Array<u32>& ends,
           const Array<double>& weights, const Array<u32>& pairs, const Array<double>& chances,
           FillerPair fillers, const py::object& progress) {
  u8* memory = writable_table_memory(table, sizeof(Statistics));
  const Corpus corpus{
      words_of(text, ends, weights, kLetters),
      {reinterpret_cast<const std::array<u32, 2>*>(pairs.data()), row_count(pairs, 2)},
      span_of(chances),
      fillers_of(fillers, kLetters)};
  require(corpus.words.size() + corpus.pairs.size() <= WordPairs::kCapacity, "fewer word pairs");
  require(std::ranges::all_of(span_of(pairs), [&](u32 x) { return x < corpus.words.size(); }) &&
              std::ranges::is_sorted(corpus.pairs),
          "sorted pairs of word numbers");
  require(corpus.chances.size() == corpus.pairs.size() &&
              std::ranges::all_of(corpus.chances, [](double x) { return x > 1e-9 && x < 1e3; }),
          "a chance for each pair");
  const host::Pages scratch(statistics_scratch_size(corpus), true);
  std::fill_n(memory, sizeof(Statistics), 0);
  run_once(engine::one_call(), 1, progress, [&](const Call& call) {
    build_statistics(corpus, *reinterpret_cast<Statistics*>(memory), scratch.data(), call.executor);
  });
}

struct OwnedLexicon {
  OwnedLexicon(const Words& words, Fillers fillers, py::array statistics_table, bool word_pairs)
      : table(std::move(statistics_table)),
        statistics(statistics_of(table)),
        memory(Lexicon::memory_size(words), true),
        lexicon(words, fillers, word_pairs ? &statistics.word_pairs : nullptr, memory.data()) {}

  py::array table;
  const Statistics& statistics;
  host::Pages memory;
  Lexicon lexicon;
};

struct OwnedKeywords {
  OwnedKeywords(const Words& words, Text alphabet)
      : memory(Keywords::memory_size(words, alphabet.size()), true),
        keywords(words, alphabet, memory.data()) {}

  host::Pages memory;
  Keywords keywords;
};

// Pieces as word number or -1, start and end.
std::vector<std::tuple<int, size_t, size_t>> split(const OwnedLexicon& self,
                                                   const py::bytes& plaintext) {
  const Text text = text_of(plaintext, kMaxSymbols);
  require(text.size() <= 1 << 22, "a shorter text");
  std::vector<Endings> endings(text.size() + 1);
  self.lexicon.cost(text, endings.data());
  std::vector<std::tuple<int, size_t, size_t>> pieces;
  Lexicon::trace(text.size(), endings.data(), [&](u32 word, size_t start, size_t end) {
    pieces.emplace_back(word == kNoWord ? -1 : static_cast<int>(word), start, end);
  });
  return {pieces.rbegin(), pieces.rend()};
}

double nats_of(const OwnedLexicon& self, const py::bytes& plaintext) {
  const Text text = text_of(plaintext, kMaxSymbols);
  require(text.size() <= kJudgedLetters, "a shorter text");
  std::vector<Endings> endings(text.size() + 1);
  return self.lexicon.cost(text, endings.data()) / double{kNat};
}

// Pairs of a word number and whether the square is read off by columns.
std::vector<std::pair<u32, bool>> keywords_of(const OwnedKeywords& self, size_t square) {
  require(square < self.keywords.size(), "the number of a square");
  std::vector<std::pair<u32, bool>> found;
  self.keywords.for_each_keyword(
      square, [&](u32 word, Fill fill) { found.emplace_back(word, fill == Fill::columns); });
  return {found.rbegin(), found.rend()};
}

struct OwnedCrib {
  std::array<std::vector<u8>, 2> forms;
  std::vector<u32> starts;
};

// The findings for one message, with the lexicon that judges them.
struct Search {
  std::shared_ptr<const OwnedLexicon> owner;
  size_t symbols;
  Findings findings;
  Counters counters;
  std::shared_ptr<const OwnedCrib> crib;
};

Search swept(const py::bytes& ciphertext, const OwnedKeywords& keywords,
             const std::shared_ptr<OwnedLexicon>& owner) {
  const size_t symbols = keywords.keywords.symbols();
  Search search{owner, symbols, Findings(pairs_of(ciphertext, symbols), symbols), {}, {}};
  run_once(engine::one_call(sizeof(AnnealScratch)), 1, py::none(), [&](const Call& call) {
    search.counters =
        engine::sweep(call, keywords.keywords, owner->lexicon, owner->statistics, search.findings);
  });
  return search;
}

Search with_square(Search search, const py::bytes& cells) {
  const Square square = keyword_square({}, alphabet_of(cells), Fill::rows);
  require(square.size() == search.symbols, "a square of the message's alphabet");
  const auto scratch = std::make_unique<JudgeScratch>();
  const Judge judge(search.owner->lexicon, search.findings.ciphertext(), *scratch,
                    search.findings.crib());
  search.findings.add({square, judge(square)});
  return search;
}

Search with_crib(Search search, const py::bytes& even, const py::bytes& odd,
                 const Array<u32>& starts, double nats) {
  const auto copy = [](auto items) { return std::vector(items.begin(), items.end()); };
  search.crib = std::make_shared<OwnedCrib>(
      OwnedCrib{{copy(text_of(even, search.symbols)), copy(text_of(odd, search.symbols))},
                copy(span_of(starts))});
  require(nats >= 0 && nats < 1e6, "a crib's worth");
  const auto& [forms, places] = *search.crib;
  const Crib crib{{forms[0], forms[1]}, places, static_cast<Cost>(nats * kNat)};
  for (const size_t start : places) {
    require(start + crib.form_at(start).size() <= search.findings.ciphertext().size(),
            "a crib within the message");
  }
  search.findings.expect(crib, search.owner->lexicon, *std::make_unique<JudgeScratch>());
  return search;
}

Search annealed(Search search, u64 seed, u64 max_steps, int threads, std::optional<double> timeout,
                const py::object& progress) {
  require(threads > 0, "a thread");
  const Annealing annealing{search.owner->statistics, search.owner->lexicon, seed, max_steps};
  const auto batch =
      engine::one_call(threads * sizeof(AnnealScratch), timeout.value_or(engine::kForever));
  run_once(batch, threads, progress, [&](const Call& call) {
    search.counters = engine::anneal(call, annealing, search.findings);
  });
  return search;
}

// Each as cells, number among the keywords' squares or -1, cost in nats, and confidence.
py::list readings(const Search& self, double within) {
  py::list rows;
  const auto all = self.findings.readings();
  for (size_t i = 0; i < all.size() && all[i].cost() - all[0].cost() <= within * kNat; ++i) {
    const int number = all[i].keyword_square == kNoWord ? -1 : all[i].keyword_square;
    rows.append(py::make_tuple(as_bytes({all[i].square.cells.data(), self.symbols}), number,
                               all[i].cost() / double{kNat}, self.findings.confidence(i)));
  }
  return rows;
}

}  // namespace for_playfair

void bind_playfair(py::module_& module) {
  using namespace for_playfair;
  module.attr("SURE") = kSure;
  module.attr("JUDGED_LETTERS") = kJudgedLetters;
  module.def("fewest_to_anneal", fewest_to_anneal);
  module.def("square", square_of);
  module.def("transform", transformed);
  module.def("build_statistics", build);
  py::class_<OwnedLexicon, std::shared_ptr<OwnedLexicon>>(module, "Lexicon")
      .def(py::init([](const py::bytes& text, const Array<u32>& ends, const Array<double>& weights,
                       FillerPair fillers, const py::array& table, bool word_pairs) {
        return std::make_shared<OwnedLexicon>(words_of(text, ends, weights, kMaxSymbols),
                                              fillers_of(fillers, kMaxSymbols), table, word_pairs);
      }))
      .def("cost", nats_of)
      .def("split", split);
  py::class_<OwnedKeywords>(module, "Keywords")
      .def(py::init([](const py::bytes& text, const Array<u32>& ends, const Array<double>& weights,
                       const py::bytes& alphabet) {
        const Text symbols = alphabet_of(alphabet);
        return std::make_unique<OwnedKeywords>(words_of(text, ends, weights, symbols.size()),
                                               symbols);
      }))
      .def("of_square", keywords_of);
  py::class_<Search>(module, "Search")
      .def_property_readonly("nodes", [](const Search& self) { return self.counters.nodes; })
      .def_property_readonly("probes", [](const Search& self) { return self.counters.probes; })
      .def("with_crib", with_crib)
      .def("with_square", with_square)
      .def("readings", readings);
  module.def("sweep", swept, py::arg("ciphertext"), py::arg("keywords"),
             py::arg("lexicon").none(false));
  module.def("anneal", annealed);
}

}  // namespace prunekit::bindings
