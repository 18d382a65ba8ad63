#include <doctest/doctest.h>

#include <memory>
#include <vector>

#include "cube/facelets.hpp"
#include "cube/twophase/lookup.hpp"
#include "host/chosen_isa.hpp"
#include "host/thread_executor.hpp"
#include "solved.hpp"

namespace prunekit::cube::twophase {
namespace {

constexpr size_t kCubes = 35;

const SmallTables& small_tables() {
  static const auto tables = [] {
    auto built = std::make_unique<SmallTables>();
    host::ThreadExecutor executor(2);
    REQUIRE(dispatch(best_isa(), [&]<Isa kChosen>() { return build<kChosen>(*built, executor); }));
    return built;
  }();
  return *tables;
}

TEST_CASE("twophase: threads solve and look up alike under every instruction set") {
  Random random(20);
  std::vector<Cube> cubes;
  std::vector<u8> facelets(kCubes * kFacelets);
  for (size_t i = 0; i < kCubes; ++i) {
    write_facelets(cubes.emplace_back(random_cube(random)), &facelets[i * kFacelets]);
  }
  for (const Isa isa : host::supported_isas()) {
    const Solved solved(isa, *engine::find_recipe("small"), &small_tables(), {.limits = {21}},
                        cubes);
    CHECK(solved.nodes == 580804);

    std::array<i8, kCubes> depths{};
    dispatch(isa, [&]<Isa kChosen>() {
      phase1_depths<kChosen>(small_tables(), facelets.data(), kCubes, depths.data());
    });
    u64 signature = 0;
    for (size_t i = 0; i < kCubes; ++i) {
      Cube cube = cubes[i];
      for (const u8 move : solved.moves(i)) cube = cube * kMoveCubes[move];
      CHECK(cube == Cube{});
      signature = Random::mix(signature + static_cast<u8>(depths[i]));
    }
    CHECK(signature == 15002090295299125308U);
  }
}

}  // namespace
}  // namespace prunekit::cube::twophase
