#include "berth/io/table.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>

#include "berth/io/input_error.h"
#include "berth/io/text.h"

namespace berth::io {
namespace {

constexpr int kMostLinesAboveHeader = 100;

using Cells = std::vector<std::string>;

/// Splits lines into cells with libcsv, which knows about quotes.
class Splitter {
 public:
  explicit Splitter(char separator) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, separator);
  }
  Splitter(const Splitter&) = delete;
  Splitter& operator=(const Splitter&) = delete;
  ~Splitter() { csv_free(&parser_); }

  /// The row that `line` completes. Null if it is blank, or ends inside quotes.
  const Cells* feed(std::string_view line) {
    if (std::exchange(complete_, false)) cells_.clear();
    csv_parse(&parser_, line.data(), line.size(), add_cell, end_row, this);
    csv_parse(&parser_, "\n", 1, add_cell, end_row, this);
    in_quotes_ = !complete_ && (in_quotes_ || !trimmed(line).empty());
    return complete_ ? &cells_ : nullptr;
  }

  [[nodiscard]] bool in_quotes() const { return in_quotes_; }

 private:
  static void add_cell(void* text, std::size_t size, void* self) {
    static_cast<Splitter*>(self)->cells_.emplace_back(
        trimmed(std::string_view(static_cast<const char*>(text), size)));
  }
  static void end_row(int /*terminator*/, void* self) {
    static_cast<Splitter*>(self)->complete_ = true;
  }

  csv_parser parser_{};
  Cells cells_;
  bool complete_ = false;
  bool in_quotes_ = false;
};

struct Header {
  char separator;
  Cells names;
  std::vector<std::size_t> places;  // of the columns asked for
};

bool is_named(std::string_view cell, std::string_view name) {
  return std::equal(cell.begin(), cell.end(), name.begin(), name.end(),
                    [](unsigned char a, char b) { return std::tolower(a) == b; });
}

std::optional<Header> header_in(std::string_view line, std::span<const std::string_view> columns) {
  for (const char separator : {',', ';', '\t'}) {
    Splitter splitter(separator);
    const Cells* cells = splitter.feed(line);
    if (cells == nullptr) continue;
    Header header{separator, *cells, {}};
    for (const std::string_view column : columns) {
      const auto matches = [&](const std::string& cell) { return is_named(cell, column); };
      if (std::count_if(cells->begin(), cells->end(), matches) != 1) break;
      header.places.push_back(std::find_if(cells->begin(), cells->end(), matches) - cells->begin());
    }
    if (header.places.size() == columns.size()) return header;
  }
  return std::nullopt;
}

bool has_text_from(const Cells& cells, std::size_t first) {
  return first < cells.size() &&
         std::any_of(cells.begin() + static_cast<std::ptrdiff_t>(first), cells.end(),
                     [](const std::string& cell) { return !cell.empty(); });
}

}  // namespace

double Row::number(std::size_t column, const Range& range) const {
  std::string cell(cells_[column]);
  if (separator_ != ',') std::replace(cell.begin(), cell.end(), ',', '.');
  const double value = parse_number(cell).value_or(std::nan(""));
  if (!range.holds(value)) {
    reject(column, range.rule());
  }
  return value;
}

void Row::reject(std::size_t column, std::string_view rule) const {
  throw InputError(fmt::format("{}:{}: {} = \"{}\": {}", path_.string(), line_, names_[column],
                               excerpt(cells_[column]), rule));
}

bool read_table(const std::filesystem::path& path, std::string_view text,
                std::span<const std::string_view> columns, const RowReader& read_row) {
  long line = 0;
  std::optional<Header> header;
  for (; !header && !text.empty() && line < kMostLinesAboveHeader; ++line) {
    header = header_in(take_line(text), columns);
  }
  if (!header) return false;

  Splitter splitter(header->separator);
  Row row(path, columns);
  long first_line = 0;
  while (!text.empty()) {
    ++line;
    if (!splitter.in_quotes()) first_line = line;
    const Cells* cells = splitter.feed(take_line(text));
    if (cells == nullptr || !has_text_from(*cells, 0) || *cells == header->names) continue;
    if (has_text_from(*cells, header->names.size())) {
      throw InputError(fmt::format("{}:{}: has {} cells, but the header has {}", path.string(),
                                   first_line, cells->size(), header->names.size()));
    }
    row.set_place(first_line, header->separator);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const std::size_t place = header->places[column];
      row.set_cell(column, place < cells->size() ? (*cells)[place] : std::string_view());
    }
    read_row(row);
  }
  if (splitter.in_quotes()) {
    throw InputError(
        fmt::format("{}:{}: a quotation mark is never closed", path.string(), first_line));
  }
  return true;
}

}  // namespace berth::io
