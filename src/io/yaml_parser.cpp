// Builds the tree from yaml-cpp's events, so that a limit is met as soon as it is passed.
#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>  // parser.h only declares it, which lint takes for a slip
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "berth/io/text.h"
#include "yaml_tree.h"

namespace berth::io {
namespace {

using Node = Yaml::Node;
using Kind = Node::Kind;

// Aliases can repeat a value far beyond the size of the file.
constexpr int kMostValues = 1'000'000;
constexpr std::size_t kMostTextBytes = 64 << 20;
constexpr std::size_t kMostDepth = 32;
constexpr int kMostOpenBrackets = 10'000;

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

[[noreturn]] void reject_depth(const YamlSource& source, int line) {
  source.reject(line, fmt::format("is nested deeper than the limit of {} levels", kMostDepth));
}

/// yaml-cpp reads to the end of a line of brackets before its first event, at 250 bytes for each.
void check_brackets(const YamlSource& source) {
  int open = 0;
  int line = 1;
  for (const char c : source.text) {
    if (c == '\n') ++line;
    if ((c == ']' || c == '}') && open > 0) --open;
    if ((c == '[' || c == '{') && ++open > kMostOpenBrackets) reject_depth(source, line);
  }
}

void check_keys_differ(const Node& map) {
  std::set<std::string_view> keys;
  for (const Node& child : map.children) {
    if (!keys.insert(child.key).second) child.reject("this key is given twice");
  }
}

class TreeBuilder : public YAML::EventHandler {
 public:
  explicit TreeBuilder(Node& root) : root_(root), source_(*root.source) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a stray comma, yaml-cpp finds empty documents for ever.
    if (std::exchange(document_start_, mark.pos) == mark.pos) {
      throw YAML::ParserException(mark, "a comma or another mark is out of place");
    }
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (open_.empty()) return;
    const Open& parent = open_.back();
    if (parent.has_key && parent.may_have_decimal_comma) {
      source_.reject(parent.node->children.back().line, "write a decimal point, not a comma");
    }
    finish(start(mark, anchor, Kind::absent));
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    note_comma_before(mark, value);
    Node& node = start(mark, anchor, Kind::scalar);
    set_text(node, value);
    finish(node);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Node* original = anchors_[anchor];
    if (std::any_of(open_.begin(), open_.end(),
                    [&](const Open& open) { return open.node == original; })) {
      source_.reject(mark.line + 1, "an alias must not be inside the value that it stands for");
    }
    Node& node = start(mark, YAML::NullAnchor, original->kind);
    copy(*original, node, open_.size());
    finish(node);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({&start(mark, anchor, Kind::list)});
  }

  void OnSequenceEnd() override {
    const Open list = open_.back();
    open_.pop_back();
    const auto has_point = [](const Node& item) {
      return item.scalar.find('.') != std::string::npos;
    };
    if (list.may_have_decimal_comma && list.has_spaced_comma &&
        std::none_of(list.node->children.begin(), list.node->children.end(), has_point)) {
      list.node->reject(
          "seems to have a decimal comma; write a point, or else a space after every comma");
    }
    finish(*list.node);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({&start(mark, anchor, Kind::map)});
  }

  void OnMapEnd() override {
    Node& map = *open_.back().node;
    check_keys_differ(map);
    merge_into(map);
    open_.pop_back();
    finish(map);
  }

 private:
  /// A list or map whose end is still to come.
  struct Open {
    Node* node;
    bool has_key = false;                 // and awaits its value
    bool may_have_decimal_comma = false;  // in a map, before the latest key
    bool has_spaced_comma = false;
  };

  [[nodiscard]] bool at_key() const {
    return !open_.empty() && open_.back().node->kind == Kind::map && !open_.back().has_key;
  }

  /// The node that the event at `mark` is about.
  Node& start(const YAML::Mark& mark, YAML::anchor_t anchor, Kind kind) {
    const int line = mark.line + 1;
    Node* node = &root_;
    if (open_.empty()) {
      if (root_.kind != Kind::absent) throw YAML::ParserException(mark, "a second document starts");
    } else if (at_key()) {
      if (kind == Kind::list || kind == Kind::map) source_.reject(line, "a key must be a word");
      node = anchor == YAML::NullAnchor ? &key_ : &detached_.emplace_back();
      node->scalar.clear();
      node->line = line;
    } else if (Node& parent = *open_.back().node; parent.kind == Kind::map) {
      node = &parent.children.back();
    } else {
      node = &add_child(parent, std::to_string(parent.children.size()), line, open_.size());
    }
    node->kind = kind;
    if (anchor != YAML::NullAnchor) {
      anchors_.resize(std::max(anchors_.size(), anchor + 1));
      anchors_[anchor] = node;
    }
    return *node;
  }

