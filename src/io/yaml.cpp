#include "berth/io/yaml.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "berth/io/input_error.h"
#include "berth/io/input_snapshot.h"
#include "berth/io/text.h"
#include "yaml_keys.h"
#include "yaml_tree.h"

namespace berth::io {
namespace {

using Node = Yaml::Node;
using Kind = Node::Kind;

constexpr std::size_t kMostMebibytes = 4;

/// Takes the part before the first dot off `key`.
std::string_view take_part(std::string_view& key) {
  const std::string_view part = key.substr(0, key.find('.'));
  key.remove_prefix(std::min(key.size(), part.size() + 1));
  return part;
}

void expect_keys(const Node& node, std::string_view example = {}) {
  if (node.kind != Kind::scalar && node.kind != Kind::list) return;
  node.reject("must hold `key: value` pairs" +
              (example.empty() ? "" : fmt::format(", such as `{}: ...`", example)));
}

void apply_override(const std::string& text, Node& root) {
  const std::string label = Yaml::place_of_override(text);
  const std::size_t equals = text.find('=');
  std::string_view key = trimmed(std::string_view(text).substr(0, equals));
  if (equals == std::string::npos || key.empty() || key.size() > kLongestKey) {
    throw InputError(label + ": must be KEY=VALUE");
  }
  const auto source = std::make_shared<const YamlSource>(YamlSource{label, {}, false, text});
  Node* node = &root;
  while (!key.empty()) {
    if (node->kind == Kind::scalar) {
      throw InputError(fmt::format("{}: {} has no keys", label, node->name()));
    }
    if (node->kind == Kind::absent) {
      node->kind = Kind::map;
      if (node != &root) node->source = source;
    }
    const std::size_t size = node->children.size();
    Node& child = node->child(take_part(key));
    if (node->kind == Kind::list && node->children.size() > size) {
      throw InputError(
          fmt::format("{}: {} is a list of {}, counted from 0", label, node->name(), size));
    }
    node = &child;
  }
  parse_yaml({label, {}, false, text.substr(equals + 1)}, *node);
}

void mark_as_known(Node& node) {
  node.asked_for = true;
  std::for_each(node.children.begin(), node.children.end(), mark_as_known);
}

[[noreturn]] void reject_number(const Node& node, const std::string& rule) {
  std::string with_point = node.scalar;
  std::replace(with_point.begin(), with_point.end(), ',', '.');
  const bool has_decimal_comma = with_point != node.scalar && parse_number(with_point);
  node.reject(rule + (has_decimal_comma ? "; write a decimal point, not a comma" : ""));
}

// No number or choice has a slash or an ending such as .csv, so what has one is meant as a file.
bool names_a_file(const Node& scalar) {
  if (parse_number(scalar.scalar)) return false;
  const std::filesystem::path name = scalar.scalar;
  const std::string ending = name.extension();
  std::error_code unreadable;
  return name.has_parent_path() ||
         (ending.size() > 1 && std::isalpha(static_cast<unsigned char>(ending[1])) != 0) ||
         std::filesystem::is_regular_file(scalar.source->folder / name, unreadable);
}

/// A copied tree still points into its original.
void adopt_children(Yaml::Node& node) {
  for (Yaml::Node& child : node.children) {
    child.parent = &node;
    adopt_children(child);
  }
}

}  // namespace

Yaml Yaml::load(const std::filesystem::path& path, std::span<const std::string> overrides) {
  const auto parse = [&] {
    auto tree = std::make_shared<Node>();
    parse_yaml({path.string(), path.parent_path(), true, read_text(path, kMostMebibytes)}, *tree);
    return tree;
  };
  // A sweep loads a file for every setting, and copying is far quicker than parsing.
  const auto root = InputSnapshot::remembers(path)
                        ? std::make_shared<Node>(
                              *InputSnapshot::recall_parsed<Node>("YAML " + path.string(), parse))
                        : parse();
  adopt_children(*root);
  expect_keys(*root);
  for (const std::string& text : overrides) apply_override(text, *root);
  return {root, root.get()};
}

std::string Yaml::place_of_override(std::string_view text) { return "--set " + excerpt(text); }

bool Yaml::exists() const { return node_->kind != Kind::absent; }

bool Yaml::is_list() const { return node_->kind == Kind::list; }

bool Yaml::is_map() const { return node_->kind == Kind::map; }

std::string Yaml::place() const { return node_->source->place(node_->line); }

Yaml Yaml::operator[](std::string_view key) const {
  Node* node = node_;
  while (!key.empty()) {
    const std::string_view part = take_part(key);
    expect_keys(*node, part);
    node = &node->child(part);
    node->asked_for = true;
  }
  return {root_, node};
}

Yaml Yaml::required(std::string_view key) const {
  Yaml value = (*this)[key];
  if (value.exists()) return value;
  reject_misspelling_of(*value.node_);
  value.reject("is required");
}

std::vector<Yaml> Yaml::items() const {
  if (exists() && !is_list()) reject("must be a list");
  std::vector<Yaml> items;
  for (Node& child : node_->children) items.push_back({root_, &child});
  return items;
}

std::vector<std::pair<std::string, Yaml>> Yaml::entries() const {
  expect_keys(*node_);
  std::vector<std::pair<std::string, Yaml>> entries;
  for (Node& child : node_->children) {
    child.asked_for = true;
    entries.emplace_back(child.key, Yaml(root_, &child));
  }
  return entries;
}

std::string Yaml::text() const {
  if (node_->kind != Kind::scalar) reject("must be a single value");
  return node_->scalar;
}

double Yaml::number(const Range& range) const {
  const double value = parse_number(node_->scalar).value_or(std::nan(""));
  if (!range.holds(value)) reject_number(*node_, range.rule());
  return value;
}

long long Yaml::integer(const Range& range) const {
  const double value = parse_number(node_->scalar).value_or(std::nan(""));
  if (!range.holds(value) || value != std::floor(value)) {
    reject_number(*node_, range.rule("whole number"));
  }
  return static_cast<long long>(value);
}

std::filesystem::path Yaml::path(std::string_view keyword) const {
  std::filesystem::path path = node_->source->folder / text();
  std::error_code unreadable;
  if (!std::filesystem::exists(path, unreadable) && !InputSnapshot::remembers(path)) {
    reject((keyword.empty() ? "" : fmt::format("must be {} or a file, and ", keyword)) +
           "there is no file " + path.string());
  }
  return path;
}

std::string Yaml::flow_text() const {
  return write_flow(*node_, [](const Node& scalar) { return scalar.scalar; });
}

std::string Yaml::override_text() const {
  return write_flow(*node_, [](const Node& scalar) {
    return names_a_file(scalar) ? full_path(scalar.source->folder / scalar.scalar).string()
                                : scalar.scalar;
  });
}

void Yaml::expect_format(std::string_view kind, int format) const {
  if (const Yaml given = (*this)["kind"]; given.exists() && given.text() != kind) {
    given.reject(fmt::format("must be {}", kind));
  }
  if (const Yaml given = (*this)["format"]; given.exists() && given.integer({1, 1e9}) > format) {
    given.reject(
        fmt::format("comes from a later version of Berth; this one reads format {}", format));
  }
}

void Yaml::allow_any_keys() const { mark_as_known(*node_); }

void Yaml::reject(std::string_view rule) const { node_->reject(rule); }

void Yaml::reject_unknown_keys() const { reject_unknown_keys_in(*node_); }

}  // namespace berth::io
