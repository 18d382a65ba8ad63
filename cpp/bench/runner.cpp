// prunekit_bench: reads the options, runs the probes and the workloads, and writes the log.
#include <algorithm>

#include "bench/probes.hpp"
#include "bench/profile.hpp"
#include "bench/trial.hpp"
#include "c_api/tables.hpp"
#include "engine/image.hpp"

namespace prunekit::bench {
namespace {

enum Exit : u8 { kDone, kFailed, kWrongCall };

constexpr Workload kWorkloads[]{
#include "shared_workloads.inc"
};

// What runs a workload, by the start of its id.
struct Method {
  std::string_view start;
  void (*run)(Trial& trial);
};
constexpr Method kMethods[]{
    {"twophase.lookup", look_up_cubes},
    {"twophase.solve", solve_cubes},
    {"twophase.build", build_table},
    {"pyraminx.lookup", look_up_pyraminxes},
    {"pyraminx.solve", solve_pyraminxes},
    {"pyraminx.search", solve_pyraminxes},
    {"pyraminx.build", build_table},
    {"sudoku.solve", solve_sudokus},
    {"sudoku_search.chunk_loop", loop_over_chunks},
    {"sudoku_search.random_chunk", loop_over_random_chunk},
};

constexpr const Method* method_of(const Workload& workload) {
  return std::ranges::find_if(
      kMethods, [&](const Method& each) { return workload.id.starts_with(each.start); });
}
static_assert(std::ranges::count(kWorkloads, std::end(kMethods), method_of) == 0,
              "a row of shared.csv has no method");

class Runner {
 public:
  explicit Runner(const prunekit_port& port) : setup_{port}, log_{port.print} {}

  Exit run(std::span<char* const> options) {
    if (const Exit exit = read_options(options)) return exit;
    if (const Exit exit = check_port()) return exit;
    write(log_, "prunekit-bench ", PRUNEKIT_VERSION, "\n");
    if (setup_.port.emulator != nullptr) {
      write(log_, "Emulated by ", Quoted{setup_.port.emulator},
            ": these times are no real processor's.\n");
    }
    const double start = setup_.port.seconds();
    figures_.reference.add(time_reference(setup_));
    run_probes(setup_, figures_);
    for (WorkloadResult& result : figures_.workloads) {
      if (const Exit exit = measure(result)) return exit;
    }
    figures_.seconds = setup_.port.seconds() - start;
    setup_.port.save != nullptr ? write_profile(Printer{setup_.port.save}, setup_, figures_)
                                : log_profile();
    return kDone;
  }

 private:
  Exit fail(Exit exit, const auto&... words) const {
    const auto complain = setup_.port.complain;
    write(complain != nullptr ? Printer{complain} : log_, "prunekit-bench: error: ", words...,
          "\n");
    return exit;
  }

  Exit read_options(std::span<char* const> options) {
    // Two passes, since --quick decides what --only may match.
    for (size_t at = 0; at < options.size(); ++at) {
      const std::string_view option = options[at];
      if (option == "--quick") {
        setup_.quick = true;
      } else if (option != "--only" && option != "--emulator") {
        return fail(kWrongCall, "there is no option ", Quoted{option});
      } else if (++at == options.size()) {
        return fail(kWrongCall, option, " needs a value");
      } else if (option == "--emulator") {
        setup_.port.emulator = options[at];
      }
    }
    std::array<bool, std::size(kWorkloads)> chosen{};
    for (size_t at = 0; at < options.size(); ++at) {
      const std::string_view option = options[at];
      at += option != "--quick";
      if (option == "--only" && !choose(options[at], chosen.data())) {
        return fail(kWrongCall, "no workload's name contains ", Quoted{options[at]},
                    setup_.quick ? " in a quick run" : "");
      }
    }
    if (std::ranges::count(chosen, true) == 0) choose("", chosen.data());
    size_t count = 0;
    for (size_t i = 0; i < chosen.size(); ++i) {
      if (chosen[i]) results_[count++].workload = &kWorkloads[i];
    }
    figures_.workloads = std::span(results_).first(count);
    return kDone;
  }

