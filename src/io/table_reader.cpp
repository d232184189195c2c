#include "table_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "berth/io/text.h"

namespace berth::io {
namespace {

constexpr std::string_view kThousandsAdvice = "save the table without thousands separators";

/// As in "1,234", but not "0,234" or "1,23".
bool may_mark_thousands(std::string_view cell) {
  cell.remove_prefix(cell.find_first_of("0123456789,"));
  const std::size_t comma = cell.find(',');
  return comma >= 1 && comma <= 3 && cell.front() != '0' && cell.size() == comma + 4;
}

/// As in "1.234,5" and "1 234".
bool has_grouped_digits(std::string_view cell) {
  return cell.size() > 4 && cell.find_first_of("0123456789") < 2 &&
         cell.find_first_not_of("0123456789.,' \u00a0\u202f", 1) == std::string_view::npos;
}

bool says_total(std::string_view cell) {
  if (cell.empty() || cell.front() < 'A') return false;
  if (cell.ends_with(':')) cell.remove_suffix(1);
  return same_but_for_case(cell, "total") || same_but_for_case(cell, "totals") ||
         same_but_for_case(cell, "grand total") || same_but_for_case(cell, "sum");
}

std::string_view without_brackets(std::string_view unit) {
  return unit_after("", unit).value_or(unit);
}

}  // namespace

HeaderScore count_of_columns(std::span<const Column> columns) {
  std::vector<std::string_view> names;
  for (const Column& column : columns) names.push_back(column.name);
  return count_of_names(std::move(names));
}

TableReader::TableReader(LineReader lines, const HeaderScore& score) : lines_(std::move(lines)) {
  lines_.check_length();
  layout_ = find_layout(lines_.peek(), score);
  if (std::max(layout_.width, layout_.names.size()) > kMostColumns)
    lines_.reject(fmt::format("has more than the limit of {} columns", kMostColumns));
  for (std::size_t line = 0; line < layout_.lines_above; ++line) lines_.next();
}

bool TableReader::has(std::string_view name) const { return find_name(names(), name).has_value(); }

std::vector<std::string> TableReader::peek_first_column(std::size_t count) {
  std::vector<std::string> column;
  for (const std::string_view line : lines_.peek()) {
    if (column.size() == count) break;
    CellSplitter splitter;
    if (splitter.feed(line, layout_.separator) && filled_width(splitter.cells()) > 0 &&
        !starts_comment(splitter.cells()[0]))
      column.emplace_back(splitter.cells()[0]);
  }
  return column;
}

void TableReader::split_at(char separator) {
  layout_.separator = separator;
  CellSplitter splitter;
  splitter.feed(lines_.peek().at(0), separator);
  layout_.width = filled_width(splitter.cells());
}

void TableReader::select(std::span<const Column> columns, std::string_view advice,
                         std::vector<std::string>* notes) {
  notes_ = notes;
  for (const Column& column : columns) {
    const std::size_t place = column.place ? *column.place : place_of(column, advice);
    chosen_.push_back({std::string(column.name), place, {}});
    if (!column.place) check_unit(column, unit_after(column.name, names()[place]).value_or(""));
  }
  const auto has_unit = [](const Column& column) { return !column.unit.empty(); };
  if (!names().empty() && std::any_of(columns.begin(), columns.end(), has_unit))
    take_units(columns);
}

std::size_t TableReader::place_of(const Column& column, std::string_view advice) const {
  const std::optional<std::size_t> place = find_name(names(), column.name);
  if (names().empty()) lines_.reject(fmt::format("has no header; {}", advice));
  if (!place) {
    lines_.reject(
        fmt::format("has no column \"{}\" among {}; {}", column.name, listed(names()), advice));
  }
  const bool is_exact = same_but_for_case(names()[*place], column.name);
  const auto is_rival = [&](std::string_view name) {
    return is_exact ? same_but_for_case(name, column.name)
                    : unit_after(column.name, name).has_value();
  };
  if (std::count_if(names().begin(), names().end(), is_rival) > 1)
    lines_.reject(fmt::format("more than one column is named {}", excerpt(column.name)));
  return *place;
}

void TableReader::check_unit(const Column& column, std::string_view given) const {
  if (column.unit.empty() || column.unit == kAnyUnit || given.empty() || given == "-" ||
      spells_unit(given, column.unit))
    return;
  lines_.reject(lines_.number(), fmt::format("the unit of {} is given as \"{}\"; it must be {}",
                                             excerpt(column.name), excerpt(given), column.unit));
}

/// A row of units has words, but no digit at the start of a cell, where the rows have numbers.
void TableReader::take_units(std::span<const Column> columns) {
  holds_first_row_ = next_row();
  if (!holds_first_row_) return;
  bool has_words = false;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const std::string_view cell = text(i);
    if (columns[i].unit.empty() || is_missing(cell)) continue;
    if (parse_local_number(cell) || cell.find_first_of("0123456789") < 2) return;
    has_words = true;
  }
  if (!has_words) return;
  holds_first_row_ = false;
  narrowest_ = 0;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    chosen_[i].unit = without_brackets(text(i));
    check_unit(columns[i], chosen_[i].unit);
  }
}

