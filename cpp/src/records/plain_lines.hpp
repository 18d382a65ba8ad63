// The record reader's fast path: picks records out of lines that need no interpretation.
#pragma once

#include <string_view>

#include "base/bits.hpp"

namespace prunekit::records {

// A line is plain if its record, spaces around it aside, has only `symbols` and a length within
// the bounds. With a separator the record is field `column`, and the line must hold no quote and
// at most `max_fields` fields. A line that may be a comment is never plain.
struct PlainLayout {
  std::string_view symbols;
  size_t min_length = 1;
  size_t max_length = 0;
  char separator = 0;  // 0: the whole line is the record
  size_t column = 0;
  size_t max_fields = 0;  // 0: any number
};

struct PlainRun {
  size_t lines = 0;
  size_t bytes_read = 0;
  size_t bytes_written = 0;
};

// Copies the records of the plain lines at the start of `text` to `records`, each ended by '\n'.
// `records` needs room for text.size() bytes.
PlainRun take_plain_lines(std::string_view text, const PlainLayout& layout, char* records);

}  // namespace prunekit::records