  void finish(const Node& node) {
    if (open_.empty()) return;
    const bool is_key = at_key();
    open_.back().has_key = is_key;
    if (!is_key) return;
    if (node.scalar.size() > kLongestKey) {
      source_.reject(node.line, fmt::format("the key `{}` is longer than the limit of {} bytes",
                                            excerpt(node.scalar), kLongestKey));
    }
    add_child(*open_.back().node, node.scalar, node.line, open_.size());
  }

  /// YAML takes `[0,6, 0,8]` for four numbers, and `{radius: 0,5}` for two keys.
  void note_comma_before(const YAML::Mark& mark, std::string_view value) {
    if (open_.empty() || open_.back().has_key || open_.back().node->children.empty()) return;
    Open& parent = open_.back();
    const std::string_view before = std::string_view(source_.text).substr(0, mark.pos);
    std::string_view previous = parent.node->children.back().scalar;
    if (previous.starts_with('-')) previous.remove_prefix(1);
    if (at_key()) parent.may_have_decimal_comma = false;
    parent.may_have_decimal_comma |=
        before.ends_with(',') && is_digits(previous) && is_digits(value);
    parent.has_spaced_comma |= before.ends_with(", ");
  }

  /// Replaces a `<<` key with those entries of its maps that `map` lacks.
  void merge_into(Node& map) {
    const auto found = std::find_if(map.children.begin(), map.children.end(),
                                    [](const Node& child) { return child.key == "<<"; });
    if (found == map.children.end()) return;
    detached_.splice(detached_.end(), map.children, found);
    std::set<std::string_view> keys;
    for (const Node& child : map.children) keys.insert(child.key);
    const auto merge = [&](const Node& other) {
      if (other.kind != Kind::map) other.reject("only `key: value` pairs can be merged");
      for (const Node& entry : other.children) {
        if (keys.insert(entry.key).second) copy_child(entry, map, open_.size());
      }
    };
    if (found->kind != Kind::list) return merge(*found);
    std::for_each(found->children.begin(), found->children.end(), merge);
  }

  void copy(const Node& from, Node& to, std::size_t depth) {
    to.kind = from.kind;
    set_text(to, from.scalar);
    for (const Node& child : from.children) copy_child(child, to, depth + 1);
  }

  void copy_child(const Node& child, Node& parent, std::size_t depth) {
    copy(child, add_child(parent, child.key, child.line, depth), depth);
  }

  Node& add_child(Node& parent, std::string key, int line, std::size_t depth) {
    if (depth > kMostDepth) reject_depth(source_, line);
    if (++values_ > kMostValues) reject_size(line);
    count_text(key, line);
    Node& child = parent.add_child(std::move(key));
    child.line = line;
    return child;
  }

  void set_text(Node& node, const std::string& text) {
    count_text(text, node.line);
    node.scalar = text;
  }

  void count_text(std::string_view text, int line) {
    text_bytes_ += text.size();
    if (text_bytes_ > kMostTextBytes) reject_size(line);
  }

  [[noreturn]] void reject_size(int line) const {
    source_.reject(line, fmt::format("with aliases expanded, the limits are {} values and {} MiB",
                                     kMostValues, kMostTextBytes >> 20));
  }

  Node& root_;
  const YamlSource& source_;
  std::vector<Open> open_;
  std::vector<const Node*> anchors_;
  Node key_;
  std::list<Node> detached_;  // not in the tree, but an alias may stand for them
  int document_start_ = -1;
  int values_ = 0;
  std::size_t text_bytes_ = 0;
};

}  // namespace

void parse_yaml(YamlSource source, Node& into) {
  // yaml-cpp does not end a line at a lone CR, and lets a quotation stay open if a line end is
  // last.
  std::string plain;
  for (std::string_view rest = source.text; !rest.empty();) plain.append(take_line(rest)) += '\n';
  plain.resize(plain.find_last_not_of(" \t\n") + 1);
  source.text = std::move(plain);

  into = {.key = into.key,
          .parent = into.parent,
          .source = std::make_shared<const YamlSource>(std::move(source))};
  check_brackets(*into.source);
  try {
    std::istringstream stream(into.source->text);
    YAML::Parser parser(stream);
    TreeBuilder builder(into);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    into.source->reject(error.mark.line + 1, "not valid YAML: " + error.msg);
  }
}

}  // namespace berth::io
