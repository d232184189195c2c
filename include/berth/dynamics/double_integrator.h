// A point mass commanded by acceleration.
#pragma once

#include "berth/dynamics/limits.h"

namespace berth::dynamics {

enum class Integration {
  exact,  // the input is held over the step
  euler,  // the position uses the old velocity alone: the dissertation's (4.16)
};

template <int Axes, class Scalar = float>
class DoubleIntegrator {
 public:
  static constexpr int kAxes = Axes;
  static constexpr int kStates = 2 * Axes;

  DoubleIntegrator(double seconds, Integration integration, const Limits<double>& limits)
      : seconds_(static_cast<Scalar>(seconds)),
        rate_(static_cast<Scalar>(1 / seconds)),
        new_velocity_seconds_(integration == Integration::exact ? seconds_ / 2 : 0),
        old_velocity_seconds_(seconds_ - new_velocity_seconds_),
        limits_(limits.as<Scalar>()) {}

  [[nodiscard]] BERTH_HD const Limits<Scalar>& limits() const { return limits_; }

  /// The state one step on. `input` is within the thrust, and becomes the part of it that the
  /// speed limit allows.
  template <class T>
  BERTH_HD Vec<T, kStates> step(const Vec<T, kStates>& state, Vec<T, Axes>& input) const {
    const auto velocity = take<T, Axes>(state, Axes);
    const auto reached = limits_.speed.roughly(velocity + T(seconds_) * input);
    Vec<T, kStates> next{};
    for (int axis = 0; axis < Axes; ++axis) {
      input[axis] = (reached[axis] - velocity[axis]) * rate_;
      next[axis] = state[axis] + old_velocity_seconds_ * velocity[axis] +
                   new_velocity_seconds_ * reached[axis];
      next[Axes + axis] = reached[axis];
    }
    return next;
  }

 private:
  Scalar seconds_;
  Scalar rate_;
  Scalar new_velocity_seconds_;
  Scalar old_velocity_seconds_;
  Limits<Scalar> limits_;
};

}  // namespace berth::dynamics
