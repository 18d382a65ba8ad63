// `_core.records`: the record reader's fast path.
#include <memory>
#include <string_view>

#include "records/plain_lines.hpp"
#include "support.hpp"

namespace prunekit::bindings {
namespace for_records {

py::tuple take_plain_lines(const py::bytes& block, size_t start, std::string_view symbols,
                           std::pair<size_t, size_t> lengths, std::string_view separator,
                           size_t column, size_t max_fields) {
  std::string_view text = block;
  if (start > text.size()) throw std::invalid_argument("the start is past the end of the block");
  text.remove_prefix(start);
  const records::PlainLayout layout{.symbols = symbols,
                                    .min_length = lengths.first,
                                    .max_length = lengths.second,
                                    .separator = separator.empty() ? '\0' : separator.front(),
                                    .column = column,
                                    .max_fields = max_fields};
  const std::unique_ptr<char[]> found(new char[text.size()]);
  const records::PlainRun run = records::take_plain_lines(text, layout, found.get());
  const bool unchanged = start == 0 && run.bytes_written == text.size();
  return py::make_tuple(unchanged ? block : py::bytes(found.get(), run.bytes_written), run.lines,
                        start + run.bytes_read);
}

}  // namespace for_records

void bind_records(py::module_& module) {
  using namespace for_records;
  module.def("take_plain_lines", take_plain_lines, py::arg("block"), py::arg("start"),
             py::arg("symbols"), py::arg("lengths"), py::arg("separator"), py::arg("column"),
             py::arg("max_fields"));
}

}  // namespace prunekit::bindings
