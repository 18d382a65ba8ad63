// A table that a release built must work with every later library. Its header holds the checksum
// of the rest, so that header over a table of today is the released table, or fails the check.
#include <doctest/doctest.h>

#include <algorithm>
#include <string>

#include "host/pages.hpp"
#include "prunekit.h"

namespace prunekit {
namespace {

struct ReleasedTable {
  ReleasedTable(const char* name, size_t size, const std::string& header_in_hex)
      : sizes(sizes_of(name)),
        table(sizes.table),
        scratch(std::max(sizes.build_scratch, sizes.solve_scratch)),
        work{scratch.data(), scratch.size(), nullptr, nullptr} {
    REQUIRE(sizes.table == size);
    REQUIRE(prunekit_build(name, table.data(), size, &work) == PRUNEKIT_OK);
    for (size_t i = 0; i < header_in_hex.size() / 2; ++i) {
      table.data()[i] = std::stoi(header_in_hex.substr(2 * i, 2), nullptr, 16);
    }
    REQUIRE(prunekit_check(name, table.data(), size, nullptr) == PRUNEKIT_OK);
  }

  static prunekit_sizes sizes_of(const char* name) {
    prunekit_sizes found{};
    REQUIRE(prunekit_size(name, &found) == PRUNEKIT_OK);
    return found;
  }

  prunekit_sizes sizes;
  host::Pages table;
  host::Pages scratch;
  prunekit_work work;
};

TEST_CASE("C: the table 'pyraminx' of release 0.1.0 solves") {
  const ReleasedTable old("pyraminx", 933'184,
                          "5052554e454b4331302e312e3000000000000000000000000000000000000000"
                          "707972616d696e780000000000000000003d0e0000000000bcd31c0cc3ff63cc");
  char solution[PRUNEKIT_TEXT_SIZE];
  CHECK(prunekit_pyraminx_solve(old.table.data(), "U L' R B'", solution, &old.work) == PRUNEKIT_OK);
  CHECK(std::string(solution) == "B R' L U'");
}

TEST_CASE("C: the table 'small' of release 0.1.0 solves" * doctest::test_suite("long")) {
  const ReleasedTable old("small", 8'407'104,
                          "5052554e454b4331302e312e3000000000000000000000000000000000000000"
                          "736d616c6c000000000000000000000000488000000000000b0c4d04ffb915c6");
  char solution[PRUNEKIT_TEXT_SIZE];
  CHECK(prunekit_cube_solve(old.table.data(), "R U2 F' L D B2", 6, solution, &old.work) ==
        PRUNEKIT_OK);
  CHECK(std::string(solution) == "B2 D' L' F U2 R'");
}

// It takes 350 MB and some seconds: run it with --no-skip.
TEST_CASE("C: the table 'standard' of release 0.1.0 solves" * doctest::skip()) {
  const ReleasedTable old("standard", 32'693'568,
                          "5052554e454b4331302e312e3000000000000000000000000000000000000000"
                          "7374616e64617264000000000000000000ddf201000000007a10da8aa8afb24e");
  char solution[PRUNEKIT_TEXT_SIZE];
  CHECK(prunekit_cube_solve_optimal(old.table.data(), "R U2 F' L D B2 R' D2 F U'", 30, solution,
                                    &old.work) == PRUNEKIT_OK);
  CHECK(std::string(solution) == "U F' D2 R B2 D' L' F U2 R'");
}

}  // namespace
}  // namespace prunekit
