#include "bench/digest.hpp"

#include <algorithm>
#include <cstring>

#include "bench/text.hpp"

namespace prunekit::bench {
namespace {

// The constants are those of XXH3's specification, by Yann Collet.
constexpr u64 kSecret[]{
    0xbe4ba423396cfeb8, 0x1cad21f72c81017c, 0xdb979083e96dd4de, 0x1f67b3b7a4a44072,
    0x78e5c0cc4ee679cb, 0x2172ffcc7dd05a82, 0x8e2443f7744608b8, 0x4c263a81e69035e0,
    0xcb00c391bb52283c, 0xa32e531b8b65d088, 0x4ef90da297486471, 0xd8acdea946ef1938,
    0x3f349ce33f76faa8, 0x1d4f0bc7c7bbdcf9, 0x3159b4cd4be0518a, 0x647378d9c97e9fc8,
    0xc3ebd33483acc5ea, 0xeb6313faffa081c5, 0x49daf0b751dd0d17, 0x9e68d429265516d3,
    0xfca1477d58be162b, 0xce31d07ad1b8f88f, 0x280416958f3acb45, 0x7e404bbbcafbd7af};
constexpr u64 kPrime = 0x9e3779b185ebca87;
constexpr size_t kStripesInBlock = 16;

u64 word_at(const void* bytes, size_t offset) {
  u64 word = 0;
  std::memcpy(&word, static_cast<const u8*>(bytes) + offset, sizeof word);
  return word;
}

// Multiplies two keyed words, and folds the 128 bits into 64.
u64 mixed(const void* words, size_t offset, size_t key) {
  const u64 a = word_at(words, offset) ^ word_at(kSecret, key);
  const u64 b = word_at(words, offset + 8) ^ word_at(kSecret, key + 8);
  const auto low = [](u64 word) { return word & 0xffffffff; };
  const u64 middle = (a >> 32) * low(b) + (low(a) * low(b) >> 32);
  const u64 other_middle = low(a) * (b >> 32) + low(middle);
  return a * b ^ ((a >> 32) * (b >> 32) + (middle >> 32) + (other_middle >> 32));
}

u64 avalanche(u64 hash) {
  hash = (hash ^ hash >> 37) * 0x165667919e3779f9;
  return hash ^ hash >> 32;
}

void add_stripe(std::array<u64, 8>& sums, const u8* stripe, size_t key) {
  for (size_t lane = 0; lane < sums.size(); ++lane) {
    const u64 word = word_at(stripe, 8 * lane);
    const u64 keyed = word ^ word_at(kSecret, key + 8 * lane);
    sums[lane ^ 1] += word;
    sums[lane] += (keyed & 0xffffffff) * (keyed >> 32);
  }
}

void add_words(Digest& digest, const auto&... words) {
  write([&](std::string_view text) { digest.add(text.data(), text.size()); }, words...);
}

}  // namespace

void Digest::add(const void* bytes, size_t size) {
  for (const u8* next = static_cast<const u8*>(bytes); size > 0;) {
    if (held_ == kHeld) {
      add_stripes(kHeld / kStripe);
      std::copy_n(&bytes_[kHeld], kStripe, bytes_.data());
      held_ = 0;
    }
    const size_t taken = std::min(size, kHeld - held_);
    std::copy_n(next, taken, &bytes_[kStripe + held_]);
    held_ += taken;
    next += taken;
    size -= taken;
  }
}

void Digest::add_number(u64 number) { add_words(*this, number, ";"); }
void Digest::add_text(std::string_view text) { add_words(*this, text.size(), ":", text); }
void Digest::begin_list(size_t length) { add_words(*this, "[", length, "]"); }

void Digest::begin_array(std::string_view type, size_t length, size_t width) {
  add_words(*this, type, "(", length);
  width == 0 ? add_words(*this, ",)") : add_words(*this, ", ", width, ")");
}

void Digest::add_stripes(size_t count) {
  for (size_t stripe = 1; stripe <= count; ++stripe) {
    add_stripe(sums_, &bytes_[stripe * kStripe], stripes_ % kStripesInBlock * 8);
    if (++stripes_ % kStripesInBlock != 0) continue;
    for (size_t lane = 0; u64& sum : sums_)
      sum = (sum ^ sum >> 47 ^ kSecret[16 + lane++]) * 0x9e3779b1;
  }
}

u64 Digest::short_value() const {
  const u8* bytes = &bytes_[kStripe];
  u64 hash = held_ * kPrime;
  if (held_ <= 128) {
    for (size_t at = 0; 2 * at < held_; at += 16) {
      hash += mixed(bytes, at, 2 * at) + mixed(bytes, held_ - 16 - at, 2 * at + 16);
    }
    return avalanche(hash);
  }
  for (size_t at = 0; at < 128; at += 16) hash += mixed(bytes, at, at);
  hash = avalanche(hash);
  for (size_t at = 128; at + 16 <= held_; at += 16) hash += mixed(bytes, at, at - 125);
  return avalanche(hash + mixed(bytes, held_ - 16, 119));
}

u64 Digest::value() const {
  const u64 size = stripes_ * kStripe + held_;
  if (size <= 240) return short_value();
  Digest last = *this;
  last.add_stripes((held_ - 1) / kStripe);
  add_stripe(last.sums_, &bytes_[held_], 121);
  u64 hash = size * kPrime;
  for (size_t at = 0; at < kStripe; at += 16) hash += mixed(last.sums_.data(), at, 11 + at);
  return avalanche(hash);
}

}  // namespace prunekit::bench
