#pragma once

#include <cmath>
#include <span>

namespace berth::control {

/// Moves a plan, [step][input], on by any number of steps. Each new step takes the old plan's mean
/// over its own stretch of time, and past the end it coasts.
inline void shift_plan(std::span<float> plan, std::size_t inputs, double steps) noexcept {
  // Time stamps such as Unix seconds are this coarse; a shift this near a whole step is one.
  constexpr double kTolerance = 1e-4;
  const double whole = std::floor(steps + kTolerance);
  const float part = steps - whole < kTolerance ? 0 : static_cast<float>(steps - whole);
  const std::size_t skipped = static_cast<std::size_t>(whole) * inputs;
  const auto old = [&](std::size_t i) { return i < plan.size() ? plan[i] : 0.0F; };
  for (std::size_t i = 0; i < plan.size(); ++i) {
    plan[i] = (1 - part) * old(i + skipped) + part * old(i + skipped + inputs);
  }
}

}  // namespace berth::control
