// A vehicle's limits on speed and acceleration, as formulas.
#pragma once

#include "berth/math/vec.h"

namespace berth::dynamics {

template <class Scalar>
struct Limit {
  Scalar horizontal;
  Scalar up;
  Scalar down;
  bool on_each_axis;  // x and y are limited apart, not as one vector

  /// The nearest vector that keeps to it.
  template <class T, int Axes>
  BERTH_HD Vec<T, Axes> operator()(const Vec<T, Axes>& vector) const {
    return shortened(vector, [&] {
      return over_root(T(horizontal), T(1e-20F) + squared(vector[0]) + squared(vector[1]));
    });
  }

  /// The same without a root, for rollouts. A vector that is too long ends up a little short: by
  /// 0.5% if it was 10% over, and by a fifth if it was twice the limit.
  template <class T, int Axes>
  [[nodiscard]] BERTH_HD Vec<T, Axes> roughly(const Vec<T, Axes>& vector) const {
    const Scalar most = squared(horizontal);
    return shortened(
        vector, [&] { return T(2 * most) / (T(most) + squared(vector[0]) + squared(vector[1])); });
  }

  /// Widened, if need be, to take in `vector` once it has shrunk by `loss`.
  [[nodiscard]] Limit widened_for(const Vec<Scalar, 3>& vector, Scalar loss) const {
    const Vec<Scalar, 2> level{vector[0], vector[1]};
    return {maximum(horizontal, (on_each_axis ? max_norm(level) : norm(level)) - loss),
            maximum(up, vector[2] - loss), maximum(down, -vector[2] - loss), on_each_axis};
  }

  template <class To>
  [[nodiscard]] Limit<To> as() const {
    return {static_cast<To>(horizontal), static_cast<To>(up), static_cast<To>(down), on_each_axis};
  }

  /// `factor` gives what the horizontal part must be scaled by, if that is under 1.
  template <class T, int Axes, class Factor>
  [[nodiscard]] BERTH_HD Vec<T, Axes> shortened(const Vec<T, Axes>& vector,
                                                const Factor& factor) const {
    Vec<T, Axes> result{};
    if (on_each_axis) {
      for (int i = 0; i < 2; ++i) result[i] = clamped(vector[i], T(-horizontal), T(horizontal));
    } else {
      const T kept = minimum(factor(), T(1.0F));
      for (int i = 0; i < 2; ++i) result[i] = kept * vector[i];
    }
    if constexpr (Axes == 3) result[2] = clamped(vector[2], T(-down), T(up));
    return result;
  }
};

/// Accelerations here are net ones, so a wind shifts their limit.
template <class Scalar>
struct Limits {
  Limit<Scalar> speed;
  Limit<Scalar> acceleration;
  Vec<Scalar, 3> wind;

  template <class T, int Axes>
  [[nodiscard]] BERTH_HD Vec<T, Axes> within_thrust(const Vec<T, Axes>& net) const {
    const auto push = take<T, Axes>(wind);
    return push + acceleration(net - push);
  }

  template <class T, int Axes>
  [[nodiscard]] BERTH_HD Vec<T, Axes> roughly_within_thrust(const Vec<T, Axes>& net) const {
    const auto push = take<T, Axes>(wind);
    return push + acceleration.roughly(net - push);
  }

  /// For rollouts from `velocity`, which meet the speed limit within `seconds`. If that is too
  /// fast, the limit is what half of the braking can reach, so that the other half can steer.
  [[nodiscard]] Limits for_start_at(const Vec<Scalar, 3>& velocity, Scalar seconds) const {
    const Scalar braking = maximum(acceleration.horizontal - norm(wind), Scalar(0));
    return {speed.widened_for(velocity, seconds * braking / 2), acceleration, wind};
  }

  /// `net`, cut so that it would not pass the speed limit in 1 ÷ `rate` seconds. The acceleration
  /// limit comes last: a vehicle that is too fast slows down, it does not jump.
  template <class T, int Axes>
  [[nodiscard]] BERTH_HD Vec<T, Axes> within_both(const Vec<T, Axes>& net,
                                                  const Vec<T, Axes>& velocity, Scalar rate) const {
    return within_thrust(T(rate) * (speed(velocity + T(1 / rate) * net) - velocity));
  }

  template <class To>
  [[nodiscard]] Limits<To> as() const {
    return {speed.template as<To>(), acceleration.template as<To>(), take<To, 3>(wind)};
  }
};

}  // namespace berth::dynamics
