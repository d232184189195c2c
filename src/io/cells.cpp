#include "cells.h"

#include <algorithm>
#include <array>
#include <utility>

#include "berth/io/text.h"

namespace berth::io {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_blank(char c) { return c == ' ' || c == '\t'; }

}  // namespace

CellSplitter::CellSplitter() {
  csv_init(&parser_, 0);
  csv_set_blk_size(&parser_, 1 << 12);
}

CellSplitter::~CellSplitter() { csv_free(&parser_); }

bool CellSplitter::feed(std::string_view line, char separator) {
  cells_.clear();
  if (in_quotes_ || line.find('"') != std::string_view::npos) {
    split_quoted(line, separator);
  } else if (separator == kSpaces) {
    split_at_spaces(line);
  } else {
    split_plain(line, separator);
  }
  return !in_quotes_;
}

/// Few lines have quotes, and the rest need no copy.
void CellSplitter::split_plain(std::string_view line, char separator) {
  for (bool is_last = false; !is_last;) {
    const std::size_t size = std::min(line.find(separator), line.size());
    std::string_view& cell = cells_.emplace_back(line.data(), size);
    if (size > 0 && (is_blank(cell.front()) || is_blank(cell.back()))) cell = trimmed(cell);
    is_last = size == line.size();
    if (!is_last) line.remove_prefix(size + 1);
  }
}

void CellSplitter::split_at_spaces(std::string_view line) {
  const char* end = line.begin();
  while (true) {
    const char* start = std::find_if(end, line.end(), [](char c) { return !is_blank(c); });
    if (start == line.end()) return;
    end = std::find_if(start, line.end(), [](char c) { return is_blank(c); });
    cells_.emplace_back(start, end);
  }
}

void CellSplitter::split_quoted(std::string_view line, char separator) {
  if (!std::exchange(in_quotes_, true)) {
    unquoted_.clear();
    ends_.clear();
    csv_set_delim(&parser_, separator);
  }
  const auto add_cell = [](void* text, std::size_t size, void* self) {
    CellSplitter& splitter = *static_cast<CellSplitter*>(self);
    splitter.unquoted_.append(static_cast<const char*>(text), size);
    splitter.ends_.push_back(splitter.unquoted_.size());
  };
  const auto end_row = [](int /*terminator*/, void* self) {
    static_cast<CellSplitter*>(self)->in_quotes_ = false;
  };
  std::string spaced;
  if (separator == kSpaces) {
    std::replace_copy(line.begin(), line.end(), std::back_inserter(spaced), '\t', ' ');
    line = spaced;
  }
  csv_parse(&parser_, line.data(), line.size(), add_cell, end_row, this);
  csv_parse(&parser_, "\n", 1, add_cell, end_row, this);
  if (in_quotes_) return;
  std::size_t start = 0;
  for (const std::size_t end : ends_) {
    if (separator != kSpaces || end > start)
      cells_.push_back(trimmed({unquoted_.data() + start, end - start}));
    start = end;
  }
}

std::optional<double> parse_local_number(std::string_view cell) {
  constexpr std::string_view kMinus = "\u2212";
  std::array<char, 64> plain{'-'};
  if (cell.size() >= plain.size() || cell.ends_with(',')) return parse_number(cell);
  const bool has_minus = cell.starts_with(kMinus);
  if (has_minus) cell.remove_prefix(kMinus.size());
  const char* end =
      std::replace_copy(cell.begin(), cell.end(), plain.data() + (has_minus ? 1 : 0), ',', '.');
  return parse_number({plain.data(), end});
}

bool is_missing(std::string_view cell) {
  if (cell.empty()) return true;
  if (is_digit(cell.back())) return false;
  constexpr std::array<std::string_view, 7> kSpellings{"nan",  "-nan", "na",  "n/a",
                                                       "#n/a", "null", "none"};
  return std::any_of(kSpellings.begin(), kSpellings.end(),
                     [&](std::string_view spelling) { return same_but_for_case(cell, spelling); });
}

bool is_numeric(std::string_view cell) {
  if (std::none_of(cell.begin(), cell.end(), is_digit)) return false;
  const bool is_time =
      is_digit(cell.front()) && cell.find(':') != std::string_view::npos &&
      cell.find_first_not_of("0123456789-/.:,+_ TZUCAPM") == std::string_view::npos;
  return is_time || parse_local_number(cell);
}

bool starts_comment(std::string_view cell) {
  if (!cell.starts_with('#')) return false;
  const bool is_error =
      cell.find(' ') == std::string_view::npos && (cell.ends_with('!') || cell.ends_with('?'));
  return !is_error && !is_missing(cell);
}

std::optional<std::string_view> unit_after(std::string_view name, std::string_view cell) {
  if (!same_but_for_case(cell.substr(0, name.size()), name)) return std::nullopt;
  const std::string_view rest = trimmed(cell.substr(name.size()));
  const bool is_bracketed = (rest.starts_with('(') && rest.ends_with(')')) ||
                            (rest.starts_with('[') && rest.ends_with(']'));
  if (!is_bracketed) return std::nullopt;
  const std::string_view unit = trimmed(rest.substr(1, rest.size() - 2));
  if (parse_number(unit)) return std::nullopt;  // an index, as in PX4's "acceleration[0]"
  return unit;
}

bool spells_unit(std::string_view text, std::string_view unit) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kOtherSpellings{{
      {"s", "sec"},
      {"s", "secs"},
      {"s", "seconds"},
      {"m", "metres"},
      {"m", "meters"},
      {"m/s", "m/sec"},
      {"m/s", "mps"},
      {"m/s", "m s^-1"},
      {"m/s", "m s-1"},
  }};
  return same_but_for_case(text, unit) ||
         std::any_of(kOtherSpellings.begin(), kOtherSpellings.end(), [&](const auto& spelling) {
           return spelling.first == unit && same_but_for_case(text, spelling.second);
         });
}

}  // namespace berth::io
