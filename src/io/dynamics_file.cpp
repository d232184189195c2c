#include "berth/io/dynamics_file.h"

#include <array>
#include <charconv>
#include <vector>

#include "berth/io/yaml.h"

namespace berth::io {
namespace {

using dynamics::Command;
using dynamics::LinearModel;

constexpr int kFormat = 1;

int count_names(const Yaml& list, const Range& range, std::string_view rule) {
  const std::vector<Yaml> names = list.items();
  if (!range.holds(static_cast<double>(names.size()))) list.reject(rule);
  return static_cast<int>(names.size());
}

/// The names are free, but these ones in another place mean that the matrices are misordered.
void check_state_order(const Yaml& list, int axes) {
  const std::vector<Yaml> names = list.items();
  for (int i = 0; i < static_cast<int>(names.size()); ++i) {
    const std::string name = names[i].text();
    for (int place = 0; place < 2 * axes; ++place) {
      if (place != i && name == (place < axes ? "" : "v") + std::string(1, "xyz"[place % axes])) {
        list.reject(axes == 2 ? "must start x, y, vx, vy" : "must start x, y, z, vx, vy, vz");
      }
    }
  }
}

void append_numbers(const Yaml& list, int count, std::string_view each, std::vector<double>& to) {
  const std::vector<Yaml> items = list.items();
  if (static_cast<int>(items.size()) != count) {
    list.reject("must have " + std::to_string(count) + " numbers, one for each " +
                std::string(each));
  }
  for (const Yaml& item : items) to.push_back(item.number(dynamics::kCoefficientRange));
}

std::vector<double> read_matrix(const Yaml& list, int rows, int columns, std::string_view each) {
  const std::vector<Yaml> items = list.items();
  if (static_cast<int>(items.size()) != rows)
    list.reject("must have " + std::to_string(rows) + " rows, one for each state");
  std::vector<double> matrix;
  for (const Yaml& row : items) append_numbers(row, columns, each, matrix);
  return matrix;
}

/// YAML 1.1 readers take `1e-05` for text, and `1.0e-05` for a number.
std::string number_text(double value) {
  std::array<char, 32> digits{};
  std::string text(digits.data(), std::to_chars(digits.begin(), digits.end(), value + 0.0).ptr);
  const std::size_t exponent = text.find('e');
  if (exponent != std::string::npos && text.find('.') == std::string::npos)
    text.insert(exponent, ".0");
  return text;
}

template <class ItemText>
std::string list_text(int count, const ItemText& item_text) {
  std::string text = "[";
  for (int i = 0; i < count; ++i) text.append(i == 0 ? "" : ", ").append(item_text(i));
  return text + "]\n";
}

std::string matrix_text(const std::vector<double>& matrix, int rows, int columns) {
  std::string text = "\n";
  for (int row = 0; row < rows; ++row) {
    text +=
        "  - " + list_text(columns, [&](int i) { return number_text(matrix[row * columns + i]); });
  }
  return text;
}

std::string state_name(int state, int axes) {
  constexpr std::array kPrefixes{"", "v", "a", "j", "s", "c"};
  return kPrefixes.at(state / axes) + std::string(1, "xyz"[state % axes]);
}

/// Anything but printable ASCII becomes `?`, since a file's name need not be valid UTF-8.
std::string quoted_text(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) {
    quoted.append(letter == '\'' ? 2 : 1, letter >= ' ' && letter <= '~' ? letter : '?');
  }
  return quoted + "'";
}

}  // namespace

LinearModel read_dynamics_model(const std::filesystem::path& path) {
  const Yaml file = Yaml::load(path);
  file.expect_format("dynamics", kFormat);

  LinearModel model;
  model.command = file["command"].choice(
      {{"acceleration", Command::acceleration}, {"velocity", Command::velocity}}, model.command);
  model.step = file.required("step").number(dynamics::kStepRange);
  model.inputs =
      count_names(file.required("inputs"), {2, 3}, "must name 2 or 3, one for each axis");
  model.states = count_names(file.required("states"), {2.0 * model.inputs, dynamics::kMostStates},
                             "must name a position and a velocity for each input, and at most " +
                                 std::to_string(dynamics::kMostStates) + " states in all");
  check_state_order(file["states"], model.inputs);
  model.a = read_matrix(file.required("A"), model.states, model.states, "state");
  model.b = read_matrix(file.required("B"), model.states, model.inputs, "input");
  if (file["offset"].exists()) append_numbers(file["offset"], model.states, "state", model.offset);
  model.offset.resize(model.states);
  if (const Yaml delay = file["input_delay"]; delay.exists())
    model.input_delay = static_cast<int>(delay.integer({0, dynamics::kMostDelaySteps}));
  if (const Yaml limit = file["input_rate_limit"]; limit.exists())
    model.input_rate_limit = limit.number(dynamics::kRateLimitRange);
  file["provenance"].allow_any_keys();  // for people to read
  file.reject_unknown_keys();
  return model;
}

std::string dynamics_model_text(const LinearModel& model,
                                std::span<const ProvenanceEntry> provenance) {
  std::string text =
      "# next = A state + B (rate-limited, then delayed, input) + offset, in SI units with z up.\n"
      "format: " +
      std::to_string(kFormat) + "\nkind: dynamics\n";
  if (!provenance.empty()) text += "provenance:\n";
  for (const auto& [key, value] : provenance)
    text.append("  ").append(key).append(": ").append(quoted_text(value)).append("\n");
  text += model.command == Command::velocity ? "command: velocity\n" : "command: acceleration\n";
  text += "step: " + number_text(model.step) + "\n";
  text += "states: " + list_text(model.states, [&](int i) { return state_name(i, model.inputs); });
  text += "inputs: " + list_text(model.inputs, [](int i) { return "u" + state_name(i, 3); });
  text += "input_delay: " + std::to_string(model.input_delay) + "\n";
  if (model.input_rate_limit < kInfinity)
    text += "input_rate_limit: " + number_text(model.input_rate_limit) + "\n";
  text += "A:" + matrix_text(model.a, model.states, model.states);
  text += "B:" + matrix_text(model.b, model.states, model.inputs);
  text += "offset: " + list_text(model.states, [&](int i) { return number_text(model.offset[i]); });
  return text;
}

}  // namespace berth::io
