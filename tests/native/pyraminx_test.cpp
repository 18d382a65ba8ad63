#include <doctest/doctest.h>

#include <vector>

#include "pyraminx/solve.hpp"
#include "pyraminx/stickers.hpp"
#include "pyraminx/text.hpp"
#include "solved.hpp"

namespace prunekit::pyraminx {
namespace {

std::vector<u8> built(int look_ahead) {
  std::vector<u8> memory(table_size(look_ahead));
  build_table(memory.data(), look_ahead);
  return memory;
}

Table complete_table() {
  static const std::vector<u8> memory = built(kDiameter);
  return {memory.data(), kDiameter};
}

std::vector<Code> random_codes(size_t count) {
  Random random(7);
  std::vector<Code> codes(count);
  for (Code& code : codes) code = random_code(random, true);
  return codes;
}

Code after(Code code, std::span<const Move> moves) {
  Position position = Position::at(index_of(code));
  u32 tips = tips_of(code);
  for (const Move move : moves) {
    if (move < kLayerMoves) {
      position = position.after(move);
    } else if (move != kNoMove) {
      tips = kCoordinates.twist_move[tips][move - kLayerMoves];
    }
  }
  return pack(position, tips);
}

// If only the goal is at 0, no move gains more than one, and some move gains one, then the entries
// are the distances.
bool is_sound(Table table) {
  for (u32 index = 1; index < kPositions; ++index) {
    const Position position = Position::at(index);
    const int closer = table.lower_bound(index) - 1;
    unsigned first_closer = kNoMove;
    for (unsigned move = kLayerMoves; move-- > 0;) {
      const int there = table.lower_bound(position.after(move).index());
      if (there < closer) return false;
      first_closer = there == closer ? move : first_closer;
    }
    if (table::Nibbles::get(table.memory + kHalfTableSize, index) != first_closer) return false;
  }
  return table.lower_bound(0) == 0;
}

Solved solved_with(std::string_view name, const u8* block, const std::vector<Code>& codes) {
  return {Isa::portable, *engine::find_recipe(name), block, {.limits = {kMaxLength}}, codes};
}

TEST_CASE("the Pyraminx table is sound, and not once a bit of either half is flipped") {
  const Table table = complete_table();
  CHECK(is_sound(table));
  for (const size_t byte : {size_t{0}, size_t{5000}, kHalfTableSize + 5000}) {
    std::vector<u8> damaged(table.memory, table.memory + table_size(kDiameter));
    damaged[byte] ^= 1;
    CHECK_FALSE(is_sound({damaged.data(), kDiameter}));
  }
}

TEST_CASE("Pyraminx solutions solve, on threads, and have their signature") {
  const std::vector<Code> codes = random_codes(20001);
  const Solved solved = solved_with("pyraminx", complete_table().memory, codes);
  u64 signature = 0;
  size_t right = 0;
  for (size_t item = 0; item < codes.size(); ++item) {
    right += solved.status[item] == Status::ok && after(codes[item], solved.row(item)) == 0 &&
             solved.length[item] == distance(complete_table(), codes[item]);
    for (const Move move : solved.row(item)) signature = Random::mix(signature + move);
  }
  CHECK(right == codes.size());
  CHECK(solved.nodes == 156018);
  CHECK(signature == 16615319453760961304U);
}

TEST_CASE("a search that meets a partial table finds the same Pyraminx solutions") {
  const std::vector<Code> codes = random_codes(100);
  const std::vector<u8> memory = built(5);
  const Solved searched = solved_with("pyraminx-5", memory.data(), codes);
  CHECK(searched.answers == solved_with("pyraminx", complete_table().memory, codes).answers);
  CHECK(searched.nodes == 37400);
}

TEST_CASE("Pyraminx stickers and text are read back") {
  for (const Code code : random_codes(500)) {
    std::array<u8, kStickers> stickers{};
    write_stickers(code, stickers.data());
    Code read = 0;
    read_stickers(stickers.data(), kStickers, 1, &read);
    REQUIRE(read == code);
  }
  CHECK(read_text("U") == read_text("RRRFFFFFRDDDDDDDDDLLFFFFLLLLLLRRRRRL"));
  CHECK(distance(complete_table(), read_text("U L' b")) == 3);
  CHECK(read_text("U X") == fault_code(Fault::unreadable));
  CHECK_FALSE(is_valid(read_text("FFLFFFFFFDDDDDDDDDLLLLLLLLLRRRRRRRRR")));
}

TEST_CASE("a Pyraminx scramble has eleven layer turns and leads far from solved") {
  Random random(3);
  for (int round = 0; round < 300; ++round) {
    const Moves moves = random_scramble(complete_table(), random, false);
    REQUIRE(moves[kDiameter - 1] < kLayerMoves);
    REQUIRE(moves[kDiameter] == kNoMove);
    REQUIRE(distance(complete_table(), after(0, moves)) >= 6);
  }
}

}  // namespace
}  // namespace prunekit::pyraminx
