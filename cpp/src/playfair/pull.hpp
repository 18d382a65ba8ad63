// Draws a search towards the squares that give a crib at one place.
#pragma once

#include "playfair/crib.hpp"
#include "playfair/vector_cipher.hpp"

namespace prunekit::playfair {
inline namespace PRUNEKIT_ISA {

template <size_t kRoom>
class Pull {
 public:
  Pull() = default;

  // Only the part of the crib before `length` pulls.
  Pull(const Crib& crib, size_t start, size_t length) {
    if (start >= length) return;
    const Text form = crib.form_at(start);
    count_ = static_cast<Cost>(std::min(form.size(), length - start));
    first_ = start / kLanes * kLanes;
    end_ = start + count_;
    wanted_.fill(kAnything);
    std::copy_n(form.begin(), count_, &wanted_[start]);
  }

  // Reads whole vectors of the plaintext.
  Cost cost(const u8* plaintext) const {
    if (count_ == 0) [[likely]]
      return 0;
    Cost misses = count_;
    for (size_t at = first_; at < end_; at += kLanes) {
      const auto hits = simd::load<Lanes>(plaintext + at) == simd::load<Lanes>(&wanted_[at]);
      misses -= std::popcount(u32{simd::sign_bits(simd::as_bytes(hits))});
    }
    return kCostOfMiss * misses;
  }

 private:
  static constexpr u8 kAnything = 0xff;  // equals no letter
  static constexpr Cost kCostOfMiss = kNat;

  Cost count_ = 0;
  size_t first_ = 0;
  size_t end_ = 0;
  std::array<u8, kRoom> wanted_{};
};

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::playfair
