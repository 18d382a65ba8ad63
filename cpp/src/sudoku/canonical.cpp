#include "sudoku/canonical.hpp"

#include <algorithm>

namespace prunekit::sudoku {
namespace {

constexpr auto kAllLineOrders = [] {
  std::array<Lines, kLineOrders> orders{};
  for (int index = 0; index < kLineOrders; ++index) orders[index] = line_order(index);
  return orders;
}();

// Digits are named in the order in which they first appear.
struct Labels {
  std::array<u8, 10> of{};
  u8 used = 0;

  u8 name(int digit) {
    if (digit != 0 && of[digit] == 0) of[digit] = ++used;
    return of[digit];
  }
};

// Branch and bound over the rows, for each order of the columns that could give the least top.
class Minimiser {
 public:
  // Looks at the top `height` rows only. Ties go to the least image of `clues`, if there are any.
  explicit Minimiser(int height, const Grid* clues = nullptr) : height_(height), clues_(clues) {
    std::ranges::fill(least_, kUnset);
  }

  void look_at(const Grid& grid, bool transposed) {
    source_ = transposed ? transpose(grid) : grid;
    trial_.transposed = transposed ? 1 : 0;
  }

  // A top row reads 1, 2, 3... between its blanks, so only the places of those count.
  void try_puzzle_top(int top) {
    if (least_pattern(top) > pattern_of(least_[0])) return;
    for (const Lines& columns : kAllLineOrders) {
      trial_.columns = columns;
      try_row(0, top, 0, Labels{});
    }
  }

  // A full top row reads 123456789. Two digits of any box's second row lie in one box of the top
  // row, so the second row can start with 45, and that leaves few orders of the columns.
  void try_full_top(int top, int second) {
    u8 column_on_top[10];
    for (u8 column = 0; column < 9; ++column) column_on_top[source_[9 * top + column]] = column;
    const auto above = [&](int column) { return column_on_top[source_[9 * second + column]]; };
    const auto third = [](int a, int b) { return static_cast<u8>(a / 3 * 9 + 3 - a - b); };
    Lines& columns = trial_.columns;
    for (int stack = 0; stack < 3; ++stack) {
      for (const auto& order : kOrdersOfThree) {
        for (int i = 0; i < 3; ++i) columns[i] = static_cast<u8>(3 * stack + order[i]);
        columns[3] = above(columns[0]);
        columns[4] = above(columns[1]);
        if (columns[3] / 3 != columns[4] / 3) continue;
        columns[5] = third(columns[3], columns[4]);
        const int last_stack = 3 - stack - columns[3] / 3;
        for (const auto& last : kOrdersOfThree) {
          for (int i = 0; i < 3; ++i) columns[6 + i] = static_cast<u8>(3 * last_stack + last[i]);
          const u8 next = above(columns[2]);
          if (next == columns[5] || next == columns[6]) try_two_rows(top, second);
        }
      }
    }
  }

  void try_full_band(int band) {
    for (const auto& order : kOrdersOfThree) try_full_top(3 * band + order[0], 3 * band + order[1]);
  }

  Band top_band() const {
    Band band;
    for (int cell = 0; cell < kBandCells; ++cell) {
      band[cell] = least_[row_of(cell)] >> 4 * (8 - column_of(cell)) & 15;
    }
    return band;
  }

  Canonical result(const Grid& puzzle) const { return {transform(puzzle, best_), best_, ties_}; }

 private:
  // A row is a number with four bits to a cell.
  static constexpr u64 kUnset = ~u64{0};

  // A 1 for each clue: 0x102003 gives 0x101001.
  static u64 pattern_of(u64 row) {
    return (row | row >> 1 | row >> 2 | row >> 3) & 0x1111111111111111;
  }

  u64 least_pattern(int row) const {
    int clues[3]{};
    for (int column = 0; column < 9; ++column) clues[column / 3] += source_[9 * row + column] != 0;
    std::ranges::sort(clues);
    u64 pattern = 0;
    for (const int count : clues) pattern = pattern << 12 | 0x111 >> 4 * (3 - count);
    return pattern;
  }

