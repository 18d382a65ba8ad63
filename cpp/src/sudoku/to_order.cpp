#include "sudoku/to_order.hpp"

#include <algorithm>
#include <numeric>

#include "sudoku/digging.hpp"

namespace prunekit::sudoku {
namespace {

// So many attempts go side by side, to fill the lanes of the solver and the rater.
constexpr size_t kSideBySide = 64;

int image_of(int cell, Symmetry symmetry) {
  const int row = row_of(cell);
  const int column = column_of(cell);
  switch (symmetry) {
    case Symmetry::rotate180:
      return kCells - 1 - cell;
    case Symmetry::rotate90:
      return 9 * column + 8 - row;
    case Symmetry::mirror:
      return 9 * row + 8 - column;
    case Symmetry::flip:
      return 9 * (8 - row) + column;
    case Symmetry::diagonal:
      return 9 * column + row;
    case Symmetry::none:
      break;
  }
  return cell;
}

// The sets of cells that are clues together or blank together, in the order of their first cells.
struct Orbits {
  explicit Orbits(Symmetry symmetry) {
    Mask128 taken;
    for (int first = 0; first < kCells; ++first) {
      if (taken.has(first)) continue;
      for (int cell = first; !taken.has(cell); cell = image_of(cell, symmetry)) {
        taken |= Mask128::bit(cell);
        cells[count] |= Mask128::bit(cell);
        ++sizes[count];
      }
      ++count;
    }
  }

  Mask128 cells[kCells];
  u8 sizes[kCells]{};
  u32 count = 0;
};

class Attempt {
 public:
  void start(const Order& order, const Orbits& orbits, Random random) {
    digging_.start(random_grid(random));
    std::iota(turns_.begin(), turns_.end(), 0);
    random.shuffle(turns_.data(), orbits.count);
    next_turn_ = 0;
    const ClueRange range = order.clues.value_or(ClueRange{0, 0});
    floor_ = range.fewest + static_cast<int>(random.below(range.most - range.fewest + 1));
  }

  // Digs on, and returns true if the solver must say whether the last removal can stand.
  bool dig(const Orbits& orbits) {
    while (next_turn_ < orbits.count) {
      const int orbit = turns_[next_turn_++];
      if (digging_.clues() - orbits.sizes[orbit] < floor_) continue;
      removed_ = orbits.cells[orbit];
      const Digging::Solutions solutions = digging_.remove(removed_);
      if (solutions == Digging::Solutions::unknown) return true;
      if (solutions == Digging::Solutions::several) undo();
    }
    return false;
  }

  void undo() { digging_.put_back(removed_); }
  const Grid& puzzle() const { return digging_.puzzle(); }
  int clues() const { return digging_.clues(); }

 private:
  Digging digging_;
  Mask128 removed_;
  std::array<u8, kCells> turns_;
  u32 next_turn_;
  int floor_;
};

class Workshop {
 public:
  Workshop(Isa isa, const Order& order, u64 first, std::span<Grid> puzzles)
      : isa_(isa), order_(order), orbits_(order.symmetry), first_(first), puzzles_(puzzles) {}

  bool run(u8* scratch, Stop stop) {
    std::ranges::fill(puzzles_, Grid{});
    for (start_attempts(); started_ != 0; start_attempts()) {
      if (stop() || !dig(scratch, stop)) return false;
      keep_those_that_fit();
    }
    return true;
  }

 private:
  // The longer a puzzle has taken, the more attempts it gets at once. That keeps the lanes full
  // when few puzzles are left, and wastes little beyond the attempt that fits.
  void start_attempts() {
    started_ = 0;
    for (size_t item = 0; item < puzzles_.size(); ++item) {
      if (is_made_[item]) continue;
      u64& tried = tried_[item];
      const u64 end = std::min(order_.attempts, tried + 1 + tried / 4);
      for (; tried < end && started_ < kSideBySide; ++tried) {
        const u64 puzzle_seed = Random(order_.seed, first_ + item).next();
        attempts_[started_].start(order_, orbits_, Random(puzzle_seed, tried));
        owners_[started_++] = item;
      }
    }
  }

  bool dig(u8* scratch, Stop stop) {
    Attempt* going[kSideBySide];
    for (size_t i = 0; i < started_; ++i) going[i] = &attempts_[i];
    Grid solutions[kSideBySide];
    Verdict verdicts[kSideBySide];
    for (size_t count = started_; count != 0;) {
      size_t waiting = 0;
      for (Attempt* attempt : std::span(going, count)) {
        if (!attempt->dig(orbits_)) continue;
        trials_[waiting] = attempt->puzzle();
        going[waiting++] = attempt;
      }
      count = waiting;
      const bool finished = dispatch(isa_, [&]<Isa kChosen>() {
        return solve_each<kChosen>({trials_, count}, solutions, verdicts, scratch, stop);
      });
      if (!finished) return false;
      for (size_t i = 0; i < count; ++i) {
        if (verdicts[i].status != Status::ok) going[i]->undo();
      }
    }
    return true;
  }

  void keep_those_that_fit() {
    size_t count = 0;
    for (size_t i = 0; i < started_; ++i) {
      if (order_.clues && attempts_[i].clues() > order_.clues->most) continue;
      trials_[count] = attempts_[i].puzzle();
      owners_[count++] = owners_[i];
    }
    Techniques used[kSideBySide]{};
    if (const std::optional<Level> level = order_.level) {
      dispatch(isa_,
               [&]<Isa kChosen>() { find_techniques<kChosen>({trials_, count}, *level, used); });
    }
    for (size_t i = 0; i < count; ++i) {
      if (is_made_[owners_[i]] || (order_.level && level_of(used[i]) != order_.level)) continue;
      is_made_[owners_[i]] = true;
      puzzles_[owners_[i]] = trials_[i];
    }
  }

  Isa isa_;
  Order order_;
  Orbits orbits_;
  u64 first_;
  std::span<Grid> puzzles_;
  u64 tried_[kLongestOrderRun]{};
  bool is_made_[kLongestOrderRun]{};
  size_t started_ = 0;
  Attempt attempts_[kSideBySide];
  size_t owners_[kSideBySide];  // the puzzle that each attempt is for
  Grid trials_[kSideBySide];
};

}  // namespace

bool generate_to_order(Isa isa, const Order& order, u64 first, std::span<Grid> puzzles, u8* scratch,
                       Stop stop) {
  return Workshop(isa, order, first, puzzles).run(scratch, stop);
}

}  // namespace prunekit::sudoku
