#pragma once

#include <cmath>

#include "berth/dynamics/linear_model.h"

namespace berth::testing {

/// A synthetic vehicle. Its acceleration, or with velocity commands its velocity, follows the
/// command with a first-order lag.
struct LaggingVehicle {
  double gain = 1.04;
  double lag = 0.1;  // s
  double rate_limit = 5;
  int delay_steps = 0;
  dynamics::Command command = dynamics::Command::acceleration;
  double drag = 0;  // 1/s

  [[nodiscard]] dynamics::LinearModel model(int axes, double step) const {
    const int states = 3 * axes;
    dynamics::LinearModel model{command, step, states, axes, {}, {}, {}, delay_steps, rate_limit};
    model.a.resize(static_cast<std::size_t>(states) * states);
    model.b.resize(static_cast<std::size_t>(states) * axes);
    model.offset.resize(states);
    const double share = 1 - std::exp(-step / lag);
    for (int axis = 0; axis < axes; ++axis) {
      const auto a = [&](int row, int column) -> double& {
        return model.a[(row * axes + axis) * states + column * axes + axis];
      };
      const int led = command == dynamics::Command::velocity ? 1 : 2;
      a(0, 0) = 1;
      a(1, 1) = 1 - drag * step;
      a(0, 1) = a(1, 2) = step;
      a(led, led) = 1 - share;
      model.b[(led * axes + axis) * axes + axis] = share * gain;
    }
    return model;
  }
};

}  // namespace berth::testing
