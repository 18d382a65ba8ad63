// `_core.sudoku_search`: the low-clue search, and its hot loops by themselves.
#include "host/collector.hpp"
#include "sudoku_arrays.hpp"

namespace prunekit::bindings {
namespace for_sudoku_search {

using namespace sudoku::search;
using sudoku::Grid;

using LimitValues = std::array<int, sizeof(Limits) / sizeof(int)>;

constexpr size_t kWordsPerClueSet = sizeof(BandClues) / sizeof(u64);

// Where the workers leave their puzzles, for the progress callback to collect.
using Finds = host::Collector<Grid>;

template <typename Choice>
Choice choice(int number) {
  const int last = std::same_as<Choice, Method> ? 1 : std::same_as<Choice, Loop> ? 2 : 3;
  require(number >= 0 && number <= last, "one of the choices");
  return static_cast<Choice>(number);
}

py::tuple search(const Array<u8>& cells, int clues, int method, int passes, int loop,
                 const LimitValues& limits, const std::array<u64, 2>& allowed, Finds& finds,
                 int threads, std::optional<double> timeout, const py::object& progress) {
  const Request request{solved_grid(cells),      clues,
                        choice<Method>(method),  choice<Passes>(passes),
                        choice<Loop>(loop),      std::bit_cast<Limits>(limits),
                        {allowed[0], allowed[1]}};
  const size_t scratch =
      engine::search_scratch_size(host::chosen_isa(), request.passes, std::max(threads, 1));
  const auto on_puzzle = [&](const Grid& puzzle) { finds.add(puzzle); };
  Tally tally;
  Status status{};
  run_once(
      engine::one_call(scratch, timeout.value_or(engine::kForever)), threads, progress,
      [&](const Call& call) { status = engine::find_puzzles(call, request, on_puzzle, tally); });
  require(status != Status::invalid, "numbers within their ranges");
  return py::make_tuple(status == Status::ok, tally.counts);
}

std::span<const BandClues> as_list(const Array<u64>& words) {
  return {reinterpret_cast<const BandClues*>(words.data()), row_count(words, kWordsPerClueSet)};
}

py::list chunk_steps(const Array<u8>& cells, size_t count) {
  const Grid grid = solved_grid(cells);
  py::list steps;
  const auto keep = [&](const Chunk& chunk) {
    const py::gil_scoped_acquire gil;
    steps.append(py::make_tuple(as_rows<u64>(chunk.xs), as_rows<u64>(chunk.ys), chunk.blocks));
  };
  const size_t scratch = engine::search_scratch_size(host::chosen_isa(), Request().passes, 1);
  run_once(engine::one_call(scratch), 1, py::none(),
           [&](const Call& call) { engine::sample_chunks(call, grid, count, keep); });
  return steps;
}

Array<u64> chunk_survivors(const Array<u64>& xs, const Array<u64>& ys, int blocks, u32 stack_caps,
                           int tile, int loop) {
  require(blocks >= 1 && blocks <= kVectorBits / 128 && tile >= 1 && tile <= kMaxTile,
          "numbers within their ranges");
  const Chunk chunk{as_list(xs), as_list(ys), blocks, stack_caps, tile};
  std::vector<std::array<u64, 2>> found;
  run_once(engine::one_call(kChunkScratchBytes), 1, py::none(), [&](const Call& call) {
    engine::run_chunk(call, choice<Loop>(loop), chunk,
                      [&](size_t x, size_t y) { found.push_back({x, y}); });
  });
  return as_rows<u64, std::array<u64, 2>>(found);
}

Array<u64> pair_rivals(const Array<u8>& cells, const Array<u64>& clues) {
  const auto count = static_cast<size_t>(clues.size());
  auto changed = new_array<u64>({count});
  engine::find_pair_rivals(host::chosen_isa(), solved_grid(cells), {clues.data(), count},
                           changed.mutable_data());
  return changed;
}

}  // namespace for_sudoku_search

void bind_sudoku_search(py::module_& module) {
  using namespace for_sudoku_search;
  module.attr("STAGES") = kStageNames;
  module.attr("LIMITS") = std::bit_cast<LimitValues>(Limits{});
  py::class_<Finds>(module, "Finds").def(py::init()).def("take", [](Finds& finds) {
    return as_rows<u8, Grid>(finds.take());
  });
  module.def("search", search);
  module.def("chunk_steps", chunk_steps);
  module.def("chunk_survivors", chunk_survivors);
  module.def("pair_rivals", pair_rivals);
}

}  // namespace prunekit::bindings
