// The search for a square that no keyword gives.
#pragma once

#include "base/counters.hpp"
#include "playfair/findings.hpp"
#include "simd/isa.hpp"

namespace prunekit::playfair {

// With fewer letters some square gives better English than the true one does.
inline constexpr size_t kFewestToAnneal = 36;
inline constexpr size_t kFewestWithCrib = 24;
inline constexpr size_t kFewestWithDigits = 60;

constexpr size_t fewest_to_anneal(size_t symbols, bool has_crib) {
  if (symbols != kLetters) return kFewestWithDigits;
  return has_crib ? kFewestWithCrib : kFewestToAnneal;
}

struct alignas(kCacheLine) AnnealScratch {
  JudgeScratch judge;
  Reading found;
  Counters counters;
};

struct Annealing {
  const Statistics& statistics;
  const Lexicon& lexicon;
  u64 seed;
  u64 max_steps;  // no new walk starts after so many
};

// Adds to the findings until they are sure, the steps are used up or the executor stops. Unless it
// stops, the findings and counters depend on the seed alone. `scratch` has one for each worker.
template <Isa>
Counters anneal(const Annealing& annealing, Findings& findings, AnnealScratch* scratch,
                Executor& executor);

}  // namespace prunekit::playfair
