// The hash of a workload's inputs or answers, as `digest` in prunekit/_measuring/model.py finds it.
#pragma once

#include <array>
#include <string_view>

#include "base/bits.hpp"

namespace prunekit::bench {

// XXH3 with 64 bits and seed 0, of bytes that come in pieces.
class Digest {
 public:
  void add(const void* bytes, size_t size);

  // These stand for Python's values. The items of a list or an array must follow.
  void add_number(u64 number);
  void add_text(std::string_view text);
  void begin_list(size_t length);
  // `type` is NumPy's name. An array with no width has one dimension.
  void begin_array(std::string_view type, size_t length, size_t width = 0);

  // XXH3 has other rules for 16 bytes or fewer, which no workload needs.
  u64 value() const;

 private:
  static constexpr size_t kStripe = 64;
  static constexpr size_t kHeld = 4 * kStripe;

  void add_stripes(size_t count);
  u64 short_value() const;

  std::array<u64, 8> sums_{0xc2b2ae3d,         0x9e3779b185ebca87, 0xc2b2ae3d27d4eb4f,
                           0x165667b19e3779f9, 0x85ebca77c2b2ae63, 0x85ebca77,
                           0x27d4eb2f165667c5, 0x9e3779b1};
  // The last stripe that is in the sums, and then the bytes that are not yet.
  std::array<u8, kStripe + kHeld> bytes_{};
  size_t held_ = 0;
  u64 stripes_ = 0;
};

}  // namespace prunekit::bench
