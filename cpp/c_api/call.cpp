#include "c_api/call.hpp"

#include <array>
#include <atomic>

namespace prunekit::c_api {
namespace {

static_assert(PRUNEKIT_ALIGNMENT == kCacheLine);
static_assert(to_c(Status::ok) == PRUNEKIT_OK && to_c(Status::invalid) == PRUNEKIT_INVALID &&
              to_c(Status::no_solution) == PRUNEKIT_NO_SOLUTION &&
              to_c(Status::stopped) == PRUNEKIT_STOPPED &&
              to_c(Status::many_solutions) == PRUNEKIT_MANY_SOLUTIONS);

constexpr int kUnknown = -1;
// The library's only variable: asking the processor can take longer than solving a puzzle.
std::atomic<int> known_isa{kUnknown};

}  // namespace

Isa isa() {
  int known = known_isa.load(std::memory_order_relaxed);
  if (known == kUnknown) {
    known = static_cast<int>(best_isa());
    known_isa.store(known, std::memory_order_relaxed);
  }
  return static_cast<Isa>(known);
}

bool begin_answer(const char* puzzle, char* answer) {
  if (answer == nullptr || answer == puzzle) return false;
  *answer = '\0';
  return puzzle != nullptr;
}

}  // namespace prunekit::c_api

const char* prunekit_version(void) { return PRUNEKIT_VERSION; }

const char* prunekit_status_text(prunekit_status status) {
  static constexpr std::array kTexts{
      "ok",
      "the puzzle is unreadable or impossible",
      "there is no solution within the limit",
      "stopped",
      "there is more than one solution",
      "an argument is null, unknown or out of range",
      "a buffer is missing, too small or not aligned",
      "the table is unfinished, damaged, of another version or for another solver",
      "this table needs a 64-bit processor",
  };
  return static_cast<size_t>(status) < kTexts.size() ? kTexts[status] : "unknown status";
}
