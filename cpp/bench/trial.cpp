#include "bench/trial.hpp"

#include <cstring>

#include "bench/text.hpp"
#include "c_api/tables.hpp"

namespace prunekit::bench {

double Samples::median() const {
  std::array<float, kMost> ordered = values;
  std::partial_sort_copy(values.begin(), values.begin() + count, ordered.begin(), ordered.end());
  return (ordered[count / 2] + ordered[(count - 1) / 2]) / 2;
}

Trial::Trial(const Setup& setup, WorkloadResult& result)
    : workload(*result.workload), isa(setup.isa), setup_(setup), result_(result) {}

u8* Trial::take_bytes(u64 size) {
  const u64 first = taken_;
  taken_ += (size + kCacheLine - 1) / kCacheLine * kCacheLine;
  if (taken_ <= setup_.buffer.size()) return setup_.buffer.data() + first;
  result_.bytes_wanted = std::max(result_.bytes_wanted, taken_);
  return nullptr;
}

size_t Trial::room() const {
  return setup_.buffer.size() - std::min<u64>(taken_, setup_.buffer.size());
}

size_t Trial::piece_length(size_t item_bytes, size_t most) const {
  // Shorter pieces would time the clock. Whole multiples of this leave no padding between arrays.
  constexpr size_t kShortest = kCacheLine;
  const size_t fitting =
      std::min({room() / item_bytes, most, round_up(workload.operations, kShortest)});
  return std::max(fitting / kShortest * kShortest, kShortest);
}

const engine::Recipe& Trial::recipe() const { return *engine::find_recipe(workload.table); }

engine::Call Trial::call(u8* scratch) {
  static constexpr auto kNoDeadline = [](double /*seconds*/) {};
  return {isa, scratch, executor_, kNeverStop, kNoDeadline};
}

engine::Table Trial::table() {
  const engine::Recipe& wanted = recipe();
  engine::Table table{wanted.variant, nullptr};
  c_api::open_image(setup_.port.table, {&wanted, 1}, *wanted.solver, c_api::Work(nullptr), table);
  if (table.block != nullptr) return table;

  const engine::Sizes sizes = wanted.sizes(isa);
  u8* block = take(sizes.table);
  const u64 without_scratch = taken_;
  u8* scratch = take(sizes.build_scratch);
  if (is_sound()) {
    std::memset(block, 0, sizes.table);
    wanted.solver->build(call(scratch), wanted.variant, block);
  }
  taken_ = without_scratch;
  return {wanted.variant, block};
}

bool Trial::again() {
  if (!sampling_) start_ = setup_.port.seconds();
  if (sampling_ && is_sound()) record();
  sampling_ = true;
  inputs = answers = known = Digest();
  seconds_ = 0;
  counters_ = {};
  return is_sound() && setup_.wants_more(result_.samples, setup_.port.seconds() - start_);
}

void Trial::record() {
  require(workload.inputs.empty() || workload.inputs == Hex(inputs.value()),
          "its inputs are not the pinned ones");
  require(workload.answers.empty() ||
              workload.answers.find(Hex(known.value())) != std::string_view::npos,
          "its answers are not the known ones");
  require(result_.samples.count == 0 ||
              (result_.answers == answers.value() && result_.counters.nodes == counters_.nodes),
          "the same work gave other answers");
  result_.answers = answers.value();
  result_.counters = counters_;
  result_.samples.add(seconds_ / static_cast<double>(workload.operations));
}

void Trial::time(FunctionRef<Counters()> work) {
  const double start = setup_.port.seconds();
  counters_ += work();
  seconds_ += setup_.port.seconds() - start;
}

void Trial::require(bool holds, std::string_view fault) {
  if (!holds && fault_.empty()) fault_ = fault;
}

void build_table(Trial& trial) {
  const engine::Recipe& recipe = trial.recipe();
  const engine::Sizes sizes = recipe.sizes(trial.isa);
  u8* block = trial.take(sizes.table);
  const engine::Call call = trial.call(trial.take(sizes.build_scratch));
  while (trial.again()) {
    // As in Python, a build includes clearing its memory.
    trial.time([&] {
      std::memset(block, 0, sizes.table);
      recipe.solver->build(call, recipe.variant, block);
      return Counters();
    });
    trial.answers.begin_array("|u1", sizes.table);
    trial.answers.add(block, sizes.table);
    trial.known = trial.answers;
  }
}

}  // namespace prunekit::bench
