#include <doctest/doctest.h>

#include <algorithm>
#include <vector>

#include "engine/cube.hpp"
#include "host/chosen_isa.hpp"
#include "host/pages.hpp"
#include "host/thread_executor.hpp"
#include "solved.hpp"

namespace prunekit::cube::optimal {
namespace {

constexpr Kind kKind = Kind::line_tiny;
constexpr size_t kCubes = 5;

// Neither the table nor the scratch memory may need an initial value.
void build_in_dirty_memory(Isa isa, const host::Pages& block) {
  host::ThreadExecutor executor(2);
  const host::Pages scratch(build_scratch_size(kKind, executor.workers()));
  std::fill_n(block.data(), block.size(), static_cast<u8>(isa));
  std::fill_n(scratch.data(), scratch.size(), 0xa5);
  REQUIRE(build_table(isa, kKind, block.data(), scratch.data(), executor));
}

u64 signature_of(const host::Pages& block) {
  u64 signature = 0;
  for (size_t i = 0; i < block.size(); ++i) signature = Random::mix(signature + block.data()[i]);
  return signature;
}

TEST_CASE("optimal: every instruction set builds the same table, and threads search it alike") {
  Random random(6);
  std::vector<Cube> cubes(kCubes);
  for (size_t i = 0; i < kCubes; ++i) {
    MoveList scramble;
    while (scramble.length < 8 + i) scramble.append(static_cast<int>(random.below(kMoves)));
    for (const u8 move : scramble) cubes[i] = cubes[i] * kMoveCubes[move];
  }

  const host::Pages block(table_size(kKind));
  for (const Isa isa : host::supported_isas()) {
    build_in_dirty_memory(isa, block);
    CHECK(signature_of(block) == 4511779110979836525U);

    const engine::Recipe recipe{"tiny", "", 0, &engine::kOptimal, static_cast<int>(kKind)};
    const Solved solved(isa, recipe, block.data(), {.limits = {kMaxLength}}, cubes);
    CHECK(solved.nodes == 138444);
    REQUIRE(solved.length == std::vector<i8>{8, 9, 10, 11, 12});
    for (size_t i = 0; i < kCubes; ++i) {
      Cube cube = cubes[i];
      for (const u8 move : solved.moves(i)) cube = cube * kMoveCubes[move];
      CHECK(cube == Cube{});
    }

    const engine::Problem all{.limits = {.max_length = kMaxLength, .all = true}};
    CHECK(Solved(isa, recipe, block.data(), all, std::vector{cubes[0]}).items_of_all.size() == 1);
  }
}

}  // namespace
}  // namespace prunekit::cube::optimal