bool TableReader::next_row() {
  if (std::exchange(holds_first_row_, false)) return true;
  while (read_cells()) {
    if (!is_data()) continue;
    if (is_cut_short()) break;
    if (!names().empty() && width_ > names().size()) {
      lines_.reject(line_, fmt::format("has {} cells, but the header has {}",
                                       splitter_.cells().size(), names().size()));
    }
    if (names().empty() && layout_.width == 1 && width_ > 1)
      lines_.reject(line_, fmt::format("has {} cells, but the first row has 1", width_));
    total_line_ = says_total(splitter_.cells()[0]) && ++rows_named_total_ == 1 ? line_ : 0;
    return true;
  }
  check_ending();
  return false;
}

bool TableReader::read_cells() {
  std::optional<std::string_view> line = lines_.next();
  if (!line) return false;
  line_ = lines_.number();
  for (std::size_t bytes = 0; !splitter_.feed(*line, layout_.separator);) {
    bytes += line->size() + 1;
    line = lines_.next();
    if (!line || bytes > kLongestLine) lines_.reject(line_, "a quotation mark is never closed");
  }
  // This is how pandas tells a missing value in a lone column from an empty row.
  const bool is_lone_gap = layout_.width == 1 && splitter_.cells().size() == 1 && *line == "\"\"";
  width_ = is_lone_gap ? 1 : filled_width(splitter_.cells());
  return true;
}

bool TableReader::is_data() const {
  if (width_ == 0) return false;
  const std::span<const std::string_view> cells = splitter_.cells().first(width_);
  if (cells[0].starts_with('#') && is_comment()) return false;
  return names().empty() || width_ != layout_.width ||
         !std::equal(cells.rbegin(), cells.rend(), names().first(width_).rbegin());
}

/// Below a header, a row may begin with a name like "#3".
bool TableReader::is_comment() const {
  const std::string_view first = splitter_.cells()[0];
  if (!starts_comment(first)) return false;
  const bool is_prose = first == "#" || first.starts_with("# ");
  return names().empty() || width_ == 1 || (is_prose && splitter_.cells().size() != layout_.width);
}

/// A logger that lost power may have stopped in the middle of a number.
bool TableReader::is_cut_short() {
  const std::size_t cells = splitter_.cells().size();
  if (!lines_.lacks_line_end() || cells >= narrowest_) {
    narrowest_ = narrowest_ == 0 ? width_ : std::min(narrowest_, cells);
    return false;
  }
  if (notes_ == nullptr) lines_.reject(line_, "the last line is cut short; complete or remove it");
  notes_->push_back(fmt::format("The last line of {} is cut short, and was left out.",
                                lines_.path().filename().string()));
  return true;
}

void TableReader::check_ending() const {
  if (total_line_ != 0) lines_.reject(total_line_, "is a row of totals; remove it");
  // Beside semicolons or tabs a comma is decimal, but a spreadsheet quotes either kind alike.
  if (comma_line_ != 0 && commas_may_mark_thousands_ && layout_.separator == ',') {
    lines_.reject(comma_line_, fmt::format("the comma in a number may mark decimals or thousands; "
                                           "use decimal points, and {}",
                                           kThousandsAdvice));
  }
}

/// NaN if the cell is no number.
double TableReader::local_number(std::size_t column) {
  const std::string_view cell = text(column);
  const std::optional<double> value = parse_local_number(cell);
  if (!value && has_grouped_digits(cell))
    reject(column, fmt::format("is not a plain number; {}", kThousandsAdvice));
  if (!value) return std::nan("");
  if (cell.find(',') != std::string_view::npos) {
    if (comma_line_ == 0) comma_line_ = line_;
    commas_may_mark_thousands_ = commas_may_mark_thousands_ && may_mark_thousands(cell);
  }
  return *value;
}

void TableReader::reject_mixed_marks(std::size_t column) const {
  reject(column, fmt::format("line {} has a number with a point, and line {} one with a comma; "
                             "use one decimal mark, and {}",
                             point_line_, comma_line_, kThousandsAdvice));
}

double TableReader::number(std::size_t column, const Range& range) {
  const std::string_view cell = text(column);
  // Most of the time of reading goes here, so the usual kind of number takes the shortest way.
  double value = 0;
  const bool is_plain = comma_line_ == 0 && std::from_chars(cell.begin(), cell.end(), value) ==
                                                std::from_chars_result{cell.end(), std::errc{}};
  if (!is_plain) value = local_number(column);
  if (!range.holds(value))
    reject(column, std::isinf(range.high) ? "must be a number" : range.rule());
  if (point_line_ == 0 && cell.find('.') != std::string_view::npos) point_line_ = line_;
  if (point_line_ != 0 && comma_line_ != 0) reject_mixed_marks(column);
  return value;
}

double TableReader::number_or_nan(std::size_t column, const Range& range) {
  return is_missing(text(column)) ? std::nan("") : number(column, range);
}

void TableReader::reject(std::size_t column, std::string_view rule) const {
  lines_.reject(line_, fmt::format("{} = \"{}\": {}", excerpt(chosen_[column].name),
                                   excerpt(text(column)), rule));
}

}  // namespace berth::io
