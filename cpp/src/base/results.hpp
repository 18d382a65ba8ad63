// The caller's arrays that a batch is solved into, for any puzzle.
#pragma once

#include <algorithm>
#include <span>

#include "base/function_ref.hpp"
#include "base/status.hpp"

namespace prunekit {

struct Results {
  static constexpr u8 kPadding = 255;
  static constexpr size_t kMaxMoves = 32;
  // Any worker may call it.
  using Sink = FunctionRef<void(size_t item, std::span<const u8> moves)>;

  size_t width;
  Status* status;
  u8* answers;                  // `width` bytes each: moves and then padding, or a Sudoku's cells
  i8* length = nullptr;         // of the moves, or -1; not for Sudoku
  i8* lower_bound = nullptr;    // the moves that a stopped search has proved to be needed
  const Sink* every = nullptr;  // gets each solution, where all are asked for
  size_t first_item = 0;        // the place of these results in the whole batch

  Results from(size_t item) const {
    return {width, status + item,    answers + item * width, length + item, lower_bound + item,
            every, first_item + item};
  }

  void set(size_t item, Status outcome, std::span<const u8> moves = {}, int at_least = 0) const {
    const bool solved = outcome == Status::ok;
    status[item] = outcome;
    length[item] = static_cast<i8>(solved ? static_cast<int>(moves.size()) : -1);
    lower_bound[item] = static_cast<i8>(at_least);
    std::fill_n(answers + item * width, width, kPadding);
    if (solved) std::ranges::copy(moves, answers + item * width);
  }

  void add(size_t item, std::span<const u8> moves) const { (*every)(first_item + item, moves); }
};

}  // namespace prunekit
