// How a table's first lines tell its separator, its header and where its rows begin.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace berth::io {

inline constexpr std::size_t kMostColumns = 16'384;  // as in a spreadsheet

using Names = std::span<const std::string>;

/// How many of the columns that a reader wants are among these names.
using HeaderScore = std::function<int(Names)>;

struct TableLayout {
  char separator = ',';
  std::vector<std::string> names;  // empty if there is no header
  std::size_t width = 0;           // of the header, or else of the first row
  std::size_t lines_above = 0;     // above the first row
  bool has_title = false;          // some of those lines are neither header nor comment
  /// The rows are like "5,12". They are laid out as one column, but may be two.
  bool has_doubtful_commas = false;
};

/// The header is the line that scores highest. Failing that, the first row of numbers decides.
TableLayout find_layout(std::span<const std::string_view> head, const HeaderScore& score);

/// The first of `names` that is `name` in any case, or else that is `name` and a unit in brackets.
std::optional<std::size_t> find_name(Names names, std::string_view name);

/// Scores a header by how many of `wanted` it has.
HeaderScore count_of_names(std::vector<std::string_view> wanted);

/// Enough of `names` for a message, each in quotes.
std::string listed(Names names);

}  // namespace berth::io
