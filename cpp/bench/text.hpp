// Writes words and numbers. A small C library's printf takes a heap for fractions, or lacks them.
#pragma once

#include <string_view>

#include "base/bits.hpp"
#include "base/function_ref.hpp"

namespace prunekit::bench {

using Sink = FunctionRef<void(std::string_view text)>;

// A positive number, to five digits: 1.2345e-6.
struct Fraction {
  double value;
};
// A string of JSON, in ASCII.
struct Quoted {
  std::string_view text;
};
// Sixteen hexadecimal digits.
struct Hex {
  explicit Hex(u64 number);
  operator std::string_view() const { return {digits, sizeof digits}; }

  char digits[16];
};

inline void write_one(Sink sink, std::string_view text) { sink(text); }
void write_one(Sink sink, u64 number);
void write_one(Sink sink, Fraction fraction);
void write_one(Sink sink, Quoted quoted);

void write(Sink sink, const auto&... parts) { (write_one(sink, parts), ...); }

// The sink for a port's function, which takes text that ends with a zero.
struct Printer {
  void operator()(std::string_view text) const;

  void (*print)(const char* text);
};

}  // namespace prunekit::bench
