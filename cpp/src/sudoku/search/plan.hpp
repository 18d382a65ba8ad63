#pragma once

#include "sudoku/search/pass.hpp"

namespace prunekit::sudoku::search {
inline namespace PRUNEKIT_ISA {

inline constexpr int kMaxPasses = 6;

constexpr int max_thirds(Passes passes) { return passes >= Passes::all_thirds ? kMaxThirds : 1; }

// Arranges the passes that together cover the request, and returns them. `thirds` has room for
// `max_thirds` bands for each pass.
std::span<Pass> plan_passes(const Request& request, Pass* passes, ThirdBand* thirds);

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::sudoku::search
