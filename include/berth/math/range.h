#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <string>

#include "berth/math/vec.h"

namespace berth {

/// A number as messages show it.
inline std::string text_of(double value) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::general, 10).ptr};
}

/// The values that a number may take, both ends included. NaN is never one.
struct Range {
  double low;
  double high;

  [[nodiscard]] bool holds(double value) const noexcept { return value >= low && value <= high; }

  template <int N>
  [[nodiscard]] bool holds(const Vec<double, N>& vector) const noexcept {
    return std::all_of(vector.values.begin(), vector.values.end(),
                       [this](double value) { return holds(value); });
  }

  [[nodiscard]] std::string rule(const std::string& kind = "number") const {
    return "must be a " + kind + " from " + text_of(low) + " to " + text_of(high);
  }
};

}  // namespace berth
