// Reads tables as people, spreadsheets and devices save them. Everything here throws `InputError`.
#pragma once

#include "berth/math/range.h"
#include "cells.h"
#include "line_reader.h"
#include "table_layout.h"

namespace berth::io {

inline constexpr std::string_view kAnyUnit = "*";

struct Column {
  std::string_view name;
  /// A table that gives the column another unit is refused. Empty for text and pure numbers.
  std::string_view unit{};
  std::optional<std::size_t> place{};  // by default where the header has the name
};

/// Scores a header by how many of `columns` it has.
HeaderScore count_of_columns(std::span<const Column> columns);

class TableReader {
 public:
  TableReader(LineReader lines, const HeaderScore& score);

  [[nodiscard]] const LineReader& file() const { return lines_; }
  [[nodiscard]] const TableLayout& layout() const { return layout_; }
  [[nodiscard]] Names names() const { return layout_.names; }
  [[nodiscard]] bool has(std::string_view name) const;

  /// The first cell of up to `count` of the rows to come.
  std::vector<std::string> peek_first_column(std::size_t count);
  /// Only for rows of numbers with no header.
  void split_at(char separator);

  /// Chooses the columns, which the functions below number in this order; `advice` ends the
  /// message if one is lacking. A last line that is cut short is refused, unless there are `notes`
  /// in which to say that it was left out.
  void select(std::span<const Column> columns, std::string_view advice = {},
              std::vector<std::string>* notes = nullptr);
  /// What a row of units below the header says, if there is one.
  [[nodiscard]] std::string_view unit(std::size_t column) const { return chosen_[column].unit; }

  /// Moves to the next row, past empty ones, comments and repeats of the header.
  bool next_row();

  [[nodiscard]] long line() const { return line_; }
  /// How many cells the row has, up to its last that is not empty.
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::string_view text(std::size_t column) const {
    const std::size_t place = chosen_[column].place;
    return place < width_ ? splitter_.cells()[place] : std::string_view();
  }
  /// Takes decimal points or decimal commas, but not both in one table.
  double number(std::size_t column, const Range& range);
  /// The same, but NaN for a cell that `is_missing`.
  double number_or_nan(std::size_t column, const Range& range);
  [[noreturn]] void reject(std::size_t column, std::string_view rule) const;

 private:
  struct Chosen {
    std::string name;
    std::size_t place;
    std::string unit;
  };

  [[nodiscard]] std::size_t place_of(const Column& column, std::string_view advice) const;
  void check_unit(const Column& column, std::string_view given) const;
  void take_units(std::span<const Column> columns);
  bool read_cells();
  [[nodiscard]] bool is_data() const;
  [[nodiscard]] bool is_comment() const;
  bool is_cut_short();
  void check_ending() const;
  double local_number(std::size_t column);
  [[noreturn]] void reject_mixed_marks(std::size_t column) const;

  LineReader lines_;
  TableLayout layout_;
  CellSplitter splitter_;
  std::vector<Chosen> chosen_;
  std::vector<std::string>* notes_ = nullptr;

  long line_ = 0;  // where the row begins
  std::size_t width_ = 0;
  bool holds_first_row_ = false;  // it was read in search of units
  std::size_t narrowest_ = 0;     // of the rows so far
  long rows_named_total_ = 0;
  long total_line_ = 0;  // if the latest row is the only one of those

  long point_line_ = 0;  // the first with a decimal point
  long comma_line_ = 0;
  bool commas_may_mark_thousands_ = true;
};

}  // namespace berth::io
