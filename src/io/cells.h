// Splitting a line into cells, and what a cell's text means in any table.
#pragma once

#include <csv.h>

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace berth::io {

/// As a separator, this stands for any run of spaces and tabs.
inline constexpr char kSpaces = ' ';

class CellSplitter {
 public:
  CellSplitter();
  CellSplitter(const CellSplitter&) = delete;
  CellSplitter& operator=(const CellSplitter&) = delete;
  ~CellSplitter();

  /// False if `line` ends inside quotes, so that the row goes on in the next.
  bool feed(std::string_view line, char separator);
  /// Of the last whole row, without quotes or spaces round them. They last until the next `feed`.
  [[nodiscard]] std::span<const std::string_view> cells() const { return cells_; }

 private:
  void split_plain(std::string_view line, char separator);
  void split_at_spaces(std::string_view line);
  void split_quoted(std::string_view line, char separator);

  std::vector<std::string_view> cells_;
  csv_parser parser_{};
  std::string unquoted_;  // the cells of a row with quotes, end to end
  std::vector<std::size_t> ends_;
  bool in_quotes_ = false;
};

/// The number of cells up to the last that is not empty.
template <class Cells>
std::size_t filled_width(const Cells& cells) {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

/// A number as a spreadsheet in any language writes it: the decimal mark may be a comma, and the
/// minus sign the typographic one.
std::optional<double> parse_local_number(std::string_view cell);

/// Empty, NaN, NA or the like.
bool is_missing(std::string_view cell);

/// A number, a date or a time, even one that is spelt in a way that cannot be read.
bool is_numeric(std::string_view cell);

/// Whether a line that starts with this cell is a remark, and not a spreadsheet's error like #REF!.
bool starts_comment(std::string_view cell);

/// The unit, if `cell` is `name` and then a unit in brackets, as "X (m)" is for "x".
std::optional<std::string_view> unit_after(std::string_view name, std::string_view cell);

/// Whether `text` is a way to write the SI `unit`.
bool spells_unit(std::string_view text, std::string_view unit);

}  // namespace berth::io
