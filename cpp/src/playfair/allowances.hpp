// How much a move may lose and still be taken.
#pragma once

#include <array>
#include <cmath>

#include "base/bits.hpp"

namespace prunekit::playfair {
inline namespace PRUNEKIT_ISA {

// An entry drawn at random covers a loss with the chance exp(-loss / temperature).
using Allowances = std::array<u16, 256>;

inline Allowances allowances_at(double temperature) {
  Allowances allowances;
  for (size_t i = 0; i < allowances.size(); ++i) {
    const double chance = (static_cast<double>(i) + 0.5) / allowances.size();
    allowances[i] = static_cast<u16>(-std::log(chance) * temperature);
  }
  return allowances;
}

}  // namespace PRUNEKIT_ISA
}  // namespace prunekit::playfair
