// The entry of the general search. Its tables depend on the question, so no recipe lists them.
#pragma once

#include "engine/call.hpp"
#include "twisty/search.hpp"
#include "twisty/text.hpp"

namespace prunekit::engine {

// Whether every size and index of the model is one that the kernels can follow.
bool is_sound(const twisty::Model& model);

Batch plan_fill(const twisty::Model& model, const twisty::Grid& grid, int workers);
bool fill(const Call& call, const twisty::Model& model, const twisty::Grid& grid, u64 enough,
          u8* block);

struct TwistyJob {
  const twisty::Model& model;
  twisty::Pruning pruning;
  twisty::Request request;

  Batch plan(size_t count, double timeout) const;
  // `nodes` gets each state's own count.
  Counters solve(const Call& call, const twisty::Colour* states, size_t count,
                 const Results& results, u64* nodes) const;
};

}  // namespace prunekit::engine
