#include "engine/image.hpp"

#include <cstring>

#include "base/random.hpp"

namespace prunekit::engine {

ImageHeader ImageHeader::of(const Recipe& recipe) {
  ImageHeader header{.version = {recipe.version},
                     .block_size = round_up(recipe.sizes(Isa::portable).table, kCacheLine)};
  std::ranges::copy(recipe.name, header.name.begin());
  return header;
}

// Each step is one to one, so a change within one word always shows.
bool ImageHeader::add_checksum(const u8* block, Stop stop) {
  std::array<u64, 8> lanes{};
  const bool whole = each_stretch(block_size, stop, [&](size_t from, size_t to) {
    for (size_t at = from; at < to; at += sizeof(lanes)) {
      std::array<u64, 8> words;
      std::memcpy(words.data(), block + at, sizeof(words));
      for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = Random(lanes[i] ^ words[i]).next();
    }
  });
  for (const u64 lane : lanes) checksum = Random::mix(checksum ^ lane);
  return whole;
}

bool each_stretch(size_t size, Stop stop, FunctionRef<void(size_t from, size_t to)> visit) {
  constexpr size_t kStretch = size_t{1} << 20;
  for (size_t from = 0; from < size; from += kStretch) {
    if (stop()) return false;
    visit(from, std::min(from + kStretch, size));
  }
  return true;
}

}  // namespace prunekit::engine
