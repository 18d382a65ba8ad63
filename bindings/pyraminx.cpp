// `_core.pyraminx`: states as packed codes.
#include "engine/pyraminx.hpp"

#include <vector>

#include "support.hpp"

namespace prunekit::bindings {
namespace for_pyraminx {

using pyraminx::Code;
using pyraminx::kStickers;
using pyraminx::Moves;

Array<Code> read_stickers(const Array<u8>& rows, int threads) {
  const size_t width = rows.ndim() == 2 ? static_cast<size_t>(rows.shape(1)) : 0;
  require(pyraminx::is_sticker_count(width), "an array of shape (n, 24), (n, 28) or (n, 36)");
  const size_t count = row_count(rows, width);
  Array<Code> codes = new_array<Code>({count});
  constexpr size_t kRun = 8192;
  run({count, kRun, kRun}, threads, py::none(),
      [in = rows.data(), out = codes.mutable_data(), width](const Call&, size_t first,
                                                            size_t length) {
        pyraminx::read_stickers(in + first * width, width, length, out + first);
        return Counters();
      });
  return codes;
}

Array<Code> read_lines(const py::bytes& data) {
  Lines lines{data};
  Array<Code> codes = new_array<Code>({lines.count()});
  run_each(codes.size(), [&, out = codes.mutable_data()](Isa, size_t line) {
    out[line] = pyraminx::read_text(lines.next());
  });
  return codes;
}

py::tuple named(const Moves& moves, int length, const py::tuple& move_names) {
  py::tuple names(static_cast<size_t>(length));
  for (int at = 0; at < length; ++at) {
    PyTuple_SET_ITEM(names.ptr(), at, py::object(move_names[moves[at]]).release().ptr());
  }
  return names;
}

// One state goes to the engine without arrays, which would take many times as long as the solve.
// Returns the length, or -1 if there is no solution.
int solve_into(Moves& moves, size_t look_ahead, const py::array& block, Code code,
               const engine::Problem& problem, const Results::Sink* every = nullptr) {
  require(look_ahead < engine::kPyraminxRecipes.size(), "the depth of a table");
  const engine::Table table = table_in(engine::kPyraminxRecipes[look_ahead], block);
  Status status = Status::stopped;
  i8 length = 0;
  i8 lower_bound = 0;
  run_once(engine::one_call(), 1, py::none(), [&](const Call& call) {
    engine::kPyraminx.solve(call, table, problem, reinterpret_cast<const u8*>(&code), 1,
                            {moves.size(), &status, moves.data(), &length, &lower_bound, every});
  });
  return status == Status::ok ? length : -1;
}

py::object solve_one(size_t look_ahead, const py::array& block, Code code, int max_length,
                     const py::tuple& move_names) {
  Moves moves;
  const int length =
      solve_into(moves, look_ahead, block, code, {.limits = {.max_length = max_length}});
  if (length < 0) return py::none();
  return named(moves, length, move_names);
}

py::list solve_all(const py::array& block, Code code, int max_length, const py::tuple& move_names) {
  std::vector<Moves> found;
  const auto keep = [&](size_t /*item*/, std::span<const u8> moves) {
    std::ranges::copy(moves, found.emplace_back().begin());
  };
  const Results::Sink sink = keep;
  Moves first;
  const int length = solve_into(first, pyraminx::kDiameter, block, code,
                                {.limits = {.max_length = max_length, .all = true}}, &sink);
  py::list listed;
  for (const Moves& moves : found) listed.append(named(moves, length, move_names));
  return listed;
}

Array<u8> stickers(Code code) {
  require(pyraminx::is_valid(code), "the code of a Pyraminx");
  Array<u8> row = new_array<u8>({kStickers});
  pyraminx::write_stickers(code, row.mutable_data());
  return row;
}

Array<u8> random_states(size_t count, u64 seed, bool tips) {
  Array<u8> rows = new_array<u8>({count, kStickers});
  run_each(count, [&, out = rows.mutable_data()](Isa, size_t item) {
    Random random(seed, item);
    pyraminx::write_stickers(pyraminx::random_code(random, tips), out + item * kStickers);
  });
  return rows;
}

Array<u8> scrambles(const py::array& block, size_t count, u64 seed, u64 start, bool tips) {
  const engine::Table table = table_in(recipe_named("pyraminx"), block);
  Array<u8> moves = new_array<u8>({count, sizeof(Moves)});
  run_each(count, [&, out = reinterpret_cast<Moves*>(moves.mutable_data())](Isa, size_t item) {
    Random random(seed, start + item);
    out[item] = pyraminx::random_scramble({table.block, table.variant}, random, tips);
  });
  return moves;
}

}  // namespace for_pyraminx

void bind_pyraminx(py::module_& module) {
  using namespace for_pyraminx;
  module.attr("DIAMETER") = pyraminx::kDiameter;
  module.def("read_stickers", read_stickers);
  module.def("read_lines", read_lines);
  module.def("read_text", pyraminx::read_text);
  module.def("solve_one", solve_one);
  module.def("solve_all", solve_all);
  module.def("stickers", stickers);
  module.def("random_states", random_states);
  module.def("scrambles", scrambles);
}

}  // namespace prunekit::bindings
