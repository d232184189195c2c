// Tables as people and spreadsheets save them.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "berth/math/range.h"

namespace berth::io {

/// The cells of one row that were asked for, in the order asked.
class Row {
 public:
  Row(const std::filesystem::path& path, std::span<const std::string_view> names)
      : path_(path), names_(names), cells_(names.size()) {}

  [[nodiscard]] std::string_view text(std::size_t column) const { return cells_[column]; }
  /// Takes a decimal comma too, if commas do not separate the cells.
  [[nodiscard]] double number(std::size_t column, const Range& range) const;
  [[noreturn]] void reject(std::size_t column, std::string_view rule) const;

  void set_cell(std::size_t column, std::string_view text) { cells_[column] = text; }
  void set_place(long line, char separator) {
    line_ = line;
    separator_ = separator;
  }

 private:
  const std::filesystem::path& path_;
  std::span<const std::string_view> names_;
  std::vector<std::string_view> cells_;
  long line_ = 0;
  char separator_ = ',';
};

using RowReader = std::function<void(const Row&)>;

/// Finds a header with these lower-case `columns`, in any order and case, separated by commas,
/// semicolons or tabs. Skips what is above it and empty rows. False if there is no such header.
bool read_table(const std::filesystem::path& path, std::string_view text,
                std::span<const std::string_view> columns, const RowReader& read_row);

}  // namespace berth::io
