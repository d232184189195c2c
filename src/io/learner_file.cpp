#include "berth/io/learner_file.h"

#include <cmath>

#include "berth/io/input_error.h"
#include "berth/io/table.h"
#include "berth/io/text.h"
#include "pomdp_words.h"

namespace berth::io {
namespace {

using pomdp::count_of;
using pomdp::Names;

constexpr std::size_t kMostKeys = 100'000;
constexpr std::array kNameLists{std::pair{"states", &Names::states},
                                std::pair{"actions", &Names::actions},
                                std::pair{"observations", &Names::observations}};

std::string body_of(const pomdp::Memory& memory) {
  std::string text = "format: 1\nkind: learner";
  for (const auto& [key, names] : kNameLists) {
    text.append("\n").append(key).push_back(':');
    for (const std::string& name : memory.names.*names) text.append(" ").append(name);
  }
  for (const auto& [key, numbers] : memory.numbers) {
    text.append("\n").append(key).push_back(':');
    for (const double number : numbers) append_exactly(text += ' ', number);
  }
  return text;
}

/// 64-bit FNV-1a.
std::string checksum_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3U;
  return std::to_string(hash);
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return trimmed(part);
}

}  // namespace

std::string memory_text(const pomdp::Memory& memory) {
  const std::string body = body_of(memory);
  return body + "\nchecksum: " + checksum_of(body) + "\n";
}

pomdp::Memory read_memory(const std::filesystem::path& path) {
  PomdpWords words(path, kMostStoredWords);
  const auto expect = [&](std::string_view key) {
    if (!words.take_if(key) || !words.take_if(":")) {
      words.reject_next("`" + std::string(key) + ":`, as in a saved learner");
    }
  };
  const auto at_list_end = [&] { return words.at_end() || words.next_line() != words.line(); };
  expect("format");
  if (words.take_integer("a format", {1, 1e9}) > 1) {
    words.reject(words.line(), "comes from a later version of Berth; this one reads format 1");
  }
  expect("kind");
  if (!words.take_if("learner")) words.reject_next("`learner`");
  pomdp::Memory memory;
  for (const auto& [key, names] : kNameLists) {
    expect(key);
    while (!at_list_end()) (memory.names.*names).emplace_back(words.take());
  }
  while (!words.at("checksum") && words.at(":", 1)) {
    if (memory.numbers.size() == kMostKeys) words.reject_next("`checksum:`");
    std::vector<double>& numbers = memory.numbers[std::string(words.take())];
    words.take();
    while (!at_list_end()) numbers.push_back(parse_number(words.take()).value_or(std::nan("")));
  }
  expect("checksum");
  if (words.take() != checksum_of(body_of(memory))) {
    words.reject(0, "has changed since it was saved: its checksum is wrong");
  }
  return memory;
}

std::string q_table_text(const pomdp::BeliefQ& table, const Names& names) {
  std::string text;
  for (const std::string& state : names.states) text += text_cell("belief_" + state) + ",";
  text += "action";
  for (const std::string& action : names.actions) text += "," + text_cell("q_" + action);
  for (const auto& [key, cell] : table.cells()) {
    if (cell.action() == pomdp::kNone) continue;
    text += '\n';
    for (const double chance : cell.belief) text += text_of(chance) + ",";
    text += text_cell(names.actions[cell.action()]);
    for (int a = 0; a < count_of(cell.q); ++a) {
      text += "," + (cell.visits[a] > 0 ? text_of(cell.averaged[a]) : "");
    }
  }
  return text + "\n";
}

pomdp::Matrix parse_rows(std::string_view option, std::string_view text, int columns) {
  const auto reject = [&] {
    throw InputError(std::string(option) + " " + excerpt(text) + ": must have " +
                     std::to_string(columns) + " numbers in a row, with commas between them");
  };
  std::vector<double> numbers;
  int rows = 0;
  for (std::string_view rest = text; !rest.empty();) {
    for (std::string_view row = take_until(rest, ';'); !row.empty();) {
      numbers.push_back(parse_number(take_until(row, ',')).value_or(std::nan("")));
      if (!std::isfinite(numbers.back())) reject();
    }
    if (count_of(numbers) != ++rows * columns) reject();
  }
  pomdp::Matrix matrix(rows, columns);
  std::copy(numbers.begin(), numbers.end(), matrix.values().begin());
  return matrix;
}

}  // namespace berth::io
