#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "berth/math/range.h"

namespace berth {

/// One number in a set of options, by name, for validation and for programs that read files.
struct Setting {
  std::string_view name;
  std::variant<int*, double*, std::optional<double>*> value;
  Range range;

  [[nodiscard]] bool is_whole() const { return std::holds_alternative<int*>(value); }
  /// None if it is left to a default that depends on other settings.
  [[nodiscard]] std::optional<double> get() const {
    return std::visit([](auto* number) -> std::optional<double> { return *number; }, value);
  }
  /// `number` is in range, and whole if it must be.
  void set(double number) const {
    std::visit([&]<class Number>(Number* to) { *to = static_cast<Number>(number); }, value);
  }
};

}  // namespace berth
