#include "engine/twisty.hpp"

#include <doctest/doctest.h>

#include <numeric>
#include <vector>

#include "base/random.hpp"
#include "host/batch.hpp"
#include "host/chosen_isa.hpp"
#include "host/pages.hpp"

namespace prunekit::twisty {
namespace {

// Seven pieces in a row, where move m swaps the pieces at m and m + 1. A state's distance is its
// number of inversions, and moves that are not neighbours commute.
struct Row {
  static constexpr size_t kPieces = 7, kMoves = kPieces - 1;

  Row() {
    std::iota(solved.begin(), solved.end(), 0);
    for (u8 move = 0; move < kMoves; ++move) {
      moves.push_back({1, move, 0, move, move});
      commuting.push_back(63 & ~(u64{7} << move >> 1));
      turns.insert(turns.end(), solved.begin(), solved.end());
      std::swap(turns[move * kPieces + move], turns[move * kPieces + move + 1]);
    }
    model = {kPieces, moves, {}, commuting, turns, solved, solved, orbit, {}, false, 0, 0};
  }

  std::vector<Colour> solved = std::vector<Colour>(kPieces), turns;
  std::vector<u16> orbit = std::vector<u16>(kPieces);
  std::vector<Move> moves;
  std::vector<u64> commuting;
  Model model{};
};

// The positions of three pieces. Its memory is from the heap, where a sanitizer sees its ends.
struct Three {
  Three(const Row& row, u8 first)
      : shades(shades_from(first)),
        memory(static_cast<size_t>(Coordinate::bytes(row.model, {row.solved, shades}, 210))),
        coordinate(row.model, {row.solved, shades}, 210, memory.data()) {
    REQUIRE(coordinate.enumerate(row.model, kNeverStop));
  }

  static std::vector<u8> shades_from(u8 first) {
    std::vector<u8> all(Row::kPieces * Row::kPieces);
    for (size_t at = 0; at < all.size(); at += Row::kPieces)
      std::iota(&all[at + first], &all[at + first + 3], 1);
    return all;
  }

  std::vector<u8> shades, memory;
  Coordinate coordinate;
};

void run(const engine::Batch& batch, Isa isa, host::Work work) {
  const auto never = [](u64, u64) { return false; };
  host::ThreadExecutor threads(2, never);
  host::run_batch(batch, isa, threads, work);
}

TEST_CASE("twisty: on threads, exact and shallow tables give the same shortest solutions") {
  const Row row;
  REQUIRE(engine::is_sound(row.model));
  const Three first(row, 0), second(row, 3);
  const Grid grid{&first.coordinate, &second.coordinate};
  constexpr size_t kCount = 40, kWidth = 23;
  std::vector<Colour> states;
  std::vector<i8> inversions(kCount);
  Random random(19);
  for (size_t item = 0; item < kCount; ++item) {
    std::vector<Colour> state = row.solved;
    random.shuffle(state.data(), Row::kPieces);
    for (size_t a = 0; a < state.size(); ++a) {
      for (size_t b = 0; b < a; ++b) inversions[item] += state[b] > state[a] ? 1 : 0;
    }
    states.insert(states.end(), state.begin(), state.end());
  }

  std::vector<u8> expected;
  for (const Isa isa : host::supported_isas()) {
    for (const bool exact : {true, false}) {
      std::vector<u8> block(static_cast<size_t>(grid.bytes()));
      run(engine::plan_fill(row.model, grid, 2), isa,
          [&](const engine::Call& call, size_t, size_t) {
            engine::fill(call, row.model, grid, exact ? ~u64{0} : 3000, block.data());
            return Counters();
          });
      const auto& header = *reinterpret_cast<const TableHeader*>(block.data());
      CHECK(header.counts[10] == 573);
      CHECK(header.beyond == (exact ? kUnreachable : 12));

      const Table table(grid, block.data());
      const engine::TwistyJob job{row.model, {{&table, 1}, {}, exact}, {0, 21, 1, false, ~u64{0}}};
      std::vector<Status> status(kCount);
      std::vector<u8> answers(kCount * kWidth);
      std::vector<i8> length(kCount), bounds(kCount);
      std::vector<u64> nodes(kCount);
      const Results results{kWidth, status.data(), answers.data(), length.data(), bounds.data()};
      run(job.plan(kCount, engine::kForever), isa,
          [&](const engine::Call& call, size_t at, size_t n) {
            return job.solve(call, &states[at * Row::kPieces], n, results.from(at), &nodes[at]);
          });
      CHECK(length == inversions);
      CHECK(std::accumulate(nodes.begin(), nodes.end(), u64{0}) == (exact ? 427 : 41176));
      if (expected.empty()) expected = answers;
      CHECK(answers == expected);
    }
  }
}

TEST_CASE("twisty: a model with an index out of range is refused") {
  Row row;
  row.turns.back() = Row::kPieces;
  CHECK_FALSE(engine::is_sound(row.model));
}

}  // namespace
}  // namespace prunekit::twisty
