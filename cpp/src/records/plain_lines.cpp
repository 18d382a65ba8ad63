#include "records/plain_lines.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace prunekit::records {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

// A set of bytes, also held as ranges: a vector checks 16 bytes against a range in two steps.
class SymbolSet {
 public:
  explicit SymbolSet(std::string_view symbols) {
    for (const char symbol : symbols) members_[static_cast<u8>(symbol)] = true;
    for (size_t low = 0; low < members_.size(); ++low) {
      if (!members_[low]) continue;
      size_t high = low;
      while (high + 1 < members_.size() && members_[high + 1]) ++high;
      if (range_count_ < kMaxRanges) {
        ranges_[range_count_] = {Bytes{} + static_cast<u8>(low),
                                 Bytes{} + static_cast<u8>(high - low)};
      }
      ++range_count_;
      low = high;
    }
  }

  [[nodiscard]] bool holds_all(std::string_view text) const {
    if (text.size() < sizeof(Bytes) || range_count_ > kMaxRanges) {
      return std::all_of(text.begin(), text.end(),
                         [this](char symbol) { return members_[static_cast<u8>(symbol)]; });
    }
    // The last vector overlaps the one before it, so that nothing past the text is read.
    const size_t last = text.size() - sizeof(Bytes);
    Bytes inside = members_at(&text[last]);
    for (size_t at = 0; at < last; at += sizeof(Bytes)) inside &= members_at(&text[at]);
    const auto halves = std::bit_cast<std::array<u64, 2>>(inside);
    return (halves[0] & halves[1]) == ~u64{0};
  }

 private:
  using Bytes = u8 __attribute__((vector_size(16)));
  struct Range {
    Bytes low;
    Bytes span;
  };
  static constexpr size_t kMaxRanges = 16;

  Bytes members_at(const char* text) const {
    Bytes bytes;
    std::memcpy(&bytes, text, sizeof bytes);
    Bytes inside{};
    for (size_t i = 0; i < range_count_; ++i) {
      inside |= std::bit_cast<Bytes>(bytes - ranges_[i].low <= ranges_[i].span);
    }
    return inside;
  }

  std::array<Range, kMaxRanges> ranges_;
  size_t range_count_ = 0;
  std::array<bool, 256> members_{};
};

std::string_view without_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

// Empty if the line needs a closer look.
std::string_view field_of(std::string_view line, const PlainLayout& layout) {
  if (layout.separator == 0) return line;
  if (line.empty() || line.find('"') != kNotFound) return {};
  const auto first = static_cast<u8>(line.front());
  if (first <= ' ' || first > '~' || first == '#' || first == '/' || first == '`') return {};

  std::string_view field;
  for (size_t column = 0; layout.max_fields == 0 || column < layout.max_fields; ++column) {
    const size_t end = line.find(layout.separator);
    if (column == layout.column) field = {line.begin(), line.begin() + std::min(end, line.size())};
    if (end == kNotFound || (column == layout.column && layout.max_fields == 0)) return field;
    line.remove_prefix(end + 1);
  }
  return {};
}

}  // namespace

PlainRun take_plain_lines(std::string_view text, const PlainLayout& layout, char* records) {
  const SymbolSet symbols(layout.symbols);
  const size_t min_length = std::max<size_t>(layout.min_length, 1);
  PlainRun run;
  for (size_t end = text.find('\n'); end != kNotFound; end = text.find('\n', run.bytes_read)) {
    const std::string_view line(&text[run.bytes_read], end - run.bytes_read);
    const std::string_view record = without_spaces(field_of(line, layout));
    if (record.size() < min_length || record.size() > layout.max_length) break;
    if (!symbols.holds_all(record)) break;
    std::memcpy(records + run.bytes_written, record.data(), record.size());
    run.bytes_written += record.size();
    records[run.bytes_written++] = '\n';
    run.bytes_read = end + 1;
    ++run.lines;
  }
  return run;
}

}  // namespace prunekit::records
