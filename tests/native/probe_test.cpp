#include <doctest/doctest.h>

#include <array>

#include "host/chosen_isa.hpp"
#include "probe/compute.hpp"
#include "probe/memory.hpp"

namespace prunekit::probe {
namespace {

constexpr u32 kLines = 48;
constexpr size_t kBytes = kLines * kCacheLine;

TEST_CASE("the probes do the same work under every instruction set") {
  alignas(kCacheLine) std::array<u32, kLines * kWordsPerLine> region{};
  fill(region.data(), 0, kLines);
  CHECK(random_reads(region.data(), kLines, 1, 1000, 7) == 2207847064006);
  CHECK(random_reads(region.data(), kLines, kMaxInFlight, 1000, 7) == 2224750978730);
  CHECK(reference_loop(1000) == 18331514776385738618U);

  // One bit a word, so that some masks are disjoint and some are not.
  for (u32& word : region) word = u32{1} << word % 32;
  const auto* bytes = reinterpret_cast<const u8*>(region.data());
  const auto results = [&]<Isa kChosen>() {
    return std::array{disjoint_masks<kChosen>(bytes, kBytes, 128, 200),
                      disjoint_masks<kChosen>(bytes, kBytes, 256, 200),
                      disjoint_masks<kChosen>(bytes, kBytes, 512, 200),
                      shuffle_bytes<kChosen>(bytes, kBytes, 200),
                      sum_in_order<kChosen>(bytes, kBytes)};
  };
  for (const Isa isa : host::supported_isas()) {
    CHECK(dispatch(isa, results) == dispatch(Isa::portable, results));
  }
}

}  // namespace
}  // namespace prunekit::probe