  // Puts a row in a place, unless a smaller one has stood there.
  bool put(int place, int row, Labels& labels) {
    u64 value = 0;
    for (int i = 0; i < 9; ++i) {
      value |= u64{labels.name(source_[9 * row + trial_.columns[i]])} << 4 * (8 - i);
      if (value > least_[place]) return false;
    }
    if (value < least_[place]) {
      least_[place] = value;
      std::fill(least_ + place + 1, std::end(least_), kUnset);
      ties_ = 0;
    }
    trial_.rows[place] = static_cast<u8>(row);
    return true;
  }

  void try_two_rows(int top, int second) {
    Labels labels;
    if (put(0, top, labels)) try_row(1, second, 1U << top, labels);
  }

  void try_row(int place, int row, u32 taken, Labels labels) {
    if (!put(place, row, labels)) return;
    if (++place == height_) return reach_end(labels);
    taken |= 1U << row;
    const u32 choices = place % 3 == 0 ? 0x1ff : 7U << row / 3 * 3;
    for (u32 left = choices & ~taken; left != 0;) try_row(place, pop_lowest(left), taken, labels);
  }

  void reach_end(Labels labels) {
    if (ties_ == 0 || clues_ != nullptr) {
      for (int digit = 1; digit <= 9; ++digit) labels.name(digit);
      trial_.digits = labels.of;
    }
    if (ties_ != 0 && clues_ != nullptr) {
      const auto order = transform(*clues_, trial_) <=> transform(*clues_, best_);
      if (order > 0) return;
      if (order < 0) ties_ = 0;
    }
    if (ties_++ == 0) best_ = trial_;
  }

  int height_;
  const Grid* clues_;
  Grid source_{};
  Transformation trial_{};
  Transformation best_{};
  u64 least_[9];
  u32 ties_ = 0;
};

Canonical minlex_of_solved(const Grid& grid, const Grid* clues) {
  Minimiser minimiser(9, clues);
  for (const bool transposed : {false, true}) {
    minimiser.look_at(grid, transposed);
    for (int band = 0; band < 3; ++band) minimiser.try_full_band(band);
  }
  return minimiser.result(clues != nullptr ? *clues : grid);
}

// Fills the top band from `cell` on in every way, in rising order.
void complete_band(Grid& grid, int cell, Band*& next) {
  if (cell == kBandCells) {
    const Band least = minlex_band(grid, 0);
    if (std::equal(least.begin(), least.end(), grid.begin())) *next++ = least;
    return;
  }
  u32 seen = 0;
  for (int other = 0; other < cell; ++other) seen |= u32{share_a_unit(cell, other)} << grid[other];
  for (u32 digits = kAllDigits & ~seen; digits != 0;) {
    grid[cell] = static_cast<u8>(pop_lowest(digits));
    complete_band(grid, cell + 1, next);
  }
}

}  // namespace

Canonical minlex(const Grid& puzzle) {
  if (std::ranges::count(puzzle, 0) == 0) return minlex_of_solved(puzzle, nullptr);
  Minimiser minimiser(9);
  for (const bool transposed : {false, true}) {
    minimiser.look_at(puzzle, transposed);
    for (int top = 0; top < 9; ++top) minimiser.try_puzzle_top(top);
  }
  return minimiser.result(puzzle);
}

Canonical minlex_by_solution(const Grid& puzzle, const Grid& solution) {
  return minlex_of_solved(solution, &puzzle);
}

Band minlex_band(const Grid& grid, int band) {
  Minimiser minimiser(3);
  minimiser.look_at(grid, band >= 3);
  minimiser.try_full_band(band % 3);
  return minimiser.top_band();
}

void list_band_classes(std::span<Band, kBandClasses> classes) {
  Band* next = classes.data();
  for (const u8 digit : {6, 7}) {
    Grid grid{1, 2, 3, 4, 5, 6, 7, 8, 9, 4, 5, digit};
    complete_band(grid, 12, next);
  }
}

}  // namespace prunekit::sudoku
