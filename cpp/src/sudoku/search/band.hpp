// One band by itself: its refills, its unavoidable sets, and the clue sets that meet them all.
#pragma once

#include "base/function_ref.hpp"
#include "sudoku/grid.hpp"
#include "sudoku/search/set_list.hpp"

namespace prunekit::sudoku::search {
inline namespace PRUNEKIT_ISA {

using Band = std::array<u8, kBandSize>;

Band band_of(const Grid& grid, int band);

// Visits each valid band that has the digits of `columns` in each column, in any order, and
// differs from `band` in at most `max_changed` cells.
void for_each_refill(const Band& band, const Band& columns, int max_changed,
                     FunctionRef<void(const Band& refill, BandCells changed)> visit);

// A node of a depth-first search for clues. A cell that was tried is dead for the later siblings
// and all below them, so that each clue set is reached once.
struct BandPrefix {
  BandCells clues = 0;
  BandCells live = kWholeBand;
};

// All the minimal unavoidable sets of a band. A clue set that meets them all is *valid*.
class BandSets {
 public:
  void find(const Band& band);

  std::span<const BandCells> sets() const { return {sets_.begin(), sets_.end()}; }

  // The number of valid sets of `size` clues below the prefix, minimal or not.
  u64 count_valid(BandPrefix prefix, int size) const;

  void for_each_child(BandPrefix prefix, const auto& visit) const {
    for (BandCells cells = branches(unmet_by(prefix.clues), prefix.live); cells != 0;) {
      const BandCells cell = 1U << pop_lowest(cells);
      prefix.live ^= cell;
      visit(BandPrefix{prefix.clues | cell, prefix.live});
    }
  }

  // Calls `visit(clues, lasts)`: `clues` and any one cell of `lasts` make a valid set of `size`.
  // The prefix must have fewer clues than that.
  void for_each_valid(BandPrefix prefix, int size, const auto& visit) const {
    descend(prefix, unmet_by(prefix.clues), size - size_of(prefix.clues), visit);
  }

 private:
  // The most that any of the 416 kinds of band has.
  static constexpr int kMaxSets = 81;

  Mask128 unmet_by(BandCells clues) const {
    Mask128 unmet = Mask128::first(sets_.size());
    while (clues != 0) unmet &= missed_by_[pop_lowest(clues)];
    return unmet;
  }

  BandCells branches(Mask128 unmet, BandCells live) const {
    return any(unmet) ? sets_[unmet.lowest()] & live : live;
  }

  void descend(BandPrefix prefix, Mask128 unmet, int left, const auto& visit) const {
    if (left == 1) {
      BandCells lasts = prefix.live;
      for (u64 sets = unmet.low(); sets != 0 && lasts != 0;) lasts &= sets_[pop_lowest(sets)];
      for (u64 sets = unmet.high(); sets != 0 && lasts != 0;) lasts &= sets_[64 + pop_lowest(sets)];
      if (lasts != 0) visit(prefix.clues, lasts);
      return;
    }
    for (BandCells cells = branches(unmet, prefix.live); cells != 0;) {
      const int cell = pop_lowest(cells);
      prefix.live ^= 1U << cell;
      descend({prefix.clues | 1U << cell, prefix.live}, unmet & missed_by_[cell], left - 1, visit);
    }
  }

  SetList<BandCells, kMaxSets> sets_;
  Mask128 missed_by_[kBandSize];
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::sudoku::search
