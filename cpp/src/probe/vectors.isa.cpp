#include "probe/compute.hpp"
#include "simd/vector.hpp"

namespace prunekit::probe {
namespace {

template <size_t kMaskBytes>
u64 count_disjoint(const u8* masks, size_t size, u64 passes) {
  constexpr size_t kPartBytes = kMaskBytes < simd::kWideBytes ? kMaskBytes : simd::kWideBytes;
  constexpr size_t kParts = kMaskBytes / kPartBytes;
  using Part = simd::Vector<u8, kPartBytes>;

  u64 count = 0;
  for (u64 pass = 0; pass < passes; ++pass) {
    const u8* chosen = masks + pass * kMaskBytes % size;
    Part set[kParts];
    for (size_t part = 0; part < kParts; ++part) {
      set[part] = simd::load<Part>(chosen + part * kPartBytes);
    }
#pragma GCC unroll 4
    for (size_t offset = 0; offset < size; offset += kMaskBytes) {
      Part common{};
      for (size_t part = 0; part < kParts; ++part) {
        common |= set[part] & simd::load<Part>(masks + offset + part * kPartBytes);
      }
      count += !simd::any(common);
    }
  }
  return count;
}

}  // namespace

template <Isa>
u64 disjoint_masks(const u8* masks, size_t size, int bits, u64 passes) {
  if (bits == 128) return count_disjoint<16>(masks, size, passes);
  if (bits == 256) return count_disjoint<32>(masks, size, passes);
  return count_disjoint<64>(masks, size, passes);
}

template <Isa>
u64 shuffle_bytes(const u8* bytes, size_t size, u64 passes) {
  simd::Wide<u8> found{};
  for (u64 pass = 0; pass < passes; ++pass) {
    const auto table = simd::widen(simd::load<simd::Bytes16>(bytes + pass * 16 % size));
#pragma GCC unroll 4
    for (size_t offset = 0; offset < size; offset += simd::kWideBytes) {
      found += simd::shuffle(table, simd::load<simd::Wide<u8>>(bytes + offset));
    }
  }
  simd::Bytes16 places{};
  for (size_t lane = 0; lane < simd::kWideBytes; ++lane) places[lane % 16] += found[lane];
  u64 sum = 0;
  for (size_t place = 0; place < 16; ++place) sum += places[place];
  return sum;
}

template <Isa>
u64 sum_in_order(const u8* region, size_t size) {
  simd::Wide<u64> lanes{};
  for (size_t line = 0; line < size; line += kCacheLine) {
    for (size_t offset = 0; offset < kCacheLine; offset += simd::kWideBytes) {
      lanes += simd::load<simd::Wide<u64>>(region + line + offset);
    }
  }
  u64 sum = 0;
  for (size_t lane = 0; lane < simd::kWideBytes / sizeof(u64); ++lane) sum += lanes[lane];
  return sum;
}

template u64 disjoint_masks<simd::kIsa>(const u8*, size_t, int, u64);
template u64 shuffle_bytes<simd::kIsa>(const u8*, size_t, u64);
template u64 sum_in_order<simd::kIsa>(const u8*, size_t);

}  // namespace prunekit::probe
