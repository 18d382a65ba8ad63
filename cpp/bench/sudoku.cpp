// Sudoku's workloads. prunekit/sudoku/_workloads makes the same inputs.
#include "engine/sudoku.hpp"

#include "bench/trial.hpp"

namespace prunekit::bench {
namespace {

using namespace sudoku;
using search::BandClues;
using search::Chunk;

constexpr size_t kSweeps = 4;
constexpr u32 kSixInEachStack = 0x060606;
constexpr size_t kWordsInClues = sizeof(BandClues) / sizeof(u64);

// The digits in the order of the next nine random words. A blank stays a blank.
std::array<u8, 10> next_labels(Random& random) {
  std::array<u64, 9> words;
  for (u64& word : words) word = random.next();
  std::array<u8, 10> labels{};
  for (u8 digit = 1; const u64 word : words) {
    labels[1 + std::ranges::count_if(words, [&](u64 other) { return other < word; })] = digit++;
  }
  return labels;
}

bool solves(const Grid& grid, const Grid& puzzle) {
  return is_solved(grid) && std::ranges::equal(puzzle, grid, [](u8 clue, u8 digit) {
           return clue == 0 || clue == digit;
         });
}

void add_inputs(Digest& digest, std::span<const Chunk> chunks) {
  digest.begin_list(chunks.size());
  for (const Chunk& chunk : chunks) {
    digest.begin_list(3);
    for (const std::span<const BandClues> list : {chunk.xs, chunk.ys}) {
      digest.begin_array("<u8", list.size(), kWordsInClues);
      digest.add(list.data(), list.size_bytes());
    }
    digest.add_number(chunk.blocks);
  }
}

// The known answers are the survivors in the order of their Ys, whatever the loop's order is.
void sweep(Trial& trial, std::span<const Chunk> chunks) {
  struct Pair {
    u64 x, y;
  };
  const engine::Call call = trial.call(trial.take(search::kChunkScratchBytes));
  const size_t most = trial.room() / sizeof(Pair);
  Pair* pairs = trial.take<Pair>(most);
  const auto add_pairs = [&](Digest& digest, size_t count) {
    digest.begin_array("<u8", count, 2);
    digest.add(pairs, count * sizeof(Pair));
  };
  while (trial.again()) {
    add_inputs(trial.inputs, chunks);
    trial.answers.begin_list(kSweeps * chunks.size());
    trial.known = trial.answers;
    for (size_t turn = 0; turn < kSweeps * chunks.size(); ++turn) {
      const Chunk& chunk = chunks[turn % chunks.size()];
      size_t count = 0;
      trial.time([&] {
        engine::run_chunk(call, static_cast<search::Loop>(trial.workload.setting), chunk,
                          [&](size_t x, size_t y) {
                            if (count++ < most) pairs[count - 1] = {x, y};
                          });
        return Counters{u64{chunk.xs.size()} * chunk.ys.size()};
      });
      if (count > most) return trial.lack((count - most) * sizeof(Pair));
      add_pairs(trial.answers, count);
      std::sort(pairs, pairs + count,
                [](Pair a, Pair b) { return a.y != b.y ? a.y < b.y : a.x < b.x; });
      add_pairs(trial.known, count);
    }
  }
}

}  // namespace

// The inputs are copies of `setting` minimal puzzles, each copy with other digits.
void solve_sudokus(Trial& trial) {
  constexpr u64 kLabelSeed = 2;
  const size_t total = trial.workload.operations, distinct = trial.workload.setting;
  u8* scratch = trial.take(kSolverScratchBytes);
  Grid* minimal = trial.take<Grid>(distinct);
  const size_t length = trial.piece_length(2 * sizeof(Grid) + 1, engine::kLongestSudokuRun);
  Grid* puzzles = trial.take<Grid>(length);
  Grid* grids = trial.take<Grid>(length);
  const Results results{kCells, trial.take<Status>(length), reinterpret_cast<u8*>(grids)};
  for (size_t first = 0; first < distinct && trial.is_sound(); first += kGeneratorGroup) {
    generate(trial.isa, {trial.workload.seed, 0}, first,
             {minimal + first, std::min(kGeneratorGroup, distinct - first)}, scratch, kNeverStop);
  }
  while (trial.again()) {
    trial.inputs.begin_array("|u1", total, kCells);
    trial.answers.begin_list(2);
    trial.answers.begin_array("|u1", total, kCells);
    Random random(kLabelSeed);
    std::array<u8, 10> labels{};
    for (size_t first = 0; first < total; first += length) {
      const size_t count = std::min(length, total - first);
      for (size_t i = 0; i < count; ++i) {
        if ((first + i) % distinct == 0) labels = next_labels(random);
        std::ranges::transform(minimal[(first + i) % distinct], puzzles[i].begin(),
                               [&](u8 digit) { return labels[digit]; });
      }
      trial.time([&] {
        return engine::kSudoku.solve(trial.call(scratch), {}, {}, reinterpret_cast<u8*>(puzzles),
                                     count, results);
      });
      for (size_t i = 0; i < count; ++i) {
        trial.require(results.status[i] == Status::ok && solves(grids[i], puzzles[i]),
                      "a grid does not solve its puzzle");
      }
      trial.inputs.add(puzzles, count * kCells);
      trial.answers.add(grids, count * kCells);
    }
    // The statuses come last, and each was found to be this one.
    constexpr Status kOk = Status::ok;
    trial.answers.begin_array("|u1", total);
    for (size_t i = 0; i < total; ++i) trial.answers.add(&kOk, 1);
  }
}

// The chunks of the first steps of a real search.
void loop_over_chunks(Trial& trial) {
  constexpr std::string_view kGrid =
      "182634957349875162675291384961543728234987516758162493813429675496758231527316849";
  constexpr size_t kSteps = 32, kMostChunks = 8 * kSteps;
  Grid grid;
  std::ranges::transform(kGrid, grid.begin(), [](char digit) { return digit - '0'; });
  auto* chunks = trial.take<Chunk>(kMostChunks);
  u8* memory = trial.take(engine::search_scratch_size(trial.isa, search::Request().passes, 1));
  if (!trial.is_sound()) return;
  const auto kept = [&](std::span<const BandClues> list) {
    auto* copy = trial.take<BandClues>(list.size());
    return copy == nullptr ? std::span<BandClues>()
                           : std::span(copy, std::ranges::copy(list, copy).out);
  };
  size_t count = 0;
  engine::sample_chunks(trial.call(memory), grid, kSteps, [&](const Chunk& chunk) {
    if (count == kMostChunks) return;
    chunks[count++] = {kept(chunk.xs), kept(chunk.ys), chunk.blocks, kSixInEachStack,
                       search::kMaxTile};
  });
  sweep(trial, {chunks, count});
}

// One chunk of random clue sets, which each miss a quarter of 128 sets. It needs no search's
// memory.
void loop_over_random_chunk(Trial& trial) {
  constexpr size_t kLength = 1024;
  auto* lists = trial.take<BandClues>(2 * kLength);
  if (lists == nullptr) return trial.lack(search::kChunkScratchBytes);
  Random random(trial.workload.seed);
  const auto sparse = [&] {
    const u64 half = random.next();
    return half & random.next();
  };
  std::generate_n(lists, 2 * kLength, [&] { return BandClues{{sparse(), sparse()}, 0, 0}; });
  const Chunk chunk{
      {lists, kLength}, {lists + kLength, kLength}, 1, kSixInEachStack, search::kMaxTile};
  sweep(trial, {&chunk, 1});
}

}  // namespace prunekit::bench