  bool choose(std::string_view text, bool* chosen) const {
    bool found = false;
    for (size_t i = 0; i < std::size(kWorkloads); ++i) {
      const bool offered = !setup_.quick || kWorkloads[i].tier == "quick";
      if (offered && kWorkloads[i].id.find(text) != std::string_view::npos)
        found = chosen[i] = true;
    }
    return found;
  }

  Exit check_port() {
    const prunekit_port& port = setup_.port;
    const size_t skipped = (0 - reinterpret_cast<std::uintptr_t>(port.buffer)) % kCacheLine;
    if (port.buffer == nullptr || port.buffer_size < skipped + kSmallestBuffer) {
      return fail(kWrongCall, "the buffer needs at least ", skipped + kSmallestBuffer, " bytes");
    }
    setup_.buffer = {static_cast<u8*>(port.buffer) + skipped,
                     (port.buffer_size - skipped) / kCacheLine * kCacheLine};

    setup_.isa = best_isa();
    if (port.instruction_set != nullptr) {
      const std::string_view name = port.instruction_set;
      const auto* named = std::ranges::find(kAllIsas, name, isa_name);
      if (named == kAllIsas.end() || !isa_supported(*named)) {
        return fail(kWrongCall, "there is no instruction set ", Quoted{name}, " here");
      }
      setup_.isa = *named;
    }
    if (!clock_runs()) return fail(kFailed, "the port's clock stands still");
    if (port.table != nullptr && !table_is_sound()) {
      return fail(kFailed, "the port's table is damaged, not aligned, or of another version");
    }
    return kDone;
  }

  bool clock_runs() const {
    constexpr u32 kMostReadings = 10'000'000;
    const double start = setup_.port.seconds();
    for (u32 reading = 0; reading < kMostReadings; ++reading) {
      if (setup_.port.seconds() > start) return true;
    }
    return false;
  }

  bool table_is_sound() const {
    const prunekit_port& port = setup_.port;
    if (!c_api::is_aligned(port.table) || port.table_size < sizeof(engine::ImageHeader))
      return false;
    std::array<char, sizeof(engine::ImageHeader::name) + 1> name{};
    std::ranges::copy(static_cast<const engine::ImageHeader*>(port.table)->name, name.begin());
    return prunekit_check(name.data(), port.table, port.table_size, nullptr) == PRUNEKIT_OK;
  }

  Exit measure(WorkloadResult& result) {
    const Workload& workload = *result.workload;
    if (figures_.reference.count < Samples::kMost) figures_.reference.add(time_reference(setup_));
    Trial trial(setup_, result);
    method_of(workload)->run(trial);
    if (!trial.fault().empty())
      return fail(kFailed, workload.id, " gave a wrong answer: ", trial.fault());
    if (result.bytes_wanted != 0) {
      write(log_, "skipped ", workload.id, ": ");
      write_why_skipped(log_, setup_, result);
    } else {
      write(log_, workload.id, ": ", Fraction{result.samples.median()}, " s per ", workload.unit,
            setup_.port.emulator != nullptr ? " (emulated)" : "");
    }
    log_("\n");
    return kDone;
  }

  // A serial line may lose characters, so a checksum follows. Terminals change line ends and pad
  // lines, so it leaves out white space.
  void log_profile() const {
    Digest checksum;
    const auto print_and_add = [&](std::string_view text) {
      log_(text);
      for (const char& letter : text) checksum.add(&letter, letter > ' ' ? 1 : 0);
    };
    write_profile(print_and_add, setup_, figures_);
    write(log_, "prunekit-bench: end of log 1, checksum ", Hex(checksum.value()), "\n");
  }

  Setup setup_;
  Printer log_;
  Figures figures_;
  std::array<WorkloadResult, std::size(kWorkloads)> results_;
};

}  // namespace
}  // namespace prunekit::bench

int prunekit_bench(const prunekit_port* port, int count, char* const* options) {
  using namespace prunekit::bench;
  if (port == nullptr || port->seconds == nullptr || port->print == nullptr || count < 0)
    return kWrongCall;
  return Runner(*port).run({options, static_cast<size_t>(count)});
}
