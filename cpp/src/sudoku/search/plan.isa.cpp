#include "sudoku/search/plan.hpp"

#include <functional>

namespace prunekit::sudoku::search {
inline namespace PRUNEKIT_ISA {
namespace {

// The three bands, or the three stacks.
struct Direction {
  bool transposed;
  std::array<u64, 3> weights;  // the number of valid sets of six clues
  std::array<int, 3> ranked;   // the heaviest first

  Direction(const Grid& grid, bool transpose) : transposed(transpose), ranked{0, 1, 2} {
    for (int band = 0; band < 3; ++band) {
      Band digits;
      for (int index = 0; index < kBandSize; ++index) {
        const int cell = band * kBandSize + index;
        digits[index] = grid[transposed ? 9 * column_of(cell) + row_of(cell) : cell];
      }
      BandSets sets;
      sets.find(digits);
      weights[band] = sets.count_valid({}, 6);
    }
    std::ranges::sort(ranked, std::ranges::greater(),
                      [&](int band) { return weights[band] * 3 + band; });
  }

  // The first pass is the dearest, and pairs the two lightest bands.
  u64 cost() const { return weights[ranked[2]] * (2 * weights[ranked[1]] + weights[ranked[0]]); }
};

// Every third band with the grid's first column, its own first.
std::span<Band> list_third_bands(const Grid& grid, std::span<Band, kMaxThirds> bands) {
  const Band own = band_of(grid, 2);
  size_t count = 0;
  bands[count++] = own;
  for_each_refill(own, own, kBandSize, [&](const Band& refill, BandCells changed) {
    if (changed != 0 && (changed & kFirstColumn) == 0) bands[count++] = refill;
  });
  return bands.first(count);
}

// A pass for each way in which third bands rank beside the pair's two. Nothing here depends on how
// a grid lies, so a tie cannot be broken: both sides of it are searched.
std::span<Pass> plan_passes_of_pair(const Request& request, std::span<const Band> bands,
                                    Pass* passes, ThirdBand* thirds) {
  Band groups[4][kMaxThirds];  // by a bit for each band of the pair that is heavier than the third
  size_t sizes[4]{};
  for (const Band& band : bands) {
    Grid grid = request.grid;
    std::ranges::copy(band, grid.begin() + kPairSize);
    const Direction across(grid, false);
    if (Direction(grid, true).cost() < across.cost()) continue;
    const auto& weights = across.weights;
    const int group = (weights[0] > weights[2]) + 2 * (weights[1] > weights[2]);
    groups[group][sizes[group]++] = band;
  }
  size_t count = 0;
  for (int group = 0; group < 4; ++group) {
    if (sizes[group] == 0) continue;
    const Quota::Ranking ranking{.band_is_earlier = {group % 2 == 1, group >= 2}};
    passes[count++].arrange(request, false, {0, 1, 2}, ranking, thirds,
                            {groups[group], sizes[group]});
    thirds += sizes[group];
  }
  return {passes, count};
}

}  // namespace

std::span<Pass> plan_passes(const Request& request, Pass* passes, ThirdBand* thirds) {
  if (max_thirds(request.passes) > 1) {
    Band room[kMaxThirds];
    const auto bands = list_third_bands(request.grid, room);
    if (request.passes == Passes::of_pair)
      return plan_passes_of_pair(request, bands, passes, thirds);
    passes[0].arrange(request, false, {0, 1, 2}, {}, thirds, bands);
    return {passes, 1};
  }
  std::array directions{Direction(request.grid, false), Direction(request.grid, true)};
  if (directions[1].cost() < directions[0].cost()) std::swap(directions[0], directions[1]);

  const bool six = request.passes == Passes::six;
  const size_t count = six ? 6 : 3;
  for (size_t index = 0; index < count; ++index) {
    const Direction& direction = directions[index / 3];
    const size_t rank = index % 3;
    const size_t lighter = rank == 2 ? 1 : 2;
    const size_t heavier = rank == 0 ? 1 : 0;
    const Quota::Ranking ranking{.band_is_earlier = {lighter < rank, heavier < rank},
                                 .stacks_compete = six,
                                 .stacks_are_earlier = index >= 3};
    const auto& ranked = direction.ranked;
    passes[index].arrange(request, direction.transposed,
                          {ranked[lighter], ranked[heavier], ranked[rank]}, ranking,
                          thirds + index);
  }
  return {passes, count};
}

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::sudoku::search
