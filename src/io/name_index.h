#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace berth::io {

struct NameHash {
  using is_transparent = void;
  std::size_t operator()(std::string_view name) const {
    return std::hash<std::string_view>{}(name);
  }
};

/// Finds the number that goes with a name, without copying the name.
using NameIndex = std::unordered_map<std::string, int, NameHash, std::equal_to<>>;

}  // namespace berth::io
