// A piece of plaintext that the message is known to hold.
#pragma once

#include "playfair/words.hpp"

namespace prunekit::playfair {

struct Crib {
  // By the parity of the start, which decides the doubled letters that get a filler.
  std::array<Text, 2> forms;
  // Where it may be. At each of them it ends within the text that is judged.
  std::span<const u32> starts;
  // What a text that holds it costs less: so much of it was known beforehand.
  Cost worth = 0;

  Text form_at(size_t start) const { return forms[start % 2]; }

  bool is_at(Text plaintext, size_t start) const {
    return std::ranges::equal(form_at(start), plaintext.subspan(start, form_at(start).size()));
  }

  // Null if the plaintext lacks it.
  const u32* start_in(Text plaintext) const {
    const auto found = std::ranges::find_if(starts, [&](u32 at) { return is_at(plaintext, at); });
    return found == starts.end() ? nullptr : &*found;
  }
};

}  // namespace prunekit::playfair
