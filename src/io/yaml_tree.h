// A YAML document as a plain tree that remembers where each value came from.
#pragma once

#include <list>
#include <memory>
#include <string>

#include "berth/io/yaml.h"

namespace berth::io {

inline constexpr std::size_t kLongestKey = 200;

struct YamlSource {
  std::string label;             // the file's path, or the override
  std::filesystem::path folder;  // that paths are relative to
  bool has_lines;
  std::string text;

  /// Line 0 stands for the whole text.
  [[nodiscard]] std::string place(int line) const;
  /// The message also points out a character that only looks like the one that YAML needs.
  [[noreturn]] void reject(int line, std::string_view reason) const;
};

struct Yaml::Node {
  enum class Kind { absent, scalar, list, map };

  Kind kind = Kind::absent;
  std::string key{};  // in a list, the index
  std::string scalar{};
  std::list<Node> children{};  // a list, since `Yaml` objects point into it while it grows
  const Node* parent = nullptr;
  std::shared_ptr<const YamlSource> source{};
  int line = 0;
  bool asked_for = false;

  Node& add_child(std::string child_key);
  /// Finds it, or adds it as absent.
  Node& child(std::string_view child_key);
  /// Such as `people.2.position`.
  [[nodiscard]] std::string name() const;
  [[noreturn]] void reject(std::string_view rule) const;
};

/// Replaces the contents of `into`.
void parse_yaml(YamlSource source, Yaml::Node& into);

using ScalarText = std::string (*)(const Yaml::Node&);

/// One line that `parse_yaml` reads back.
std::string write_flow(const Yaml::Node& node, ScalarText text_of_scalar);

}  // namespace berth::io
