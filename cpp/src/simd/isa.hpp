// Run-time choice of instruction set.
//
// A vector kernel is a function template `template <Isa> Result kernel(...)`, declared in a
// header. Its *.isa.cpp file defines it and instantiates it for `simd::kIsa` alone. A caller writes
//
//     dispatch(isa, [&]<Isa kChosen>() { return kernel<kChosen>(...); });
#pragma once

#include <array>

#include "base/bits.hpp"

namespace prunekit {

enum class Isa : u8 { portable, sse41, avx2, neon };

// From slowest to fastest, as far as one machine can run them.
inline constexpr std::array kAllIsas{Isa::portable, Isa::sse41, Isa::avx2, Isa::neon};

constexpr const char* isa_name(Isa isa) {
  constexpr std::array kNames{"portable", "sse4.1", "avx2", "neon"};
  return kNames[static_cast<size_t>(isa)];
}

// Both ask the processor, which takes microseconds in a virtual machine: keep the answer.
bool isa_supported(Isa isa);
Isa best_isa();

decltype(auto) dispatch([[maybe_unused]] Isa isa, const auto& call) {
#if defined(__x86_64__) && !defined(PRUNEKIT_PORTABLE_ONLY)
  if (isa == Isa::avx2) return call.template operator()<Isa::avx2>();
  if (isa == Isa::sse41) return call.template operator()<Isa::sse41>();
#elif defined(__aarch64__) && !defined(PRUNEKIT_PORTABLE_ONLY)
  if (isa == Isa::neon) return call.template operator()<Isa::neon>();
#endif
  return call.template operator()<Isa::portable>();
}

}  // namespace prunekit
