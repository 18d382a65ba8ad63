// The two plain ways to write a state. Looser forms are the caller's to tidy.
#pragma once

#include <string_view>

#include "pyraminx/state.hpp"

namespace prunekit::pyraminx {

// Reads moves with one space between them ("U L' b"), or stickers as one word of printable ASCII.
// Anything else, what could be either, and an impossible puzzle get a fault code.
Code read_text(std::string_view text);

}  // namespace prunekit::pyraminx
