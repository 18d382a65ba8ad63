// Solves a batch as the bindings do: through the engine and the host's runner.
#pragma once

#include <doctest/doctest.h>

#include <vector>

#include "engine/registry.hpp"
#include "host/batch.hpp"
#include "host/collector.hpp"

namespace prunekit {

struct Solved {
  template <typename State>
  Solved(Isa isa, const engine::Recipe& recipe, const void* block, const engine::Problem& problem,
         const std::vector<State>& states, int threads = 2)
      : width(recipe.solver->answer_bytes(recipe.variant, problem).value_or(0)),
        status(states.size()),
        length(states.size()),
        lower_bound(states.size()),
        answers(states.size() * width) {
    REQUIRE(width > 0);
    host::Collector<size_t> found;
    const auto keep = [&](size_t item, std::span<const u8>) { found.add(item); };
    const Results::Sink sink = keep;
    const Results results{width,         status.data(),      answers.data(),
                          length.data(), lower_bound.data(), &sink};
    const auto solve = [&](const engine::Call& call, size_t first, size_t count) {
      return recipe.solver->solve(call, {recipe.variant, static_cast<const u8*>(block)}, problem,
                                  reinterpret_cast<const u8*>(&states[first]), count,
                                  results.from(first));
    };
    host::ThreadExecutor executor(threads);
    nodes = host::run_batch(recipe.plan(isa, problem, states.size(), threads), isa, executor, solve)
                .nodes;
    items_of_all = found.take();
  }

  std::span<const u8> row(size_t item) const { return {&answers[item * width], width}; }
  std::span<const u8> moves(size_t item) const { return row(item).first(length[item]); }

  size_t width;
  std::vector<Status> status;
  std::vector<i8> length;
  std::vector<i8> lower_bound;
  std::vector<u8> answers;
  std::vector<size_t> items_of_all;
  u64 nodes = 0;
};

}  // namespace prunekit
