// Reading YAML strictly. Every complaint is an `InputError` with the file, line, value and rule.
#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "berth/io/text.h"
#include "berth/math/range.h"

namespace berth::io {

/// A value in a file, or the place where an absent one would be.
class Yaml {
 public:
  /// Each of `overrides` is `KEY=VALUE`, with dots in the key for nesting and list indices.
  static Yaml load(const std::filesystem::path& path, std::span<const std::string> overrides = {});
  /// How a message begins that is about a value from that override.
  static std::string place_of_override(std::string_view text);

  [[nodiscard]] bool exists() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_map() const;
  /// The file and line, as messages give them.
  [[nodiscard]] std::string place() const;

  /// The value under `key`, which may have dots. Asking for a key is what makes it a known one.
  [[nodiscard]] Yaml operator[](std::string_view key) const;
  [[nodiscard]] Yaml required(std::string_view key) const;
  /// These two are empty if the value is absent.
  [[nodiscard]] std::vector<Yaml> items() const;
  [[nodiscard]] std::vector<std::pair<std::string, Yaml>> entries() const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] double number(const Range& range) const;
  [[nodiscard]] long long integer(const Range& range) const;
  /// YAML's true or false; false if the value is absent.
  [[nodiscard]] bool is_true() const { return choice({{"true", true}, {"false", false}}, false); }
  /// Relative to the file that names it; or, in an override, to the working directory. If there is
  /// no such file, the message offers `keyword` as the other choice.
  [[nodiscard]] std::filesystem::path path(std::string_view keyword = {}) const;
  /// The whole value as one line of YAML.
  [[nodiscard]] std::string flow_text() const;
  /// The same, but with the names of files in full, so that it means the same in an override.
  [[nodiscard]] std::string override_text() const;

  /// The names match in any letter case.
  template <class Value>
  [[nodiscard]] Value choice(std::initializer_list<std::pair<std::string_view, Value>> choices,
                             Value if_absent) const {
    if (!exists()) return if_absent;
    std::string names;
    for (const auto& [name, value] : choices) {
      if (same_but_for_case(name, text())) return value;
      names.append(names.empty() ? "" : ", ").append(name);
    }
    reject("must be one of " + names);
  }

  /// Rejects a file whose optional `kind` is another, or whose optional `format` is a later one.
  void expect_format(std::string_view kind, int format) const;
  /// Makes every key below this value a known one.
  void allow_any_keys() const;

  [[noreturn]] void reject(std::string_view rule) const;
  /// Call it after reading: it rejects a key at or below this value that nothing has asked for.
  void reject_unknown_keys() const;

  struct Node;

 private:
  Yaml(std::shared_ptr<Node> root, Node* node) : root_(std::move(root)), node_(node) {}

  std::shared_ptr<Node> root_;
  Node* node_;
};

}  // namespace berth::io
