#include <array>
#include <charconv>

#include "berth/io/pomdp_file.h"
#include "pomdp_words.h"

namespace berth::io {
namespace {

using pomdp::count_of;

constexpr Range kValueRange{-1e300, 1e300};

}  // namespace

std::string alpha_text(const pomdp::Policy& policy) {
  constexpr int kDecimals = 25;
  std::string text;
  std::array<char, 400> digits{};
  for (const auto& [action, values] : policy.vectors) {
    text.append(std::to_string(action)).push_back('\n');
    for (const double value : values) {
      const auto written =
          std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed, kDecimals);
      text.append(digits.data(), written.ptr).push_back(' ');
    }
    text += "\n\n";
  }
  return text;
}

pomdp::Policy read_alpha(const std::filesystem::path& path, const pomdp::Problem& problem) {
  PomdpWords words(path, kMostStoredWords);
  pomdp::Policy policy;
  do {
    const int action = words.take_integer("an action", {0, problem.actions() - 1.0});
    const int action_line = words.line();
    std::vector<double> values{words.take_number("a value", kValueRange)};
    while (!words.at_end() && words.next_line() == words.line()) {
      values.push_back(words.take_number("a value", kValueRange));
    }
    if (count_of(values) != problem.states()) {
      words.reject(action_line, "this vector has " + std::to_string(values.size()) +
                                    " values, but the model has " +
                                    std::to_string(problem.states()) + " states");
    }
    policy.vectors.push_back({action, std::move(values)});
  } while (!words.at_end());
  return policy;
}

}  // namespace berth::io
