// A table's image, as the C interface and flash memory hold it: a header of one cache line, and
// then the block, padded with zeros to whole cache lines. docs/c-interface.md describes it.
#pragma once

#include "engine/registry.hpp"

namespace prunekit::engine {

struct ImageHeader {
  std::array<char, 8> magic{'P', 'R', 'U', 'N', 'E', 'K', 'C', '2'};
  std::array<u32, 6> version{};  // the generator's, and then zeros
  std::array<char, 16> name{};
  u64 block_size = 0;
  u64 checksum = 0;

  // All but the checksum.
  static ImageHeader of(const Recipe& recipe);
  // Reads `block_size` bytes. Returns false if it was stopped.
  bool add_checksum(const u8* block, Stop stop);
};
static_assert(sizeof(ImageHeader) == kCacheLine, "the block stays aligned");

// Visits `size` bytes a megabyte at a time. Returns false if it was stopped.
bool each_stretch(size_t size, Stop stop, FunctionRef<void(size_t from, size_t to)> visit);

}  // namespace prunekit::engine
