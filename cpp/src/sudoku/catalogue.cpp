#include "sudoku/catalogue.hpp"

#include <algorithm>

namespace prunekit::sudoku {
namespace {

// A band is three lines through three boxes, and so is a stack. Name each digit by its *place* in
// the first box, and a later box is told by two small numbers:
//
//     0 1 2 | 3 4 8     its split: which places have moved two lines on, not one (here 3 4 6 7 0 1)
//     3 4 5 | 6 7 2     its order: how the digits of each line rank, but for an order of the three
//     6 7 8 | 0 1 5     crossing lines, which leaves 6 x 6 x 6 / 6 = 36
//
// The third box has the opposite split.
using Box = std::array<std::array<u8, 3>, 3>;

// A bit for each place that moves two lines on. Each line sends as many. They rise, so the opposite
// of split i is 55 - i.
constexpr auto kSplitMasks = [] {
  std::array<u32, Catalogue::kSplits> masks{};
  size_t count = 0;
  for (u32 mask = 0; mask < 512; ++mask) {
    const int sent = std::popcount(mask & 7);
    if (std::popcount(mask & 070) == sent && std::popcount(mask & 0700) == sent) {
      masks[count++] = mask;
    }
  }
  return masks;
}();

constexpr auto kSplitOfMask = [] {
  std::array<u8, 512> splits{};
  for (u8 split = 0; split < Catalogue::kSplits; ++split) splits[kSplitMasks[split]] = split;
  return splits;
}();

constexpr u32 ranking(u8 a, u8 b, u8 c) { return (a > b) + 2 * (a > c) + 4 * (b > c); }

constexpr auto kOrderOfRankings = [] {
  std::array<u8, 512> orders{};
  for (u8 order = 0; order < 36; ++order) {
    for (const auto& cross : kOrdersOfThree) {
      u32 rankings = 0;
      for (const int of_line : {0, order / 6, order % 6}) {
        const auto& line = kOrdersOfThree[of_line];
        rankings = 8 * rankings + ranking(line[cross[0]], line[cross[1]], line[cross[2]]);
      }
      orders[rankings] = order;
    }
  }
  return orders;
}();

constexpr bool moves_two_lines(int place, int line) { return place / 3 == (line + 1) % 3; }

[[gnu::always_inline]] inline u8 order_of(const Box& box) {
  u32 rankings = 0;
  for (const auto& [a, b, c] : box) rankings = 8 * rankings + ranking(a, b, c);
  return kOrderOfRankings[rankings];
}

[[gnu::always_inline]] inline u8 split_of(const Box& box) {
  const auto places = [&](int line) {
    return 1U << box[line][0] | 1U << box[line][1] | 1U << box[line][2];
  };
  return kSplitOfMask[(places(0) & 070) | (places(1) & 0700) | (places(2) & 07)];
}

// Where a band stands in the table of classes.
[[gnu::always_inline]] inline std::array<u8, 3> band_code(std::array<const u8*, 3> rows) {
  u8 place_of[10];
#pragma GCC unroll 9
  for (u8 place = 0; place < 9; ++place) place_of[rows[place / 3][place % 3]] = place;
  Box second;
  Box third;
#pragma GCC unroll 9
  for (int place = 0; place < 9; ++place) {
    second[place / 3][place % 3] = place_of[rows[place / 3][3 + place % 3]];
    third[place / 3][place % 3] = place_of[rows[place / 3][6 + place % 3]];
  }
  return {split_of(second), order_of(second), order_of(third)};
}

// The row with its columns reordered and its digits renamed.
u32 value_of(const u8* row, const Lines& columns, const std::array<u8, 10>& names) {
  u32 value = 0;
  for (int column = 0; column < 8; ++column) value = 16 * value + names[row[columns[column]]];
  return value;
}

constexpr std::array<u8, 10> kSameNames{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
constexpr Lines kSameLines = line_order(0);

}  // namespace

Catalogue::Catalogue(std::span<const Band, kBandClasses> bands, int band, bool pairs)
    : band_(static_cast<u16>(band)), pairs_(pairs), top_(bands[band]) {
  tabulate_classes(bands);
  add_rows({}, 0, 0);
  find_automorphisms();
  index_rows();
}

// The first 36 orders of lines move the boxes, and the columns of the first. No other changes a
// code.
void Catalogue::tabulate_classes(std::span<const Band, kBandClasses> bands) {
  for (u16 number = 0; number < kBandClasses; ++number) {
    for (int index = 0; index < 36; ++index) {
      const Lines columns = line_order(index);
      u8 moved[3][9];
      for (int cell = 0; cell < kBandCells; ++cell) {
        moved[cell / 9][cell % 9] = bands[number][cell / 9 * 9 + columns[cell % 9]];
      }
      for (int rows = 0; rows < 6; ++rows) {
        const auto& [a, b, c] = kOrdersOfThree[rows];
        const auto [split, second, third] = band_code({moved[a], moved[b], moved[c]});
        classes_[split][second][third] = number;
        if (number == band_) moves_[split][second][third] = static_cast<u8>(6 * index + rows);
      }
    }
  }
}

// Finishes the row from `column` on in every way, in rising order.
void Catalogue::add_rows(Row row, int column, u32 used) {
  if (column == 9) {
    row.value = value_of(row.digits.data(), kSameLines, kSameNames);
    row.least_image = ~0U;
    rows_[row_count_++] = row;
    return;
  }
  const int box = column / 3;
  u8 place_of[10];
  for (u8 place = 0; place < 9; ++place)
    place_of[top_[place % 3 * 9 + 3 * box + place / 3]] = place;
  for (u32 digits = kAllDigits & ~used; digits != 0;) {
    const int digit = pop_lowest(digits);
    if (place_of[digit] / 3 == column % 3) continue;
    Row longer = row;
    longer.digits[column] = static_cast<u8>(digit);
    longer.places[column] = place_of[digit];
    longer.in_boxes |= 1U << (9 * box + digit - 1);
    add_rows(longer, column + 1, used | 1U << digit);
  }
}

void Catalogue::find_automorphisms() {
  for (int index = 0; index < kLineOrders; ++index) {
    const Lines columns = line_order(index);
    for (const auto& [a, b, c] : kOrdersOfThree) {
      std::array<u8, 10> names{};
      for (int column = 0; column < 9; ++column)
        names[top_[9 * a + columns[column]]] = top_[column];
      const auto lands_on = [&](int from, int to) {
        return value_of(&top_[9 * from], columns, names) ==
               value_of(&top_[9 * to], kSameLines, kSameNames);
      };
      if (!lands_on(b, 1) || !lands_on(c, 2)) continue;
      automorphisms_[automorphism_count_++] = {0, kSameLines, columns, names};
      if (automorphism_count_ == 1) continue;  // the identity
      for (Row& row : std::span(rows_).first(row_count_)) {
        row.least_image = std::min(row.least_image, value_of(row.digits.data(), columns, names));
      }
    }
  }
}

void Catalogue::index_rows() {
  for (size_t number = 0; number < row_count_; ++number) {
    for (int stack = 0; stack < 3; ++stack) {
      u32 places = 0;
      u32 far = 0;
      for (int line = 0; line < 3; ++line) {
        const int place = rows_[number].places[3 * stack + line];
        places |= 1U << place;
        far |= u32{moves_two_lines(place, line)} << place;
      }
      for (size_t split = 0; split < kSplits; ++split) {
        const bool keeps_to_it = (kSplitMasks[split] & places) == far;
        rows_in_[stack][split][number / 64] |= u64{keeps_to_it} << number % 64;
      }
    }
  }
}

// In rising order, those of `least_class` or above whose first row is within the range.
Catalogue::Fills Catalogue::fills_of(Splits splits, u16 least_class, size_t first_row,
                                     size_t last_row) const {
  // A row's first digit says which of the band's three it is. That leaves 9 choices for its first
  // box and 27 for its second, which settle the third.
  constexpr size_t kMaxChoices = 9 * 27;
  u16 numbers[3][kMaxChoices];
  u32 in_boxes[3][kMaxChoices];
  size_t counts[3]{};
  int line = -1;
  u8 first_digit = 0;
  for (size_t word = 0; word < kRowWords; ++word) {
    for (u64 bits = rows_within(splits, word); bits != 0;) {
      const size_t number = 64 * word + pop_lowest(bits);
      line += rows_[number].digits[0] != first_digit;
      first_digit = rows_[number].digits[0];
      numbers[line][counts[line]] = static_cast<u16>(number);
      in_boxes[line][counts[line]++] = rows_[number].in_boxes;
    }
  }

  Fills fills;
  for (size_t i = 0; i < counts[0]; ++i) {
    if (numbers[0][i] < first_row || numbers[0][i] > last_row) continue;
    u8 fitting[kMaxChoices];
    size_t fitting_count = 0;
    for (size_t j = 0; j < counts[1]; ++j) {
      fitting[fitting_count] = static_cast<u8>(j);
      fitting_count += (in_boxes[0][i] & in_boxes[1][j]) == 0;
    }
    for (const u8 j : std::span(fitting, fitting_count)) {
      // What two rows leave is always a row.
      const u32 taken = in_boxes[0][i] | in_boxes[1][j];
      u32 k = 0;
      for (u32 each = 0; each < counts[2]; ++each) k += (in_boxes[2][each] & taken) == 0 ? each : 0;
      Fill& fill = fills.items[fills.size];
      fill.rows = {numbers[0][i], numbers[1][j], numbers[2][k]};
      const auto [split, second, third] =
          band_code({rows_[fill.rows[0]].digits.data(), rows_[fill.rows[1]].digits.data(),
                     rows_[fill.rows[2]].digits.data()});
      fill.band_class = classes_[split][second][third];
      fills.size += fill.band_class >= least_class;
    }
  }

  for (Fill& fill : std::span(fills.items).first(fills.size)) {
    const Row& a = rows_[fill.rows[0]];
    const Row& b = rows_[fill.rows[1]];
    const Row& c = rows_[fill.rows[2]];
    fill.least_image = std::min({a.least_image, b.least_image, c.least_image});
    const auto column = [&](int at) {
      return std::array{a.places[at], b.places[at], c.places[at]};
    };
    for (int stack = 0; stack < 3; ++stack) {
      fill.orders[stack] =
          order_of({column(3 * stack), column(3 * stack + 1), column(3 * stack + 2)});
    }
  }
  return fills;
}

// A bit for each band that, put on top, may give a smaller form. Stacks take bits 3 to 5.
u32 Catalogue::ties_of(const Fill& fill, int band, u32 fourth_row) const {
  return u32{fill.band_class == band_} << band | u32{fill.least_image == fourth_row};
}

// Whether the grid has a smaller form with a band of `source` on top, which is of the right class.
bool Catalogue::is_beaten(const Grid& grid, const Grid& source, int top) const {
  const u8* band = &source[kBandCells * top];
  const auto [split, second, third] = band_code({band, band + 9, band + 18});
  const u8 move = moves_[split][second][third];
  const auto& rows = kOrdersOfThree[move % 6];
  const Lines first_box = line_order(move / 6);
  // The first box names the digits, and then the first row orders the columns.
  std::array<u8, 10> names{};
  for (int place = 0; place < 9; ++place) {
    names[band[place / 3 * 9 + place % 3]] = top_[9 * rows[place / 3] + first_box[place % 3]];
  }
  u8 column_of_name[10];
  for (u8 column = 0; column < 9; ++column) column_of_name[names[band[column]]] = column;

  const int height = pairs_ ? 3 : 6;
  u8 lower[6][9];
  std::array<u32, 6> own{};
  for (int row = 0; row < height; ++row) {
    const u8* from = &source[9 * (row < 3 * top ? row : row + 3)];
    for (int column = 0; column < 9; ++column) {
      lower[row][column] = names[from[column_of_name[top_[9 * rows[0] + column]]]];
    }
    own[row] = value_of(&grid[kBandCells + 9 * row], kSameLines, kSameNames);
  }

  const auto beats = [&](const Transformation& each) {
    // The row that starts lowest comes fourth, and mostly settles it.
    int start = 80;
    for (int row = 0; row < height; ++row) {
      start = std::min(start, 8 * each.digits[lower[row][each.columns[0]]] + row);
    }
    const u32 fourth = value_of(lower[start % 8], each.columns, each.digits);
    if (fourth != own[0]) return fourth < own[0];
    std::array<u32, 6> form{};
    for (int row = 0; row < height; ++row) {
      form[row] = value_of(lower[start % 8 < 3 ? row : 5 - row], each.columns, each.digits);
    }
    std::sort(form.begin(), form.begin() + 3);
    std::sort(form.begin() + 3, form.end());
    return form < own;
  };
  return std::ranges::any_of(std::span(automorphisms_).first(automorphism_count_), beats);
}

bool Catalogue::wins_ties(const Grid& grid, u32 ties) const {
  while (ties != 0) {
    const int top = pop_lowest(ties);
    if (is_beaten(grid, top < 3 ? grid : transpose(grid), top % 3)) return false;
  }
  return true;
}

// Visits each second band with these splits and a first row in the range, and the thirds that make
// it an entry.
void Catalogue::find_grids(Splits splits, size_t first_row, size_t last_row, OnGrids visit) const {
  // The fourth row of a whole grid starts with 2, so that digit moves two columns on.
  constexpr int kPlaceOfTwo = 3;
  if (!pairs_ && (kSplitMasks[splits[0]] >> kPlaceOfTwo & 1) == 0) return;
  const Fills seconds = fills_of(splits, band_, first_row, last_row);
  const auto may_lead = [&](const Fill& fill) {
    return fill.least_image >= rows_[fill.rows[0]].value;
  };
  const auto leading = std::span(seconds.items).first(seconds.size);
  if (std::ranges::none_of(leading, may_lead)) return;
  const Splits opposite{kSplits - 1 - splits[0], kSplits - 1 - splits[1], kSplits - 1 - splits[2]};
  const Fills thirds = fills_of(opposite, pairs_ ? 0 : band_, 0, kMaxRows);

  for (const Fill& second : leading) {
    if (!may_lead(second)) continue;
    const u32 fourth_row = rows_[second.rows[0]].value;
    const u32 second_ties = ties_of(second, 1, fourth_row);
    u16 kept[kMaxFills];
    size_t count = 0;
    if (pairs_) {
      kept[0] = 0;
      count = wins_ties(grid_of(second.rows, thirds.items[0].rows), second_ties) ? 1 : 0;
    }
    for (u16 index = 0; !pairs_ && index < thirds.size; ++index) {
      const Fill& third = thirds.items[index];
      u32 ties = second_ties | ties_of(third, 2, fourth_row);
      bool keep = third.least_image >= fourth_row;
#pragma GCC unroll 3
      for (int stack = 0; stack < 3; ++stack) {
        const u16 stack_class = classes_[splits[stack]][second.orders[stack]][third.orders[stack]];
        keep &= stack_class >= band_;
        ties |= u32{stack_class == band_} << (3 + stack);
      }
      if (ties != 0) [[unlikely]] {
        keep = keep && wins_ties(grid_of(second.rows, third.rows), ties);
      }
      kept[count] = index;
      count += keep;
    }
    visit(second, thirds, {kept, count});
  }
}

Grid Catalogue::grid_of(std::array<u16, 3> second, std::array<u16, 3> third) const {
  Grid grid;
  auto next = std::ranges::copy(top_, grid.begin()).out;
  for (const u16 row : second) next = std::ranges::copy(rows_[row].digits, next).out;
  for (const u16 row : third) next = std::ranges::copy(rows_[row].digits, next).out;
  return grid;
}

void Catalogue::count(size_t part, std::span<u32, kMaxRows> by_row) const {
  const auto add = [&](const Fill& second, const Fills& /*thirds*/, std::span<const u16> kept) {
    by_row[second.rows[0]] += static_cast<u32>(kept.size());
  };
  for (size_t last = 0; last < kSplits; ++last) {
    find_grids({part / kSplits, part % kSplits, last}, 0, kMaxRows, add);
  }
}

void Catalogue::list(size_t first_row, size_t last_row, std::span<Grid> grids, Key* keys) const {
  const auto pack = [](std::array<u16, 3> rows) {
    return u64{rows[0]} << 32 | u64{rows[1]} << 16 | rows[2];
  };
  const auto unpack = [](u64 rows) {
    return std::array{static_cast<u16>(rows >> 32), static_cast<u16>(rows >> 16),
                      static_cast<u16>(rows)};
  };
  size_t count = 0;
  const auto add = [&](const Fill& second, const Fills& thirds, std::span<const u16> kept) {
    for (const u16 index : kept.first(std::min(kept.size(), grids.size() - count))) {
      keys[count++] = {pack(second.rows), pack(thirds.items[index].rows)};
    }
  };
  for (size_t index = 0; index < kParts * kSplits; ++index) {
    const Splits splits{index / kParts, index / kSplits % kSplits, index % kSplits};
    u64 wanted = 0;
    for (size_t word = first_row / 64; word <= last_row / 64 && wanted == 0; ++word) {
      wanted = rows_within(splits, word);
      if (word == first_row / 64) wanted &= ~u64{0} << first_row % 64;
      if (word == last_row / 64) wanted &= ~u64{0} >> (63 - last_row % 64);
    }
    if (wanted != 0) find_grids(splits, first_row, last_row, add);
  }
  std::sort(keys, keys + count);
  for (size_t index = 0; index < count; ++index) {
    grids[index] = grid_of(unpack(keys[index].first), unpack(keys[index].second));
  }
}

}  // namespace prunekit::sudoku
