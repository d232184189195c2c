#include "yaml_tree.h"

#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include <array>

#include "berth/io/input_error.h"
#include "berth/io/text.h"

namespace berth::io {
namespace {

using Node = Yaml::Node;

/// What word processors and web pages put in place of plain characters.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kLookalikes{{
    {"\u201C", "a curly quote; use straight ones"},
    {"\u201D", "a curly quote; use straight ones"},
    {"\u2018", "a curly quote; use straight ones"},
    {"\u2019", "a curly quote; use straight ones"},
    {"\u2212", "a typeset minus sign; use a hyphen"},
    {"\u2013", "a dash; use a hyphen"},
    {"\u00A0", "a no-break space; use a plain one"},
}};

/// Empty if the line has none before its comment.
std::string_view lookalike_in(std::string_view line) {
  line = line.substr(0, line.find('#'));
  if (trimmed(line).empty()) return {};
  if (line[line.find_first_not_of(' ')] == '\t') return "a tab; indent with spaces";
  for (const auto& [character, advice] : kLookalikes) {
    if (line.find(character) != std::string_view::npos) return advice;
  }
  return {};
}

std::string shown(const Node& node) {
  if (node.kind == Node::Kind::scalar) return node.scalar;
  if (node.kind != Node::Kind::list) return "{...}";
  std::string text;
  for (const Node& item : node.children) text += (text.empty() ? "" : ", ") + shown(item);
  return "[" + text + "]";
}

void emit(const Node& node, ScalarText text_of_scalar, YAML::Emitter& out) {
  if (node.kind == Node::Kind::absent) {
    out << YAML::Null;
  } else if (node.kind == Node::Kind::scalar) {
    out << text_of_scalar(node);
  } else {
    const bool is_map = node.kind == Node::Kind::map;
    out << YAML::Flow << (is_map ? YAML::BeginMap : YAML::BeginSeq);
    for (const Node& child : node.children) {
      if (is_map) out << child.key;
      emit(child, text_of_scalar, out);
    }
    out << (is_map ? YAML::EndMap : YAML::EndSeq);
  }
}

}  // namespace

std::string YamlSource::place(int line) const {
  return has_lines && line > 0 ? fmt::format("{}:{}", label, line) : label;
}

void YamlSource::reject(int line, std::string_view reason) const {
  const std::string message = fmt::format("{}: {}", place(line), reason);
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view advice = lookalike_in(take_line(rest));
    if (advice.empty()) continue;
    throw InputError(fmt::format("{}\n  {} has {}", message, place(number), advice));
  }
  throw InputError(message);
}

Node& Node::add_child(std::string child_key) {
  return children.emplace_back(
      Node{.key = std::move(child_key), .parent = this, .source = source, .line = line});
}

Node& Node::child(std::string_view child_key) {
  for (Node& existing : children) {
    if (existing.key == child_key) return existing;
  }
  return add_child(std::string(child_key));
}

std::string Node::name() const {
  return parent == nullptr || parent->parent == nullptr ? key : parent->name() + "." + key;
}

void Node::reject(std::string_view rule) const {
  std::string subject = parent == nullptr ? "the file" : excerpt(name());
  if (parent != nullptr && (kind == Kind::scalar || kind == Kind::list)) {
    subject += " = " + excerpt(shown(*this));
  }
  source->reject(line, fmt::format("{}: {}", subject, rule));
}

std::string write_flow(const Node& node, ScalarText text_of_scalar) {
  YAML::Emitter out;
  emit(node, text_of_scalar, out);
  return out.c_str();
}

}  // namespace berth::io
