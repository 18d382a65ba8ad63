#include "pyraminx/solve.hpp"

#include <algorithm>
#include <cstring>

#include "pyraminx/search.hpp"

namespace prunekit::pyraminx {
namespace {

constexpr int kLeastScrambleDistance = 6;
// Walks taken in step. Each is a chain of dependent reads, which only other walks can overlap.
constexpr size_t kLanes = 16;
using Lanes = std::array<Code, kLanes>;

// The turns that bring the tips into line, and the padding after them.
struct Ending {
  Moves moves;
  int length;
};

constexpr auto kEndings = [] {
  std::array<Ending, kTwists> endings{};
  for (u32 tips = 0; tips < kTwists; ++tips) {
    endings[tips].moves.fill(kNoMove);
    size_t length = 0;
    for (unsigned vertex = 0; vertex < kVertices; ++vertex) {
      const u32 twist = twist_at(tips, vertex);
      if (twist == 0) continue;
      endings[tips].moves[length++] = static_cast<Move>(kLayerMoves + 2 * vertex + twist % 2);
    }
    endings[tips].length = static_cast<int>(length);
  }
  return endings;
}();

// Layer turns, with room to copy a whole ending behind any number of them.
using Draft = std::array<Move, 2 * sizeof(Moves)>;

i8 finish(Draft& draft, int layer_turns, Code code, Moves& moves) {
  const Ending& ending = kEndings[tips_of(code)];
  std::memcpy(draft.data() + layer_turns, ending.moves.data(), sizeof(Moves));
  std::memcpy(moves.data(), draft.data(), sizeof(Moves));
  return static_cast<i8>(layer_turns + ending.length);
}

i8 finish(const Move* layer_moves, int layer_turns, Code code, Moves& moves) {
  Draft draft{};
  std::copy_n(layer_moves, layer_turns, draft.begin());
  return finish(draft, layer_turns, code, moves);
}

// Bounded, so that a table of nonsense cannot lead outside an array.
int layer_distance(Table table, u32 index) { return std::min(table.lower_bound(index), kDiameter); }

Moves& moves_at(Results results, size_t item) {
  return reinterpret_cast<Moves*>(results.answers)[item];
}

// Reads up to kLanes solutions from the complete table. Returns the layer turns that they hold.
u64 walk(Table table, const Lanes& lanes, size_t first, size_t count, int max_length,
         Results results) {
  std::array<Position, kLanes> positions{};
  std::array<int, kLanes> turns{};
  for (size_t lane = 0; lane < count; ++lane) {
    const u32 index = is_valid(lanes[lane]) ? index_of(lanes[lane]) : 0;
    positions[lane] = Position::at(index);
    turns[lane] = layer_distance(table, index);
  }
  // A lane that has arrived walks on, which is cheaper than a branch. The ending covers its trail.
  std::array<Draft, kLanes> drafts{};
  const auto steps = static_cast<size_t>(std::ranges::max(turns));
  for (size_t step = 0; step < steps; ++step) {
    for (size_t lane = 0; lane < count; ++lane) {
      const Move move = table.closer_move(positions[lane].index());
      drafts[lane][step] = move;
      positions[lane] = positions[lane].after(move);
    }
  }
  u64 nodes = 0;
  for (size_t lane = 0, item = first; lane < count; ++lane, ++item) {
    if (!is_valid(lanes[lane])) {
      results.set(item, Status::invalid);
      continue;
    }
    nodes += static_cast<u64>(turns[lane]);
    results.status[item] = Status::ok;
    results.length[item] = finish(drafts[lane], turns[lane], lanes[lane], moves_at(results, item));
    if (results.length[item] > max_length) results.set(item, Status::no_solution);
  }
  return nodes;
}

// Deepens until the search meets the partial table.
Status deepen(Table table, Search& search, Code code, int max_length, Results results,
              size_t item) {
  if (!is_valid(code)) return Status::invalid;
  const int most = std::min(kDiameter, max_length - kEndings[tips_of(code)].length);
  for (int turns = table.lower_bound(index_of(code)); turns <= most; ++turns) {
    const auto keep = [&](const Move* moves) {
      results.length[item] = finish(moves, turns, code, moves_at(results, item));
      return true;
    };
    if (search.each_solution(Position::at(index_of(code)), turns, keep)) {
      return search.stopped() ? Status::stopped : Status::ok;
    }
  }
  return Status::no_solution;
}

}  // namespace

Counters solve(Table table, const u8* codes, size_t count, int max_length, Results results,
               Stop stop) {
  Search search(table, stop);
  u64 walked = 0;
  for (size_t first = 0; first < count && !search.stopped(); first += kLanes) {
    const size_t filled = std::min(kLanes, count - first);
    Lanes lanes{};
    std::memcpy(lanes.data(), codes + first * sizeof(Code), filled * sizeof(Code));
    if (table.complete()) {
      walked += walk(table, lanes, first, filled, max_length, results);
      continue;
    }
    for (size_t lane = 0, item = first; lane < filled; ++lane, ++item) {
      results.status[item] = deepen(table, search, lanes[lane], max_length, results, item);
      if (results.status[item] != Status::ok) results.set(item, results.status[item]);
    }
  }
  return {.nodes = walked + search.nodes(), .probes = walked + search.nodes()};
}

i8 distance(Table table, Code code) {
  if (!is_valid(code)) return -1;
  return static_cast<i8>(layer_distance(table, index_of(code)) + kEndings[tips_of(code)].length);
}

void each_shortest_solution(Table table, Code code, FunctionRef<void(const Moves&)> visit) {
  const int turns = layer_distance(table, index_of(code));
  Search(table, kNeverStop)
      .each_solution(Position::at(index_of(code)), turns, [&](const Move* found) {
        Moves moves{};
        finish(found, turns, code, moves);
        visit(moves);
        return false;
      });
}

Moves random_scramble(Table table, Random& random, bool tips) {
  // A sound table needs a second try once in 80 times at most; one of nonsense must not hang this.
  constexpr int kTries = 64;
  Code code = random_code(random, tips);
  for (int tries = 1; tries < kTries && distance(table, code) < kLeastScrambleDistance; ++tries) {
    code = random_code(random, tips);
  }
  // The solution serves as it is: it leads to the inverse state, which is as random and as far.
  Moves moves = kEndings[0].moves;
  const auto keep = [&](const Move* found) {
    finish(found, kDiameter, code, moves);
    return true;
  };
  Search(table, kNeverStop)
      .each_solution(Position::at(index_of(code)), kDiameter, keep, random.next());
  return moves;
}

}  // namespace prunekit::pyraminx
