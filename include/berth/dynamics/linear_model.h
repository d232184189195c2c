// A vehicle and its autopilot as a discrete linear system behind a rate limit and a delay:
//   next = A state + B (rate-limited, then delayed, input) + offset.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "berth/math/range.h"
#include "berth/math/vec.h"

namespace berth::dynamics {

/// What the input asks of the autopilot.
enum class Command { acceleration, velocity };

inline constexpr int kMostStates = 12;
inline constexpr int kMostDelaySteps = 1000;
inline constexpr Range kStepRange{1e-4, 1};
inline constexpr Range kCoefficientRange{-1e6, 1e6};
inline constexpr Range kRateLimitRange{1e-3, kInfinity};

struct LinearModel {
  Command command = Command::acceleration;
  double step = 0;                      // s
  int states = 0;                       // position and velocity first, then any others
  int inputs = 0;                       // one for each axis: 2 or 3
  std::vector<double> a;                // states x states, by rows
  std::vector<double> b;                // states x inputs, by rows
  std::vector<double> offset;           // states
  int input_delay = 0;                  // steps
  double input_rate_limit = kInfinity;  // the input's Euclidean change per second
};

/// The first field that cannot be used, with its value and rule; empty if there is none.
inline std::string find_fault(const LinearModel& model) {
  const auto outside = [](const std::string& field, double value, const Range& range) {
    return range.holds(value) ? std::string()
                              : field + " = " + text_of(value) + ": " + range.rule();
  };
  const auto misfit = [&](const std::string& field, const std::vector<double>& values,
                          double count) {
    if (static_cast<double>(values.size()) != count) {
      return field + " has " + std::to_string(values.size()) + " numbers: must have " +
             text_of(count);
    }
    const auto bad = std::find_if_not(values.begin(), values.end(),
                                      [](double value) { return kCoefficientRange.holds(value); });
    return bad == values.end() ? std::string() : outside(field, *bad, kCoefficientRange);
  };
  const double states = model.states;
  for (const std::string& fault :
       {outside("step", model.step, kStepRange), outside("inputs", model.inputs, {2, 3}),
        outside("states", states, {2.0 * model.inputs, kMostStates}),
        misfit("a", model.a, states * states), misfit("b", model.b, states * model.inputs),
        misfit("offset", model.offset, states),
        outside("input_delay", model.input_delay, {0, kMostDelaySteps}),
        outside("input_rate_limit", model.input_rate_limit, kRateLimitRange)}) {
    if (!fault.empty()) return fault;
  }
  return {};
}

/// Moves `state` on by one step. `acting` is the input after the rate limit and the delay.
inline void advance(const LinearModel& model, std::span<double> state,
                    std::span<const double> acting) noexcept {
  const auto states = static_cast<std::size_t>(model.states);
  const auto inputs = static_cast<std::size_t>(model.inputs);
  std::array<double, kMostStates> next{};
  for (std::size_t row = 0; row < states; ++row) {
    double sum = model.offset[row];
    for (std::size_t i = 0; i < states; ++i) sum += model.a[row * states + i] * state[i];
    for (std::size_t i = 0; i < inputs; ++i) sum += model.b[row * inputs + i] * acting[i];
    next[row] = sum;
  }
  std::copy_n(next.begin(), states, state.begin());
}

/// The point nearest to `wanted` within `most_change` of `previous`. `most_change` is not
/// negative, and may be infinite.
template <class T, int N>
BERTH_HD Vec<T, N> rate_limited(const Vec<T, N>& previous, const Vec<T, N>& wanted,
                                std::type_identity_t<T> most_change) {
  const Vec<T, N> change = wanted - previous;
  const T share = minimum(over_root(most_change, squared_norm(change) + T(1e-20F)), T(1.0F));
  return wanted - (T(1.0F) - share) * change;
}

}  // namespace berth::dynamics
