#include "engine/cube.hpp"

namespace prunekit::engine {
namespace {

using namespace cube;
using optimal::Kind;

// With fewer cubes for each worker, the slowest would keep the others waiting.
constexpr size_t kCubesPerWorker = 16;

constexpr Kind kind_of(int variant) { return static_cast<Kind>(variant); }
constexpr optimal::Table table_of(Table table) { return {kind_of(table.variant), table.block}; }

Sizes sizes(int variant, Isa /*isa*/, int workers) {
  return {optimal::table_size(kind_of(variant)),
          optimal::build_scratch_size(kind_of(variant), workers),
          optimal::solve_scratch_size(workers)};
}

PartCounts count(Table table, Executor& executor) {
  Histogram header{};
  std::ranges::copy(summary_of(table_of(table)).depth_counts, header.begin());
  return {header, optimal::count_entries(table_of(table), executor)};
}

void look_up(Isa isa, Table table, size_t /*part*/, const u8* facelets, size_t count, i8* bounds) {
  dispatch(isa,
           [&]<Isa kIsa>() { optimal::look_up<kIsa>(table_of(table), facelets, count, bounds); });
}

std::optional<size_t> answer_bytes(int variant, const Problem& problem) {
  const Metric metric = metric_of(kind_of(variant));
  const bool fits = is_cube_problem(problem) && (problem.moves & kAllMoves) == kAllMoves &&
                    problem.metric == metric && problem.limits.solutions == 0 &&
                    !problem.improves() && kind_of(variant) != Kind::phase2;
  return fits ? std::optional<size_t>(optimal::max_length_in(metric)) : std::nullopt;
}

Counters solve(const Call& call, Table table, const Problem& problem, const u8* states,
               size_t count, const Results& results) {
  const int most = problem.limits.max_length;
  return each_cube(problem, states, count, results, [&](size_t item, const Cube& cube) {
    const auto add = [&](const MoveList& solution) { results.add(item, solution); };
    const optimal::Result result =
        problem.limits.all
            ? optimal::solve_all(call.isa, table_of(table), cube, most, call.scratch, call.executor,
                                 add)
            : optimal::solve(call.isa, table_of(table), cube, most, call.scratch, call.executor);
    results.set(item, result.status, result.solution, result.lower_bound);
    return result.counters;
  });
}

}  // namespace

constinit const Solver kOptimal{
    .name = "optimal",
    .sizes = sizes,
    .build =
        [](const Call& call, int variant, u8* block) {
          return optimal::build_table(call.isa, kind_of(variant), block, call.scratch,
                                      call.executor);
        },
    .is_built = [](Table table) { return is_built(table_of(table)); },
    .count = count,
    .stored_depth =
        [](int variant, size_t part, int depth) {
          return part == 0 ? depth : optimal::stored_depth(kind_of(variant), depth);
        },
    .lookup_bytes = kFacelets,
    // Finding a depth from its remainder takes a hundred times as long as one read.
    .lookup_run = [](int variant) -> size_t { return has_lines(kind_of(variant)) ? 1 << 14 : 256; },
    .look_up = look_up,
    .state_bytes = sizeof(Cube),
    .metric = [](int variant) { return metric_of(kind_of(variant)); },
    .answer_bytes = answer_bytes,
    .plan =
        [](int, size_t count, int workers) {
          return Batch{.count = count, .spread = count < kCubesPerWorker * workers};
        },
    .solve = solve,
};

}  // namespace prunekit::engine
