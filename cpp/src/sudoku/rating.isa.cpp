// Each lane of a vector holds a puzzle of its own. A technique is tried only when every lane is
// stuck on the simpler ones, and those leave a stuck lane as it is. So each puzzle takes the same
// steps as it would alone, whatever its neighbours and the width of the vector.
#include "sudoku/rating.hpp"

#include <algorithm>

namespace prunekit::sudoku {
namespace {

// A set of digits in each lane.
using Digits = simd::Wide<u16>;
constexpr size_t kLanes = sizeof(Digits) / sizeof(u16);

// The cells of the nine rows, then of the columns, then of the boxes.
using Unit = std::array<u8, 9>;
constexpr std::array<Unit, 27> kUnits = [] {
  std::array<Unit, 27> units{};
  for (u8 cell = 0; cell < kCells; ++cell) {
    units[row_of(cell)][column_of(cell)] = cell;
    units[9 + column_of(cell)][row_of(cell)] = cell;
    units[18 + box_of(cell)][row_of(cell) % 3 * 3 + column_of(cell) % 3] = cell;
  }
  return units;
}();

// All ones in the lanes that have no digit.
Digits is_empty(Digits digits) { return reinterpret_cast<Digits>(digits == 0); }
Digits without_lowest(Digits digits) { return digits & (digits - 1); }

// The digits that at least one, two and three cells of a unit may hold.
struct Tally {
  Digits once{};
  Digits twice{};
  Digits thrice{};

  void add(Digits digits) {
    thrice |= twice & digits;
    twice |= once & digits;
    once |= digits;
  }
};

// The candidates of each cell. A cell that has been filled in has none.
class PencilMarks {
 public:
  explicit PencilMarks(std::span<const Grid> puzzles) {
    for (int cell = 0; cell < kCells; ++cell) {
      Digits givens{};
      for (size_t lane = 0; lane < puzzles.size(); ++lane) {
        givens[lane] = static_cast<u16>(1U << (puzzles[lane][cell] & 15));
      }
      // A blank has bit 0, and a lane without a puzzle has no bit.
      cells_[cell] = ~is_empty(givens & 1) & u16{kAllDigits};
      found_[cell] = givens & u16{kAllDigits};
    }
    fill_in();
  }

  // Not zero in the lanes where it got further.
  Digits apply(Technique technique) {
    if (technique == Technique::naked_single) return naked_singles();
    if (technique == Technique::hidden_single) return hidden_singles();
    std::ranges::fill(found_, Digits{});
    if (technique == Technique::naked_pair) {
      for (const Unit& unit : kUnits) naked_pairs(unit);
    } else if (technique == Technique::hidden_pair) {
      for (const Unit& unit : kUnits) hidden_pairs(unit);
    } else {
      for (int line = 0; line < 18; line += 3) locked_digits(&kUnits[line], technique);
    }
    return strike_out();
  }

  Digits unfinished() const {
    Digits left{};
    for (const Digits digits : cells_) left |= digits;
    return left;
  }

 private:
  // A cell has one digit left.
  Digits naked_singles() {
    for (int cell = 0; cell < kCells; ++cell) {
      found_[cell] = cells_[cell] & is_empty(without_lowest(cells_[cell]));
    }
    return fill_in();
  }

  // A digit has one cell left in a unit.
  Digits hidden_singles() {
    std::ranges::fill(found_, Digits{});
    for (const Unit& unit : kUnits) {
      const Tally tally = tally_of(unit);
      for (const int cell : unit) found_[cell] |= cells_[cell] & ~tally.twice;
    }
    return fill_in();
  }

  // Two cells have the same two digits and no other, so the rest of the unit loses those.
  void naked_pairs(const Unit& unit) {
    Digits own[9]{};
    Digits taken{};
    for (int i = 0; i < 9; ++i) {
      const Digits digits = cells_[unit[i]];
      const Digits two = digits & is_empty(without_lowest(without_lowest(digits)));
      for (int j = 0; j < i; ++j) {
        const Digits pair = two & is_empty(two ^ cells_[unit[j]]);
        own[i] |= pair;
        own[j] |= pair;
      }
      taken |= own[i];
    }
    for (int i = 0; i < 9; ++i) found_[unit[i]] |= taken & ~own[i];
  }

