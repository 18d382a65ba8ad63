// Every table by name, and the kernels that build and read it.
#pragma once

#include <numeric>
#include <optional>
#include <span>

#include "base/counters.hpp"
#include "base/results.hpp"
#include "engine/call.hpp"
#include "table/histogram.hpp"

namespace prunekit::engine {

using table::Histogram;

inline constexpr size_t kMaxParts = 4;
using PartCounts = std::array<Histogram, kMaxParts>;

struct Sizes {
  size_t table = 0;
  size_t build_scratch = 0;
  size_t solve_scratch = 0;
};

struct Table {
  int variant;  // its recipe's
  const u8* block;
};

// A puzzle's entry to the engine, for tables of one kind. What it cannot do is null. States lie end
// to end, need no alignment, and may hold any bytes.
struct Solver {
  std::string_view name;
  Sizes (*sizes)(int variant, Isa isa, int workers);
  // Gets a zeroed block, and returns false if it was stopped.
  bool (*build)(const Call& call, int variant, u8* block) = nullptr;
  bool (*is_built)(Table table) = nullptr;
  PartCounts (*count)(Table table, Executor& executor) = nullptr;
  // The depth under which `count` finds an entry, where the table does not keep the true one.
  int (*stored_depth)(int variant, size_t part, int depth) = nullptr;

  size_t lookup_bytes = 0;
  size_t (*lookup_run)(int variant) = nullptr;
  void (*look_up)(Isa isa, Table table, size_t part, const u8* states, size_t count,
                  i8* depths) = nullptr;

  size_t state_bytes = 0;
  // The one in which the table counts moves.
  Metric (*metric)(int variant) = [](int) { return Metric::face; };
  // The width of the results, or nothing if it cannot solve this problem.
  std::optional<size_t> (*answer_bytes)(int variant, const Problem& problem) = nullptr;
  // Its runs, and whether to spread.
  Batch (*plan)(int variant, size_t count, int workers) = nullptr;
  Counters (*solve)(const Call& call, Table table, const Problem& problem, const u8* states,
                    size_t count, const Results& results) = nullptr;
};

struct Part {
  std::string_view name;
  Histogram depth_counts;
};

// Where users may ask for a table by its name.
enum class Offered : u8 { nowhere, in_python, everywhere };

struct Recipe {
  std::string_view name;
  std::string_view summary;
  u32 version;  // rises whenever the bytes change
  const Solver* solver;
  int variant = 0;  // tells the solver which of its tables this is
  std::array<Part, kMaxParts> parts{};
  Offered offered = Offered::everywhere;

  // A 32-bit processor cannot hold the large tables, or cannot number their bits.
  constexpr bool fits_processor() const {
    constexpr u64 kMostEntries = 160'000'000;
    return sizeof(size_t) >= sizeof(u64) ||
           std::accumulate(parts[0].depth_counts.begin(), parts[0].depth_counts.end(), u64{0}) <=
               kMostEntries;
  }
  Sizes sizes(Isa isa, int workers = 1) const { return solver->sizes(variant, isa, workers); }
  // What `Solver::count` must give.
  PartCounts expected_counts() const;
  // All that a host needs to solve `count` states.
  Batch plan(Isa isa, const Problem& problem, size_t count, int workers) const;
};

using Recipes = std::span<const Recipe>;

// One list for each puzzle, so that a program can link one puzzle alone. The cube's two-phase
// tables stand apart from its others, for the same reason.
extern const Recipes kTwoPhaseRecipes, kMetricRecipes;
extern const Recipes kCubeRecipes, kPyraminxRecipes, kSudokuRecipes, kPlayfairRecipes;

void each_recipe(FunctionRef<void(const Recipe&)> visit);
// Null if there is none.
const Recipe* find_recipe(std::string_view name);

}  // namespace prunekit::engine
