// The catalogue: every grid that is its own minlex form, one class of top band at a time.
//
// A grid under the top band of class n is its own minlex form if
//
//   - none of its other five bands and stacks has a class below n, and
//   - no automorphism of the top band turns one of the six lower rows into less than the fourth.
//
// Both are looked up. Only for a tie is that band put on top, and each form with it there compared.
//
// Below the top band each column has six digits left. A *split* shares out those of one stack
// between the second band and the third, and there are 56. Three splits, one for each stack, give
// each of the two bands a list of 16 to 288 *fills*, and any fill of one goes with any fill of the
// other.
#pragma once

#include <utility>

#include "base/function_ref.hpp"
#include "sudoku/canonical.hpp"

namespace prunekit::sudoku {

class Catalogue {
 public:
  // The rows that fit under a top band: at most two orders for each box of 1,680 ways to fill them.
  static constexpr size_t kMaxRows = 1680 * 8;
  static constexpr size_t kSplits = 56;
  // Counting goes by parts: one for each split of the first two stacks.
  static constexpr size_t kParts = kSplits * kSplits;

  // `band` is an index into all the `bands`. With `pairs`, the entries are the minlex forms of two
  // bands alone, each above its least third band.
  Catalogue(std::span<const Band, kBandClasses> bands, int band, bool pairs);

  // Adds a part's grids to the counts of their fourth rows, which are numbered in rising order.
  void count(size_t part, std::span<u32, kMaxRows> by_row) const;

  // The numbers of a grid's six lower rows, 16 bits each, and so in the order of the grids.
  using Key = std::pair<u64, u64>;

  // Writes the grids with these fourth rows, in rising order. There must be room for just so many
  // as `count` says, and for a key each. Neighbouring rows share most of their work.
  void list(size_t first_row, size_t last_row, std::span<Grid> grids, Key* keys) const;

 private:
  static constexpr size_t kRowWords = kMaxRows / 64;
  static constexpr size_t kMaxFills = 288;
  static constexpr size_t kMaxAutomorphisms = 108;

  using Splits = std::array<size_t, 3>;

  struct Row {
    std::array<u8, 9> digits;
    std::array<u8, 9> places;  // where its stack's top box has each digit: 3 x column + row
    u32 in_boxes;              // bit 9 x box + digit - 1
    u32 value;                 // a nibble for each of the first eight digits
    u32 least_image;           // the least value under the top band's other automorphisms
  };

  struct Fill {
    std::array<u16, 3> rows;  // rising
    u16 band_class;
    u32 least_image;
    std::array<u8, 3> orders;  // of each box, as a part of its stack
  };

  struct Fills {
    std::array<Fill, kMaxFills> items;
    size_t size = 0;
  };

  using OnGrids = FunctionRef<void(const Fill& second, const Fills& thirds, std::span<const u16>)>;

  void tabulate_classes(std::span<const Band, kBandClasses> bands);
  void add_rows(Row row, int column, u32 used);
  void find_automorphisms();
  void index_rows();

  u64 rows_within(Splits splits, size_t word) const {
    return rows_in_[0][splits[0]][word] & rows_in_[1][splits[1]][word] &
           rows_in_[2][splits[2]][word];
  }
  Fills fills_of(Splits splits, u16 least_class, size_t first_row, size_t last_row) const;
  void find_grids(Splits splits, size_t first_row, size_t last_row, OnGrids visit) const;
  u32 ties_of(const Fill& fill, int band, u32 fourth_row) const;
  bool is_beaten(const Grid& grid, const Grid& source, int top) const;
  bool wins_ties(const Grid& grid, u32 ties) const;
  Grid grid_of(std::array<u16, 3> second, std::array<u16, 3> third) const;

  u16 band_;
  bool pairs_;
  Band top_;
  // The class of any band, by the split and the order of its second box and the order of its third.
  u16 classes_[kSplits][36][36];
  // For the top band's class: 6 x the order of its columns + that of its rows, which give that
  // code.
  u8 moves_[kSplits][36][36];
  std::array<Transformation, kMaxAutomorphisms> automorphisms_;
  size_t automorphism_count_ = 0;
  std::array<Row, kMaxRows> rows_;
  size_t row_count_ = 0;
  u64 rows_in_[3][kSplits][kRowWords]{};  // by stack and split, a bit for each row that keeps to it
};

}  // namespace prunekit::sudoku
