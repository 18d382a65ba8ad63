#include "sudoku/search/direct.hpp"

#include <limits>
#include <utility>

namespace prunekit::sudoku::search {
inline namespace PRUNEKIT_ISA {
namespace {

// With more, a step's sets are poorly sorted for its leaves; with fewer, sorting them is the work.
constexpr int kCluesPerStep = 6;

// The sets that the top of the tree looks at.
constexpr int kTopSets = 256;

bool split(const Pass& pass, PairCells clues, PairCells live, std::span<const PairCells> unmet,
           int clues_per_step, OnStep visit) {
  const Quota::Room& room = pass.quota.room(clues);
  live &= room.open;
  if (room.left <= clues_per_step || unmet.empty()) {
    return (room.left == 0 && !room.complete) || visit({clues, live, 0, {}});
  }
  PairCells cells = live;
  for (const PairCells set : unmet) {
    if (size_of(set & live) < size_of(cells)) cells = set & live;
  }
  // The cell that meets the most small sets goes first: its death shrinks them for the others.
  u32 weights[kPairSize]{};
  for (const PairCells set : unmet) {
    const u32 weight = (1U << 24) >> std::min(size_of(set & live), 24);
    for (PairCells common = set & cells; common != 0;) weights[pop_lowest(common)] += weight;
  }
  while (cells != 0) {
    int cell = lowest(cells);
    for (PairCells others = cells; others != 0;) {
      if (const int other = pop_lowest(others); weights[other] > weights[cell]) cell = other;
    }
    cells ^= bit(cell);
    live ^= bit(cell);
    PairCells still_unmet[kTopSets];
    size_t count = 0;
    for (const PairCells set : unmet) {
      still_unmet[count] = set;
      count += (set >> cell & 1) == 0;
    }
    if (!split(pass, clues | bit(cell), live, {still_unmet, count}, clues_per_step, visit))
      return false;
  }
  return true;
}

// Most of the tree is its last two levels, where a branch is a coin's toss. So those are not
// searched depth first: their nodes are queued, and go through loops that have no branch.
class Expansion {
 public:
  Expansion(const Assignment& assignment, const StepSets& sets, Finisher& finisher)
      : quota_(assignment.pass.quota), sets_(sets), finisher_(finisher), stop_(assignment.stop) {
    for (int index = 0; index < 64; ++index)
      first_sets_[index] = index < sets.size() ? sets[index] : 0;
    first_sets_[64] = kWholePair;
    for (int byte = 0; byte < 8; ++byte) {
      PairCells* const common = common_cells_[byte];
      common[0] = kWholePair;
      for (int set = 0; set < 8; ++set) {
        const PairCells cells = first_sets_[8 * byte + set];
        for (int lower = 0; lower < 1 << set; ++lower)
          common[(1 << set) + lower] = common[lower] & cells;
      }
    }
  }

  // Returns the number of nodes.
  u64 run(const Step& step) {
    descend(step.clues, step.live, sets_.all());
    add_last_clues();
    return nodes_;
  }

 private:
  static constexpr int kMaxParents = 64;
  static constexpr int kMaxQueued = 256;

  // A node with one clue to go, which must be one of `lasts`.
  struct Queued {
    PairCells clues;
    PairCells lasts;
    u32 parent;
    u32 cell;  // the clue that it added to its parent
  };

  void descend(PairCells clues, PairCells live, const SetVector& unmet) {
    const Quota::Room& room = quota_.room(clues);
    if (room.complete && unmet.empty()) finisher_.take(clues);
    live &= room.open;
    if (room.left <= 2) return queue_children(clues, live, unmet);
    if (room.left >= 5 && stop_()) return;
    PairCells cells = smallest<12>(unmet, live);
    nodes_ += size_of(cells);
    while (cells != 0) {
      const int cell = room.left >= 4 ? busiest(cells, unmet.word(0)) : lowest(cells);
      cells ^= bit(cell);
      live ^= bit(cell);
      descend(clues | bit(cell), live, unmet & sets_.missed_by(cell));
    }
  }

  // The cell that leaves the fewest small sets unmet. The smaller half of them count double.
  int busiest(PairCells cells, u64 first_unmet) const {
    int best = std::numeric_limits<int>::max();
    while (cells != 0) {
      const int cell = pop_lowest(cells);
      const u64 unmet = first_unmet & sets_.first_missed_by(cell);
      best = std::min(best, (size_of(unmet) + size_of(unmet << 32)) * 64 + cell);
    }
    return best % 64;
  }

  // The live cells of the smallest among the first few unmet sets; all live cells if there is none.
  template <int kTries>
  PairCells smallest(const SetVector& unmet, PairCells live) const {
    u64 bits = unmet.word(0);
    if (bits == 0) [[unlikely]] {
      for (int word = 1; word < kVectorBits / 64; ++word) {
        if (unmet.word(word) != 0) return sets_[64 * word + lowest(unmet.word(word))] & live;
      }
      return live;
    }
    u64 best = ~u64{0};
    for (int tried = 0; tried < kTries; ++tried, bits &= bits - 1) {
      const PairCells cells = first_sets_[std::countr_zero(bits)] & live;
      best = std::min(best, static_cast<u64>(size_of(cells)) << kPairSize | cells);
    }
    return best & kWholePair;
  }

  // The last clue lies in every unmet set, and the first 64 mostly show that there is no such cell.
  void queue_children(PairCells clues, PairCells live, const SetVector& unmet) {
    const auto rooms = quota_.rooms_after(clues);
    const u64 first_unmet = unmet.word(0);
    PairCells cells = smallest<4>(unmet, live);
    nodes_ += size_of(cells);
    const u32 parent = parent_count_;
    Queued* end = queue_ + queued_;
    while (cells != 0) {
      const int cell = pop_lowest(cells);
      const Quota::Room& room = *rooms[cell >= kBandSize];
      live ^= bit(cell);
      const u64 bits = first_unmet & sets_.first_missed_by(cell);
      if (bits == 0) [[unlikely]] {
        if (room.complete && (unmet & sets_.missed_by(cell)).empty())
          finisher_.take(clues | bit(cell));
      }
      PairCells lasts = live & room.open;
#pragma GCC unroll 8
      for (int byte = 0; byte < 8; ++byte) lasts &= common_cells_[byte][bits >> 8 * byte & 0xff];
      *end = {clues | bit(cell), lasts, parent, static_cast<u32>(cell)};
      end += lasts != 0;
    }
    parents_[parent] = unmet;
    parent_count_ += end != queue_ + queued_;
    queued_ = static_cast<int>(end - queue_);
    if (parent_count_ == kMaxParents || queued_ >= kMaxQueued - kPairSize) add_last_clues();
  }

  // Each sweep tries one cell of each node, and keeps the nodes that have more.
  void add_last_clues() {
    PairCells passed[kMaxQueued];
    for (int count = std::exchange(queued_, 0); count != 0;) {
      size_t passed_count = 0;
      for (Queued node : std::span(queue_, std::exchange(count, 0))) {
        const int last = pop_lowest(node.lasts);
        passed[passed_count] = node.clues | bit(last);
        passed_count +=
            (parents_[node.parent] & sets_.missed_by(node.cell) & sets_.missed_by(last)).empty();
        queue_[count].clues = node.clues;
        queue_[count].lasts = node.lasts;
        queue_[count].parent = node.parent;
        queue_[count].cell = node.cell;
        count += node.lasts != 0;
      }
      for (const PairCells clues : std::span(passed, passed_count)) finisher_.take(clues);
    }
    parent_count_ = 0;
  }

  const Quota& quota_;
  const StepSets& sets_;
  Finisher& finisher_;
  Stop stop_;
  u64 nodes_ = 0;
  PairCells first_sets_[65];  // the last stands in when a word has run out of bits
  // By each byte of a vector's first word: the cells common to the sets that it names.
  PairCells common_cells_[8][256];
  SetVector parents_[kMaxParents];
  u32 parent_count_ = 0;
  Queued queue_[kMaxQueued];
  int queued_ = 0;
};

}  // namespace

bool list_direct_steps(const Pass& pass, int coarseness, OnStep visit) {
  const std::span sets(pass.pair_sets.begin(), std::min(pass.pair_sets.size(), kTopSets));
  return split(pass, 0, pass.allowed_in_pair, sets, kCluesPerStep + coarseness, visit);
}

void expand_directly(const Assignment& assignment, const StepSets& sets, Finisher& finisher) {
  assignment.tally[Stage::tested] += Expansion(assignment, sets, finisher).run(assignment.step);
}

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::sudoku::search
