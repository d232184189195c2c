#include "table_layout.h"

#include <algorithm>
#include <utility>

#include "berth/io/text.h"
#include "cells.h"

namespace berth::io {
namespace {

using Lines = std::span<const std::string_view>;

bool has(std::string_view line, std::string_view any_of) {
  return line.find_first_of(any_of) != std::string_view::npos;
}

bool is_empty(std::string_view line) {
  return line.find_first_not_of(" \t,;\"") == std::string_view::npos;
}

/// None if a quote stays open. Of too many, one more than the limit.
std::vector<std::string> cells_of(std::string_view line, char separator) {
  CellSplitter splitter;
  splitter.feed(line, separator);
  const auto cells = splitter.cells().first(std::min(splitter.cells().size(), kMostColumns + 1));
  return {cells.begin(), cells.end()};
}

std::string_view first_filled(Lines lines) {
  const auto found = std::find_if_not(lines.begin(), lines.end(), is_empty);
  return found == lines.end() ? std::string_view() : *found;
}

/// What divides `line`, if it starts with numbers. A comma comes last, since it may be decimal.
std::optional<char> separator_of_numbers(std::string_view line) {
  for (const char separator : {'\t', ';', kSpaces, ','}) {
    const std::vector<std::string> cells = cells_of(line, separator);
    if (cells.size() > 1 && is_numeric(cells[0]) && (is_numeric(cells[1]) || is_missing(cells[1])))
      return separator;
  }
  const std::vector<std::string> lone = cells_of(line, ';');
  if (lone.size() == 1 && is_numeric(lone[0])) return ';';
  return std::nullopt;
}

/// The table whose header is this line.
TableLayout headed_by(Lines head, std::size_t line, char separator) {
  std::string_view text = head[line];
  if (text.starts_with('#') || text.starts_with("% ")) text.remove_prefix(1);  // NumPy, MATLAB
  TableLayout layout;
  layout.separator = separator;
  layout.names = cells_of(text, separator);
  // R's write.table numbers the rows, and gives that column no name.
  const std::string_view first_row = first_filled(head.subspan(line + 1));
  if (text.starts_with('"') && first_row.starts_with("\"1\"") &&
      cells_of(first_row, separator).size() == layout.names.size() + 1) {
    layout.names.emplace(layout.names.begin());
  }
  layout.width = filled_width(layout.names);
  layout.lines_above = line + 1;
  return layout;
}

/// Whether the lines below bear out a header. A title may have commas, spaces and a wanted word.
bool fits_rows(const TableLayout& layout, int score, Lines head) {
  const Lines below = head.subspan(layout.lines_above);
  if (layout.separator == kSpaces) {
    const std::string_view row = first_filled(below);
    const bool wants_all = std::cmp_greater_equal(score, layout.width);
    return score > 1 && (wants_all || !has(row, "\t")) && !has(row, ";") &&
           row.find(", ") == std::string_view::npos &&
           cells_of(row, kSpaces).size() == layout.width;
  }
  return score > 1 || first_filled(below).empty() ||
         std::any_of(below.begin(), below.end(), [&](std::string_view line) {
           return line.find(layout.separator) != std::string_view::npos;
         });
}

struct Header {
  TableLayout layout;
  int score = -1;
};

/// The best way to take one line as a header of several columns.
Header header_at(Lines head, std::size_t line, bool is_below_numbers, const HeaderScore& score) {
  Header best;
  for (const char separator : {'\t', ';', ',', kSpaces}) {
    if (head[line].find(separator) == std::string_view::npos) continue;
    if (separator == kSpaces && has(head[line], "\t;,")) continue;
    Header here{headed_by(head, line, separator)};
    const Names names = here.layout.names;
    if (here.layout.width < 2) continue;
    if (is_below_numbers && std::any_of(names.begin(), names.end(), is_numeric)) continue;
    here.score = score(names);
    if (here.score == 0 && here.layout.width == 2 && is_numeric(names[1])) continue;  // "Rate,4"
    if (std::pair(here.score, here.layout.width) > std::pair(best.score, best.layout.width) &&
        fits_rows(here.layout, here.score, head))
      best = std::move(here);
  }
  return best;
}

/// A title comes before the header, so the later of two equals wins, unless rows lie between.
bool is_better(const Header& later, const Header& best, bool has_rows_between) {
  if (later.score != best.score) return later.score > best.score;
  if (later.score <= 0) return later.layout.width > best.layout.width;
  const Names names = later.layout.names;
  return !has_rows_between && later.layout.names != best.layout.names &&
         std::none_of(names.begin(), names.end(), is_numeric);
}

bool has_doubtful_commas(Lines rows) {
  return !has(rows[0], "\" ") && !rows[0].ends_with(',') &&
         std::all_of(rows.begin(), rows.end(), [](std::string_view row) {
           return !has(row, ".") && std::count(row.begin(), row.end(), ',') <= 1;
         });
}

/// A first row with a fault in its first cell must not pass for a title, and be lost unseen.
bool is_faulty_row(std::string_view line, const TableLayout& layout) {
  const std::vector<std::string> cells = cells_of(line, layout.separator);
  const std::size_t least_width = layout.separator == kSpaces ? 3 : 2;  // "Subject 3" is a title
  return layout.width >= least_width && filled_width(cells) == layout.width &&
         !starts_comment(cells[0]) &&
         std::all_of(&cells[1], &cells[layout.width - 1] + 1, is_numeric);
}

/// For numbers that start at `first_row`, below no header of several wanted columns.
TableLayout layout_of_numbers(Lines head, std::size_t first_row, const HeaderScore& score) {
  TableLayout layout;
  layout.separator = *separator_of_numbers(head[first_row]);
  layout.has_doubtful_commas =
      layout.separator == ',' && has_doubtful_commas(head.subspan(first_row));
  if (layout.has_doubtful_commas) layout.separator = ';';
  layout.width = filled_width(cells_of(head[first_row], layout.separator));
  if (first_row > 0 && is_faulty_row(head[first_row - 1], layout)) --first_row;
  layout.lines_above = first_row;
  for (std::size_t line = first_row; line-- > 0;) {
    if (is_empty(head[line])) continue;
    layout.has_title = layout.has_title || !starts_comment(head[line]);
    if (layout.width > 1) continue;
    TableLayout lone = headed_by(head, line, layout.separator);
    if (lone.width == 1 && score(lone.names) > 0) return lone;
  }
  return layout;
}

}  // namespace

TableLayout find_layout(std::span<const std::string_view> head, const HeaderScore& score) {
  Header best;
  std::optional<std::size_t> first_row;
  bool has_rows_between = false;
  for (std::size_t line = 0; line < head.size(); ++line) {
    if (separator_of_numbers(head[line])) {
      first_row = first_row.value_or(line);
      has_rows_between = true;
      continue;
    }
    Header here = header_at(head, line, first_row.has_value(), score);
    const bool is_remark = here.score <= 0 && (first_row || starts_comment(head[line]));
    if (is_remark || !is_better(here, best, has_rows_between)) continue;
    best = std::move(here);
    has_rows_between = false;
  }
  if (best.score > 0 || !first_row) return std::move(best.layout);
  // Names that nobody wants still make a header, if the numbers are divided as they are.
  TableLayout layout = layout_of_numbers(head, *first_row, score);
  const char separator = layout.has_doubtful_commas ? ',' : layout.separator;
  const bool is_header = best.score == 0 && best.layout.separator == separator &&
                         layout.names.empty() && best.layout.lines_above <= layout.lines_above;
  return is_header ? std::move(best.layout) : std::move(layout);
}

std::optional<std::size_t> find_name(Names names, std::string_view name) {
  if (name.empty()) return std::nullopt;
  auto found = std::find_if(names.begin(), names.end(),
                            [&](std::string_view cell) { return same_but_for_case(cell, name); });
  if (found == names.end()) {
    found = std::find_if(names.begin(), names.end(),
                         [&](std::string_view cell) { return unit_after(name, cell).has_value(); });
  }
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

HeaderScore count_of_names(std::vector<std::string_view> wanted) {
  return [wanted = std::move(wanted)](Names names) {
    return static_cast<int>(std::count_if(wanted.begin(), wanted.end(), [&](std::string_view name) {
      return find_name(names, name).has_value();
    }));
  };
}

std::string listed(Names names) {
  constexpr std::size_t kMostListed = 60;
  std::string list;
  for (const std::string& name : names.first(std::min(names.size(), kMostListed))) {
    if (!name.empty()) list.append(list.empty() ? "\"" : ", \"").append(excerpt(name)) += '"';
  }
  return names.size() > kMostListed ? list + ", ..." : list;
}

}  // namespace berth::io
