#include "c_api/tables.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/random.hpp"

namespace prunekit::c_api {
namespace {

// docs/c-interface.md describes it.
struct Header {
  std::array<char, 8> magic{'P', 'R', 'U', 'N', 'E', 'K', 'C', '2'};
  std::array<u32, 6> version{};  // the generator's, and then zeros
  std::array<char, 16> name{};
  u64 block_size = 0;
  u64 checksum = 0;
};
static_assert(sizeof(Header) == kCacheLine, "the block stays aligned");

// The stop callback is asked after each.
constexpr size_t kStretch = size_t{1} << 20;

const Recipe* find(const char* name) {
  const Recipe* recipe = name != nullptr ? engine::find_recipe(name) : nullptr;
  return recipe != nullptr && recipe->offered == engine::Offered::everywhere ? recipe : nullptr;
}

size_t block_size(const Recipe& recipe) { return round_up(recipe.sizes(isa()).table, kCacheLine); }

Header header_of(const Recipe& recipe) {
  Header header{.version = {recipe.version}, .block_size = block_size(recipe)};
  std::ranges::copy(recipe.name, header.name.begin());
  return header;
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
  const Header stored = stored_header(table, recipe), wanted = header_of(recipe);
  return std::memcmp(&stored, &wanted, offsetof(Header, checksum)) == 0;
}

bool each_stretch(size_t size, const Work& work, FunctionRef<void(size_t from, size_t to)> visit) {
  for (size_t from = 0; from < size; from += kStretch) {
    if (work()) return false;
    visit(from, std::min(from + kStretch, size));
  }
  return true;
}

// Each step is one to one, so a change within one word always shows. Returns false if stopped.
bool add_checksum(Header& header, const u8* block, const Work& work) {
  std::array<u64, 8> lanes{};
  const bool whole = each_stretch(header.block_size, work, [&](size_t from, size_t to) {
    for (size_t at = from; at < to; at += sizeof(lanes)) {
      std::array<u64, 8> words;
      std::memcpy(words.data(), block + at, sizeof(words));
      for (size_t i = 0; i < lanes.size(); ++i) lanes[i] = Random(lanes[i] ^ words[i]).next();
    }
  });
  for (const u64 lane : lanes) header.checksum = Random::mix(header.checksum ^ lane);
  return whole;
}

size_t image_size(const Recipe& recipe) { return image_sizes(recipe.sizes(isa())).table; }

bool fits(const Recipe& recipe, const void* table, size_t size) {
  return is_aligned(table) && size >= image_size(recipe);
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
  Header header = header_of(recipe);
  u8* block = static_cast<u8*>(table) + sizeof(Header);
  const auto clear = [&](size_t from, size_t to) { std::memset(block + from, 0, to - from); };
  if (!each_stretch(header.block_size, work, clear) || !build(block)) return PRUNEKIT_STOPPED;
  const auto count = recipe.solver->count;
  const bool right =
      !count || count({recipe.variant, block}, work.call().executor) == recipe.expected_counts();
  if (!add_checksum(header, block, work)) return PRUNEKIT_STOPPED;
  if (!right) return PRUNEKIT_BAD_TABLE;
  std::memcpy(table, &header, sizeof(header));
  return PRUNEKIT_OK;
}

prunekit_status open_image(const void* image, engine::Recipes recipes, const engine::Solver& solver,
                           const Work& work, engine::Table& table) {
  if (!is_aligned(image)) return PRUNEKIT_BAD_MEMORY;
  for (const Recipe& recipe : recipes) {
    if (recipe.solver != &solver || !holds(image, recipe)) continue;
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
  // A table with no builder needs more than its name.
  if (recipe->solver->build == nullptr && image_size(*recipe) != 0) return PRUNEKIT_BAD_ARGUMENT;
  *sizes = image_sizes(recipe->sizes(isa()));
  return PRUNEKIT_OK;
}

prunekit_status prunekit_build(const char* name, void* table, size_t size,
                               const prunekit_work* given) {
  const Recipe* recipe = find(name);
  if (recipe == nullptr || recipe->solver->build == nullptr) return PRUNEKIT_BAD_ARGUMENT;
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
  if (!fits(*recipe, table, size)) return PRUNEKIT_BAD_MEMORY;
  if (!holds(table, *recipe)) return PRUNEKIT_BAD_TABLE;
  Header header = header_of(*recipe);
  if (!add_checksum(header, static_cast<const u8*>(table) + sizeof(Header), Work(given))) {
    return PRUNEKIT_STOPPED;
  }
  return header.checksum == stored_header(table, *recipe).checksum ? PRUNEKIT_OK
                                                                   : PRUNEKIT_BAD_TABLE;
}
