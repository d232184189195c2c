#include "yaml_keys.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace berth::io {
namespace {

using Node = Yaml::Node;

constexpr std::size_t kSlip = 2;  // letters

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t swapped = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({swapped, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

/// The child of `map` whose key is most like `key`, among those that were or were not asked for.
const Node* nearest_key(const Node& map, std::string_view key, bool asked_for) {
  const Node* nearest = nullptr;
  std::size_t least = 0;
  for (const Node& child : map.children) {
    if (child.asked_for != asked_for) continue;
    const std::size_t distance = edit_distance(key, child.key);
    if (nearest == nullptr || distance < least) {
      nearest = &child;
      least = distance;
    }
  }
  return nearest;
}

/// A known key of this very name in another section, but not in a list's item.
const Node* namesake_below(const Node& map, std::string_view key) {
  if (map.kind == Node::Kind::list) return nullptr;
  for (const Node& child : map.children) {
    if (!child.asked_for) continue;
    if (child.key == key) return &child;
    if (const Node* found = namesake_below(child, key)) return found;
  }
  return nullptr;
}

[[noreturn]] void suggest(const Node& unknown, const std::string& name) {
  unknown.reject("unknown key; did you mean `" + name + "`?");
}

[[noreturn]] void reject_key(const Node& unknown) {
  if (unknown.key.find(':') != std::string::npos)
    unknown.reject("unknown key; put a space after the colon");
  const Node* root = unknown.parent;
  while (root->parent != nullptr) root = root->parent;
  const Node* nearest = nearest_key(*unknown.parent, unknown.key, true);
  if (nearest == nullptr || edit_distance(unknown.key, nearest->key) > kSlip) {
    if (const Node* namesake = namesake_below(*root, unknown.key))
      suggest(unknown, namesake->name());
  }
  if (nearest != nullptr) suggest(unknown, nearest->key);
  unknown.reject("unknown key");
}

}  // namespace

void reject_unknown_keys_in(const Node& node) {
  for (const Node& child : node.children) {
    if (node.kind == Node::Kind::map && !child.asked_for) reject_key(child);
    reject_unknown_keys_in(child);
  }
}

void reject_misspelling_of(const Node& absent) {
  const Node* lookalike = nearest_key(*absent.parent, absent.key, false);
  if (lookalike != nullptr && edit_distance(absent.key, lookalike->key) <= kSlip)
    suggest(*lookalike, absent.key);
}

}  // namespace berth::io
