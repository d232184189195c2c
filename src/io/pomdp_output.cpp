#include <array>

#include "berth/io/pomdp_file.h"
#include "berth/io/text.h"
#include "pomdp_words.h"

namespace berth::io {
namespace {

using pomdp::count_of;

/// pomdp-solve wants a digit on each side of a point, and reads a whole number as an `int`.
void append_number(std::string& text, double value) {
  const std::size_t first = text.size();
  append_exactly(text, value);
  if (text.find_first_of(".e", first) == std::string::npos) text += ".0";
}

void append_names(std::string& text, std::string_view key, const std::vector<std::string>& names) {
  text.append(key).push_back(':');
  if (names == pomdp::numbered(count_of(names))) {
    text.append(" ").append(std::to_string(names.size()));
  } else {
    for (const std::string& name : names) text.append(" ").append(name);
  }
  text += '\n';
}

void append_row(std::string& text, std::span<const double> values) {
  for (const double value : values) {
    append_number(text, value);
    text += ' ';
  }
  text.back() = '\n';
}

void append_rows(std::string& text, const std::string& heading,
                 const std::vector<pomdp::SparseVector>& rows, int columns) {
  text += "\n" + heading + "\n";
  for (const pomdp::SparseVector& row : rows) append_row(text, pomdp::dense(row, columns));
}

}  // namespace

std::string pomdp_text(const pomdp::Problem& problem, std::string_view comment) {
  const pomdp::Names& names = problem.names;
  std::string text;
  while (!comment.empty()) text.append("# ").append(take_line(comment)).push_back('\n');
  text += "\ndiscount: ";
  append_number(text, problem.discount);
  text += problem.is_cost ? "\nvalues: cost\n" : "\nvalues: reward\n";
  append_names(text, "states", names.states);
  append_names(text, "actions", names.actions);
  append_names(text, "observations", names.observations);
  text += "start: ";
  append_row(text, problem.start);
  for (int a = 0; a < problem.actions(); ++a) {
    append_rows(text, "T: " + names.actions[a], problem.transition[a], problem.states());
    append_rows(text, "O: " + names.actions[a], problem.emission[a], problem.observations());
    text += '\n';
    for (int s = 0; s < problem.states(); ++s) {
      text += "R: " + names.actions[a] + " : " + names.states[s] + " : * : * ";
      append_row(text, std::array{problem.as_stated(problem.reward(a, s))});
    }
  }
  return text;
}

}  // namespace berth::io
