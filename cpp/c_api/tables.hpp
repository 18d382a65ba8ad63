// A table's image: a header of one cache line, and then the engine's block.
#pragma once

#include "c_api/call.hpp"

namespace prunekit::c_api {

using engine::Recipe;

// With room for the header, and in whole cache lines.
prunekit_sizes image_sizes(engine::Sizes sizes);

// Checks the room for the table, but not the scratch memory.
prunekit_status build_image(const Recipe& recipe, void* table, size_t size, Work& work,
                            FunctionRef<bool(u8* block)> build);

// Finds which of the solver's tables the image holds, by the header alone. It also sees that `work`
// has the scratch memory for a solve.
prunekit_status open_image(const void* image, engine::Recipes recipes, const engine::Solver& solver,
                           const Work& work, engine::Table& table);

}  // namespace prunekit::c_api
