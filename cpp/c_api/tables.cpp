#include "c_api/tables.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/cube.hpp"
#include "engine/image.hpp"

namespace prunekit::c_api {
namespace {

using Header = engine::ImageHeader;

const Recipe* find(const char* name) {
  const Recipe* recipe = name != nullptr ? engine::find_recipe(name) : nullptr;
  return recipe != nullptr && recipe->offered == engine::Offered::everywhere ? recipe : nullptr;
}

// Layout 1 held the release in place of the version. Only 0.1.0 wrote it, whose optimal tables had
// version 2, and the others version 1.
Header stored_header(const void* table, const Recipe& recipe) {
  constexpr std::array<char, offsetof(Header, name)> kFirstLayout{"PRUNEKC10.1.0"};
  Header header;
  std::memcpy(&header, table, sizeof(header));
  if (std::memcmp(table, kFirstLayout.data(), kFirstLayout.size()) == 0) {
    header.magic = Header().magic;
    header.version = {recipe.solver->name == "optimal" ? 2U : 1U};
  }
  return header;
}

bool holds(const void* table, const Recipe& recipe) {
  const Header stored = stored_header(table, recipe), wanted = Header::of(recipe);
  return std::memcmp(&stored, &wanted, offsetof(Header, checksum)) == 0;
}

size_t image_size(const Recipe& recipe) { return image_sizes(recipe.sizes(isa())).table; }

bool fits(const Recipe& recipe, const void* table, size_t size) {
  return is_aligned(table) && size >= image_size(recipe);
}

prunekit_status check_image(const Recipe& recipe, const void* table, size_t size,
                            const Work& work) {
  if (!recipe.fits_processor()) return PRUNEKIT_TOO_LARGE;
  if (!fits(recipe, table, size)) return PRUNEKIT_BAD_MEMORY;
  if (!holds(table, recipe)) return PRUNEKIT_BAD_TABLE;
  Header header = Header::of(recipe);
  if (!header.add_checksum(static_cast<const u8*>(table) + sizeof(Header), work))
    return PRUNEKIT_STOPPED;
  return header.checksum == stored_header(table, recipe).checksum ? PRUNEKIT_OK
                                                                  : PRUNEKIT_BAD_TABLE;
}

}  // namespace

prunekit_sizes image_sizes(engine::Sizes sizes) {
  return {sizes.table == 0 ? 0 : sizeof(Header) + round_up(sizes.table, kCacheLine),
          round_up(sizes.build_scratch, kCacheLine), round_up(sizes.solve_scratch, kCacheLine)};
}

prunekit_status build_image(const Recipe& recipe, void* table, size_t size, Work& work,
                            FunctionRef<bool(u8* block)> build) {
  if (!fits(recipe, table, size)) return PRUNEKIT_BAD_MEMORY;
  // The header goes first and comes back last, so that no solver takes an unfinished table.
  std::memset(table, 0, sizeof(Header));
  Header header = Header::of(recipe);
  u8* block = static_cast<u8*>(table) + sizeof(Header);
  const auto clear = [&](size_t from, size_t to) { std::memset(block + from, 0, to - from); };
  if (!engine::each_stretch(header.block_size, work, clear) || !build(block))
    return PRUNEKIT_STOPPED;
  const auto count = recipe.solver->count;
  const bool right =
      !count || count({recipe.variant, block}, work.call().executor) == recipe.expected_counts();
  if (!header.add_checksum(block, work)) return PRUNEKIT_STOPPED;
  if (!right) return PRUNEKIT_BAD_TABLE;
  std::memcpy(table, &header, sizeof(header));
  return PRUNEKIT_OK;
}

prunekit_status open_image(const void* image, engine::Recipes recipes, const engine::Solver& solver,
                           const Work& work, engine::Table& table) {
  if (!is_aligned(image)) return PRUNEKIT_BAD_MEMORY;
  for (const Recipe& recipe : recipes) {
    if (recipe.solver != &solver || !recipe.fits_processor() || !holds(image, recipe)) continue;
    table = {recipe.variant, static_cast<const u8*>(image) + sizeof(Header)};
    return work.has_scratch(recipe.sizes(isa()).solve_scratch) ? PRUNEKIT_OK : PRUNEKIT_BAD_MEMORY;
  }
  return PRUNEKIT_BAD_TABLE;
}

}  // namespace prunekit::c_api

using namespace prunekit;
using namespace prunekit::c_api;

prunekit_status prunekit_size(const char* name, prunekit_sizes* sizes) {
  const Recipe* recipe = find(name);
  if (recipe == nullptr || sizes == nullptr) return PRUNEKIT_BAD_ARGUMENT;
  if (!recipe->fits_processor()) return PRUNEKIT_TOO_LARGE;
  // A table with no builder needs more than its name.
  if (recipe->solver->build == nullptr && image_size(*recipe) != 0) return PRUNEKIT_BAD_ARGUMENT;
  *sizes = image_sizes(recipe->sizes(isa()));
  return PRUNEKIT_OK;
}

prunekit_status prunekit_build(const char* name, void* table, size_t size,
                               const prunekit_work* given) {
  const Recipe* recipe = find(name);
  if (recipe == nullptr || recipe->solver->build == nullptr) return PRUNEKIT_BAD_ARGUMENT;
  if (!recipe->fits_processor()) return PRUNEKIT_TOO_LARGE;
  Work work(given);
  if (!work.has_scratch(recipe->sizes(isa()).build_scratch)) return PRUNEKIT_BAD_MEMORY;
  return build_image(*recipe, table, size, work, [&](u8* block) {
    return recipe->solver->build(work.call(), recipe->variant, block);
  });
}

prunekit_status prunekit_check(const char* name, const void* table, size_t size,
                               const prunekit_work* given) {
  const Recipe* recipe = find(name);
  if (recipe == nullptr || image_size(*recipe) == 0) return PRUNEKIT_BAD_ARGUMENT;
  return check_image(*recipe, table, size, Work(given));
}

prunekit_status prunekit_cube_check(const void* table, size_t size, const prunekit_work* given) {
  if (!is_aligned(table) || size < sizeof(Header)) return PRUNEKIT_BAD_MEMORY;
  for (const Recipe& recipe : engine::kTwoPhaseAloneRecipes) {
    if (holds(table, recipe)) return check_image(recipe, table, size, Work(given));
  }
  return PRUNEKIT_BAD_TABLE;
}
