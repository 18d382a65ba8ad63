// The Pyraminx's entry. A state is a `Code`, and a table's variant is its look-ahead.
#pragma once

#include "engine/registry.hpp"
#include "pyraminx/solve.hpp"
#include "pyraminx/stickers.hpp"
#include "pyraminx/text.hpp"

namespace prunekit::engine {

extern const Solver kPyraminx;

}  // namespace prunekit::engine