  // Two digits have the same two cells and no other, so those cells lose their other digits.
  void hidden_pairs(const Unit& unit) {
    const Digits widespread = tally_of(unit).thrice;
    for (int i = 0; i < 9; ++i) {
      for (int j = 0; j < i; ++j) {
        const Digits shared = cells_[unit[i]] & cells_[unit[j]] & ~widespread;
        const Digits others = ~(shared | is_empty(without_lowest(shared)));
        found_[unit[i]] |= others;
        found_[unit[j]] |= others;
      }
    }
  }

  // Three parallel lines cross three boxes in nine triads of three cells:
  //
  //     T a a      Pointing: a digit of T that is in neither b leaves both a.
  //     b . .      Box/line: a digit of T that is in neither a leaves both b.
  //     b . .
  void locked_digits(const Unit* lines, Technique technique) {
    Digits triads[3][3]{};
    for (int line = 0; line < 3; ++line) {
      for (int i = 0; i < 9; ++i) triads[line][i / 3] |= cells_[lines[line][i]];
    }
    const auto rest_of_line = [](const auto& of, int line, int box) {
      return of[line][(box + 1) % 3] | of[line][(box + 2) % 3];
    };
    const auto rest_of_box = [](const auto& of, int line, int box) {
      return of[(line + 1) % 3][box] | of[(line + 2) % 3][box];
    };
    const bool pointing = technique == Technique::pointing;
    Digits locked[3][3];
    for (int line = 0; line < 3; ++line) {
      for (int box = 0; box < 3; ++box) {
        locked[line][box] = triads[line][box] & ~(pointing ? rest_of_box(triads, line, box)
                                                           : rest_of_line(triads, line, box));
      }
    }
    for (int line = 0; line < 3; ++line) {
      for (int i = 0; i < 9; ++i) {
        found_[lines[line][i]] |=
            pointing ? rest_of_line(locked, line, i / 3) : rest_of_box(locked, line, i / 3);
      }
    }
  }

  Tally tally_of(const Unit& unit) const {
    Tally tally;
    for (const int cell : unit) tally.add(cells_[cell]);
    return tally;
  }

  // Writes the digits that were found into their cells.
  Digits fill_in() {
    Digits rows[9]{};
    Digits columns[9]{};
    Digits boxes[3][3]{};
    Digits progress{};
    for (int row = 0; row < 9; ++row) {
#pragma GCC unroll 9
      for (int column = 0; column < 9; ++column) {
        const Digits digit = found_[9 * row + column];
        rows[row] |= digit;
        columns[column] |= digit;
        boxes[row / 3][column / 3] |= digit;
      }
      progress |= rows[row];
    }
    for (int row = 0; row < 9; ++row) {
#pragma GCC unroll 9
      for (int column = 0; column < 9; ++column) {
        const Digits seen = rows[row] | columns[column] | boxes[row / 3][column / 3];
        cells_[9 * row + column] &= is_empty(found_[9 * row + column]) & ~seen;
      }
    }
    return progress;
  }

  // Takes the digits that were found from their cells.
  Digits strike_out() {
    Digits progress{};
    for (int cell = 0; cell < kCells; ++cell) {
      progress |= cells_[cell] & found_[cell];
      cells_[cell] &= ~found_[cell];
    }
    return progress;
  }

  Digits cells_[kCells];
  // A step looks at every cell before it changes any, and keeps its findings here.
  Digits found_[kCells];
};

Digits mark(Technique technique, Digits where) {
  const auto bit = static_cast<u16>(1U << static_cast<int>(technique));
  return ~is_empty(where) & bit;
}

Digits solve_by_hand(std::span<const Grid> puzzles, Technique hardest) {
  PencilMarks marks(puzzles);
  Digits used{};
  for (int next = 0; next <= static_cast<int>(hardest);) {
    const auto technique = static_cast<Technique>(next);
    const Digits progress = marks.apply(technique);
    used |= mark(technique, progress);
    next = simd::any(progress) ? 0 : next + 1;
  }
  return used | mark(Technique::guess, marks.unfinished());
}

}  // namespace

template <Isa>
void find_techniques(std::span<const Grid> puzzles, Level hardest, Techniques* used) {
  const Technique last = std::min(hardest_technique(hardest), Technique::hidden_pair);
  for (size_t first = 0; first < puzzles.size(); first += kLanes) {
    const size_t count = std::min(kLanes, puzzles.size() - first);
    const Digits found = solve_by_hand(puzzles.subspan(first, count), last);
    for (size_t lane = 0; lane < count; ++lane) {
      used[first + lane] = static_cast<Techniques>(found[lane]);
    }
  }
}

template void find_techniques<simd::kIsa>(std::span<const Grid>, Level, Techniques*);

}  // namespace prunekit::sudoku
