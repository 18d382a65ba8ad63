// The registry, and what every table offers by its name: build, count, look up and solve.
#include "engine/image.hpp"
#include "host/collector.hpp"
#include "support.hpp"

namespace prunekit::bindings {
namespace for_engine {

using engine::Recipe;
using engine::Solver;
// An item of a batch, and padded moves.
using Solution = std::pair<size_t, std::array<u8, Results::kMaxMoves>>;

py::dict by_part(const Recipe& recipe, const engine::PartCounts& counts) {
  py::dict parts;
  for (size_t part = 0; part < counts.size() && !recipe.parts[part].name.empty(); ++part) {
    parts[py::cast(recipe.parts[part].name)] = counts[part];
  }
  return parts;
}

py::list tables() {
  using namespace py::literals;
  py::list listed;
  engine::each_recipe([&](const Recipe& recipe) {
    const engine::Sizes sizes = recipe.sizes(Isa::portable);
    if (sizes.table == 0) return;
    const Solver& solver = *recipe.solver;
    const Metric metric = solver.metric(recipe.variant);
    const bool solves = solver.solve && solver.answer_bytes(recipe.variant, {.metric = metric});
    const py::dict entry(
        "name"_a = recipe.name, "summary"_a = recipe.summary, "version"_a = recipe.version,
        "size"_a = sizes.table, "extra_memory"_a = sizes.build_scratch, "solver"_a = solver.name,
        "metric"_a = solves ? std::optional(static_cast<int>(metric)) : std::nullopt,
        "offered"_a = recipe.offered != engine::Offered::nowhere,
        "exported"_a = recipe.offered == engine::Offered::everywhere,
        "depth_counts"_a = by_part(recipe, recipe.expected_counts()));
    listed.append(py::make_tuple(entry, solver.build != nullptr));
  });
  return listed;
}

void build(std::string_view name, py::array& block, int threads, const py::object& progress) {
  const Recipe& recipe = recipe_named(name);
  require(recipe.solver->build != nullptr, "a table that needs only its name");
  require(recipe.fits_processor(), "a 64-bit processor for this table");
  const engine::Sizes sizes = recipe.sizes(Isa::portable, std::max(threads, 1));
  u8* memory = writable_table_memory(block, sizes.table);
  engine::Batch batch = engine::one_call(sizes.build_scratch);
  batch.huge_scratch = true;
  run_once(batch, threads, progress,
           [&](const Call& call) { recipe.solver->build(call, recipe.variant, memory); });
}

py::dict count_depths(std::string_view name, const py::array& block, int threads) {
  const Recipe& recipe = recipe_named(name);
  const engine::Table table = table_in(recipe, block);
  engine::PartCounts counts{};
  run_once(engine::one_call(), threads, py::none(), [&](const Call& call) {
    if (recipe.solver->count) counts = recipe.solver->count(table, call.executor);
  });
  return by_part(recipe, counts);
}

py::bytes image_header(std::string_view name, const py::array& block) {
  const Recipe& recipe = recipe_named(name);
  auto header = engine::ImageHeader::of(recipe);
  const u8* memory = table_memory(block, header.block_size);
  run_once(engine::one_call(), 1, py::none(),
           [&](const Call& call) { header.add_checksum(memory, call.stop); });
  return as_bytes({reinterpret_cast<const u8*>(&header), sizeof(header)});
}

Array<i8> look_up(std::string_view name, const py::array& block, size_t part,
                  const Array<u8>& states, int threads) {
  const Solver& solver = *recipe_named(name).solver;
  require(solver.look_up != nullptr, "a table for lookups");
  const engine::Table table = table_in(recipe_named(name), block);
  const size_t count = row_count(states, solver.lookup_bytes);
  const size_t length = solver.lookup_run(table.variant);
  Array<i8> depths = new_array<i8>({count});
  run({count, length, length}, threads, py::none(),
      [&, in = states.data(), out = depths.mutable_data()](const Call& call, size_t first,
                                                           size_t n) {
        solver.look_up(call.isa, table, part, in + first * solver.lookup_bytes, n, out + first);
        return Counters();
      });
  return depths;
}

// The goal's bytes stay with `fields`.
engine::Problem problem_of(const py::dict& fields) {
  engine::Problem problem;
  size_t known = 0;
  problem.each_field([&]<typename Field>(const char* name, Field& field) {
    if (known == fields.size() || !fields.contains(name)) return;
    // An enumeration comes as its number.
    field =
        Field(fields[name].template cast<std::conditional_t<std::is_enum_v<Field>, u8, Field>>());
    ++known;
  });
  require(known == fields.size(), "only the fields of a problem");
  return problem;
}

bool spreads(std::string_view name, size_t count, int threads) {
  const Recipe& recipe = recipe_named(name);
  return recipe.solver->plan && recipe.solver->plan(recipe.variant, count, threads).spread;
}

py::tuple solve(std::string_view name, const py::array& block, const Array<u8>& states,
                const py::dict& fields, int threads, const py::object& progress, bool in_detail) {
  const Recipe& recipe = recipe_named(name);
  const Solver& solver = *recipe.solver;
  const engine::Table table = table_in(recipe, block);
  const engine::Problem problem = problem_of(fields);
  const auto width = solver.solve ? solver.answer_bytes(table.variant, problem) : std::nullopt;
  if (!width) throw std::invalid_argument("this table cannot solve that problem");
  const size_t count = row_count(states, solver.state_bytes);

  Array<u8> status = new_array<u8>({count}), answers = new_array<u8>({count, *width});
  Array<i8> length = new_array<i8>({count}), lower_bound = new_array<i8>({count});
  host::Collector<Solution> every;
  const auto keep = [&](size_t item, std::span<const u8> moves) {
    Solution solution{item, {}};
    std::fill(std::ranges::copy(moves, solution.second.begin()).out, solution.second.end(),
              Results::kPadding);
    every.add(solution);
  };
  const Results::Sink sink = keep;
  const Results results{*width,
                        reinterpret_cast<Status*>(status.mutable_data()),
                        answers.mutable_data(),
                        length.mutable_data(),
                        lower_bound.mutable_data(),
                        &sink};

  engine::Batch batch = recipe.plan(host::chosen_isa(), problem, count, std::max(threads, 1));
  batch.own_progress = in_detail;
  const Counters counters = run(
      batch, threads, progress, [&, in = states.data()](const Call& call, size_t first, size_t n) {
        return solver.solve(call, table, problem, in + first * solver.state_bytes, n,
                            results.from(first));
      });
  return py::make_tuple(status, length, answers, lower_bound, counters.nodes, counters.probes,
                        every.take());
}

}  // namespace for_engine

void bind_engine(py::module_& module) {
  using namespace for_engine;
  module.def("tables", tables);
  module.def("build", build);
  module.def("count_depths", count_depths);
  module.def("image_header", image_header);
  module.def("look_up", look_up);
  module.def("spreads", spreads);
  module.def("solve", solve);
}

}  // namespace prunekit::bindings
