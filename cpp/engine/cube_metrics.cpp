// The two-phase solver in the metrics other than face turns. Firmware links none of this.
#include "engine/cube.hpp"

namespace prunekit::engine {
namespace {

using namespace cube;
using twophase::FullTables;
using twophase::MetricFullTables;
using twophase::MetricSmallTables;

constexpr int variant_of(Metric metric, TwoPhaseTables set) {
  return 2 * static_cast<int>(metric) + set;
}
constexpr Metric metric_of(int variant) { return static_cast<Metric>(variant / 2); }
constexpr bool is_full(int variant) { return variant % 2 == kFull; }

const auto& small(Table table) { return *reinterpret_cast<const MetricSmallTables*>(table.block); }
const auto& full(Table table) { return *reinterpret_cast<const MetricFullTables*>(table.block); }

Sizes sizes(int variant, Isa /*isa*/, int /*workers*/) {
  if (!is_full(variant)) return {sizeof(MetricSmallTables)};
  return {MetricFullTables::bytes(metric_of(variant)), twophase::kMetricFullScratchBytes};
}

bool build(const Call& call, int variant, u8* block) {
  return dispatch(call.isa, [&]<Isa kIsa>() {
    return is_full(variant) ? twophase::build<kIsa>(*reinterpret_cast<MetricFullTables*>(block),
                                                    metric_of(variant), call.scratch, call.executor)
                            : twophase::build<kIsa>(*reinterpret_cast<MetricSmallTables*>(block),
                                                    metric_of(variant), call.executor);
  });
}

bool is_built(Table table) {
  const twophase::MetricSharedTables& shared = small(table).shared;  // both sets start with them
  return shared.is_complete() && shared.metric == metric_of(table.variant);
}

PartCounts count(Table table, Executor& executor) {
  const twophase::EntryShape& shape = twophase::rules_of(metric_of(table.variant)).shape;
  const auto masks = [&](const void* part, size_t entries, size_t entry_bytes) {
    return table::count_depth_bytes(static_cast<const u8*>(part) + shape.depth_bit / 8, entries,
                                    entry_bytes, executor);
  };
  const auto bytes = [&](const auto& part) {
    return table::count_depth_bytes(part, sizeof(part), 1, executor);
  };
  const MetricSmallTables& tables = small(table);
  const Histogram corners = bytes(tables.shared.corners_and_slice);
  if (is_full(table.variant)) {
    return {masks(full(table).phase1(), FullTables::kPhase1Entries, shape.bytes()),
            bytes(full(table).phase2), corners};
  }
  return {masks(tables.twist_masks, MetricSmallTables::kTwistEntries, sizeof(u64)),
          table::count_nibbles(tables.pattern_depths, sizeof(tables.pattern_depths), executor),
          bytes(tables.edge_depths), corners};
}

Counters solve(const Call& call, Table table, const Problem& problem, const u8* states,
               size_t count, const Results& results) {
  const auto search = [&](const Cube& cube, u32 turns, Stop stop, twophase::Shortlist& list) {
    return dispatch(call.isa, [&]<Isa kIsa>() {
      return is_full(table.variant) ? twophase::solve<kIsa>(full(table), cube, turns, stop, list)
                                    : twophase::solve<kIsa>(small(table), cube, turns, stop, list);
    });
  };
  return solve_two_phase(call, problem, states, count, results, search);
}

// clang-format off
constexpr Part kQuarterCorners
    {"corners", {1, 1, 4, 3, 15, 23, 117, 233, 654, 1094, 1993, 2758, 4049, 5590, 6763, 8145, 8668,
        7489, 7872, 5142, 3068, 2738, 12}};
constexpr Part kAxialCorners
    {"corners", {1, 8, 24, 159, 830, 2072, 3762, 5768, 8544, 11256, 11472, 12000, 7128, 3072, 336}};
constexpr Part kAxialQuarterCorners
    {"corners", {1, 3, 5, 11, 39, 81, 291, 760, 1057, 1865, 3219, 2461, 6601, 5985, 6853, 10439,
        5562, 9161, 5644, 3028, 2877, 489}};

constexpr Recipe kRecipes[]{
    {"small-quarter", "cube, two-phase in quarter turns: for single solves", 1,
     &kTwoPhaseInMetrics, variant_of(Metric::quarter, kSmall), {{
        {"twist", {1, 1, 4, 32, 220, 1823, 14053, 94826, 416761, 654898, 146637, 1300, 4}},
        {"flip", {1, 4, 34, 296, 2276, 17520, 112797, 453554, 417752, 9524, 2}},
        {"edges", {1, 1, 4, 3, 16, 24, 126, 254, 1015, 2203, 7596, 17407, 51281, 119024, 296236,
            615286, 1101936, 1253372, 815431, 313679, 51113, 3867, 365}},
        kQuarterCorners}}},
    {"full-quarter", "cube, two-phase in quarter turns: for batches", 1,
     &kTwoPhaseInMetrics, variant_of(Metric::quarter, kFull), {{
        {"phase1", {1, 1, 4, 34, 236, 2143, 18890, 165287, 1402329, 10909711, 58139033, 90127969,
            9543849, 2193}},
        {"phase2", {1, 1, 4, 3, 12, 18, 96, 176, 584, 1040, 2849, 6050, 17449, 37959, 98204, 211501,
            519549, 1126657, 2615465, 5257657, 10405979, 16847083, 22918915, 23081667, 17585703,
            9013716, 1634268, 219175, 3800, 177, 2}},
        kQuarterCorners}}},
    {"small-axial", "cube, two-phase in axial moves: for single solves", 1,
     &kTwoPhaseInMetrics, variant_of(Metric::axial, kSmall), {{
        {"twist", {1, 2, 25, 323, 5465, 86064, 746223, 491581, 876}},
        {"flip", {1, 6, 128, 2169, 33722, 317250, 626036, 34448}},
        {"edges", {1, 8, 28, 242, 1678, 11175, 67752, 344568, 1267045, 2145382, 745040, 62437,
            4884}},
        kAxialCorners}}},
    {"full-axial", "cube, two-phase in axial moves: for batches", 1,
     &kTwoPhaseInMetrics, variant_of(Metric::axial, kFull), {{
        {"phase1", {1, 2, 28, 391, 6874, 135182, 2846348, 47483580, 118268048, 1571223, 3}},
        {"phase2", {1, 8, 29, 158, 911, 4116, 18914, 86678, 378719, 1570401, 5834132, 16690978,
            29503758, 31957006, 21557246, 3932082, 70611, 12}},
        kAxialCorners}}},
    {"small-axial-qt", "cube, two-phase in axial quarter turns: for single solves", 1,
     &kTwoPhaseInMetrics, variant_of(Metric::axial_quarter, kSmall), {{
        {"twist", {1, 2, 16, 149, 1555, 14867, 142744, 710416, 457533, 3277}},
        {"flip", {1, 6, 76, 917, 11134, 116490, 624100, 260936, 100}},
        {"edges", {1, 3, 5, 12, 62, 112, 564, 1652, 4263, 15780, 45103, 108344, 360284, 704584,
            1362815, 1471280, 482300, 83555, 9232, 289}},
        kAxialQuarterCorners}}},
    {"full-axial-qt", "cube, two-phase in axial quarter turns: for batches", 1,
     &kTwoPhaseInMetrics, variant_of(Metric::axial_quarter, kFull), {{
        {"phase1", {1, 2, 19, 195, 2171, 24493, 300840, 3698087, 37745509, 116449318, 12090731,
            314}},
        {"phase2", {1, 3, 5, 13, 44, 64, 395, 717, 2212, 6226, 14322, 45733, 104126, 277231, 717054,
            1646269, 3848398, 8341497, 13935126, 20948285, 23340418, 19770421, 14261347, 4070204,
            266452, 9154, 43}},
        kAxialQuarterCorners}}},
};
// clang-format on

}  // namespace

constinit const Recipes kMetricRecipes{kRecipes};

constinit const Solver kTwoPhaseInMetrics{
    .name = "two-phase",
    .sizes = sizes,
    .build = build,
    .is_built = is_built,
    .count = count,
    .state_bytes = sizeof(Cube),
    .metric = metric_of,
    .answer_bytes =
        [](int variant, const Problem& problem) {
          return two_phase_width(metric_of(variant), problem);
        },
    .plan = [](int, size_t count, int) { return Batch{.count = count}; },
    .solve = solve,
};

}  // namespace prunekit::engine
