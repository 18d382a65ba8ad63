#include "engine/playfair.hpp"

#include "c_api/tables.hpp"

using namespace prunekit;
using namespace prunekit::c_api;

prunekit_status prunekit_playfair_size(const char* words, prunekit_sizes* sizes) {
  const auto needed = words != nullptr ? engine::playfair_sizes(words) : std::nullopt;
  if (!needed || sizes == nullptr) return PRUNEKIT_BAD_ARGUMENT;
  *sizes = image_sizes(*needed);
  return PRUNEKIT_OK;
}

prunekit_status prunekit_playfair_build(const char* words, void* table, size_t size,
                                        const prunekit_work* given) {
  prunekit_sizes sizes;
  if (const prunekit_status status = prunekit_playfair_size(words, &sizes)) return status;
  Work work(given);
  if (!work.has_scratch(sizes.build_scratch)) return PRUNEKIT_BAD_MEMORY;
  return build_image(engine::kPlayfairRecipes.front(), table, size, work,
                     [&](u8* block) { return engine::build_playfair(work.call(), words, block); });
}

prunekit_status prunekit_playfair_crack(const void* table, const char* words,
                                        const char* ciphertext, unsigned long long seed,
                                        char* square, char* plaintext, const prunekit_work* given) {
  if (!begin_answer(ciphertext, square) || !begin_answer(ciphertext, plaintext)) {
    return PRUNEKIT_BAD_ARGUMENT;
  }
  prunekit_sizes sizes;
  if (const prunekit_status status = prunekit_playfair_size(words, &sizes)) return status;
  Work work(given);
  engine::Table statistics{};
  const prunekit_status status =
      open_image(table, engine::kPlayfairRecipes, engine::kPlayfair, work, statistics);
  if (status != PRUNEKIT_OK) return status;
  if (!work.has_scratch(sizes.solve_scratch)) return PRUNEKIT_BAD_MEMORY;
  return to_c(engine::crack(work.call(), statistics, words, ciphertext, seed, square, plaintext));
}
