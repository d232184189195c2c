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
        falloff_(static_cast<Scalar>(0.5 / squared(limits.speed.horizontal))),
        least_kept_(
            static_cast<Scalar>(limits.speed.horizontal /
                                (limits.speed.horizontal +
                                 seconds * (limits.acceleration.horizontal + norm(limits.wind))))),
        limits_(limits.as<Scalar>()) {}

  [[nodiscard]] BERTH_HD const Limits<Scalar>& limits() const { return limits_; }

  /// The state one step on. `input` is within the thrust, and becomes the part of it that the
  /// speed limit allows.
  template <class T>
  BERTH_HD Vec<T, kStates> step(const Vec<T, kStates>& state, Vec<T, Axes>& input) const {
    const auto velocity = take<T, Axes>(state, Axes);
    const auto wanted = velocity + T(seconds_) * input;
    // Each step waits for this, so it does without even a division: 1 ÷ √x is over its tangent at
    // 1, and one step can overshoot only so far.
    const auto reached = limits_.speed.shortened(wanted, [&] {
      return maximum(T(1.5F) - falloff_ * squared_norm(horizontal(wanted)), T(least_kept_));
    });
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
  Scalar falloff_;
  Scalar least_kept_;  // of a velocity that is over the limit
  Limits<Scalar> limits_;
};

}  // namespace berth::dynamics
