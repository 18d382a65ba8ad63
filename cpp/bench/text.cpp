#include "bench/text.hpp"

#include <algorithm>

namespace prunekit::bench {

Hex::Hex(u64 number) {
  for (char& digit : digits) {
    digit = "0123456789abcdef"[number >> 60];
    number <<= 4;
  }
}

void write_one(Sink sink, u64 number) {
  char digits[20];
  char* first = std::end(digits);
  do {
    *--first = static_cast<char>('0' + number % 10);
  } while ((number /= 10) != 0);
  sink({first, std::end(digits)});
}

void write_one(Sink sink, Fraction fraction) {
  // The range that a profile allows for seconds.
  double value = std::clamp(fraction.value, 1e-15, 1e9);
  int exponent = 0;
  for (; value < 0.999995; --exponent) value *= 10;
  for (; value >= 9.99995; ++exponent) value /= 10;
  const auto digits = static_cast<u64>(value * 1e4 + 0.5);  // NOLINT(bugprone-incorrect-roundings)
  write(sink, digits / 10000, ".");
  for (u64 unit = 1000; unit != 0; unit /= 10) write(sink, digits / unit % 10);
  write(sink, exponent < 0 ? "e-" : "e", static_cast<u64>(std::max(exponent, -exponent)));
}

void write_one(Sink sink, Quoted quoted) {
  sink("\"");
  for (const char& letter : quoted.text) {
    if (letter == '"' || letter == '\\') sink("\\");
    sink({letter >= ' ' && letter <= '~' ? &letter : "?", 1});
  }
  sink("\"");
}

void Printer::operator()(std::string_view text) const {
  while (!text.empty()) {
    char piece[64] = {};
    const size_t size = std::min(text.size(), sizeof piece - 1);
    std::copy_n(text.begin(), size, piece);
    print(piece);
    text.remove_prefix(size);
  }
}

}  // namespace prunekit::bench
