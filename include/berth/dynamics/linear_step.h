// A linear model as the rollouts fly it: resampled to their step, with the last input as a state.
#pragma once

#include "berth/dynamics/limits.h"
#include "berth/dynamics/linear_model.h"

namespace berth::dynamics {

/// From the acceleration wanted to the input that gives it.
template <class Scalar>
struct Steering {
  Vec<Scalar, 3> per_acceleration;
  Vec<Scalar, 3> per_velocity;
  Vec<Scalar, 3> at_rest;
  Limit<Scalar> most;
  Scalar most_change;  // of the input's length, in one step

  /// It is within `most` if `last_input` is.
  template <class T, int Axes>
  [[nodiscard]] BERTH_HD Vec<T, Axes> input_for(const Vec<T, Axes>& acceleration,
                                                const Vec<T, Axes>& velocity,
                                                const Vec<T, Axes>& last_input) const {
    const Vec<T, Axes> wanted = most.roughly(make_vec<Axes>([&](int i) -> T {
      return per_acceleration[i] * acceleration[i] + (per_velocity[i] * velocity[i] + at_rest[i]);
    }));
    return rate_limited(last_input, wanted, T(most_change));
  }
};

/// `Sources` are the states that a row of A has weights for: all but the position, or, with
/// `Separate` axes, its own axis's velocity and one further state.
template <int Axes, bool Separate>
struct LinearStep {
  static constexpr int kAxes = Axes;
  static constexpr int kInputs = Axes;
  static constexpr int kRows = Separate ? 3 * Axes : kMostStates;
  static constexpr int kStates = kRows + Axes;
  static constexpr int kSources = Separate ? 2 : kRows - Axes;
  static constexpr int kDrivers = Separate ? 1 : Axes;

  static constexpr int source(int row, int i) {
    return Separate ? (i + 1) * Axes + row % Axes : Axes + i;
  }
  static constexpr int driver(int row, int i) { return Separate ? row % Axes : i; }

  struct Row {
    Vec<float, kSources> a;
    Vec<float, kDrivers> b;
    float offset;
  };

  Steering<float> steering;
  Vec<Row, kRows> rows;

  template <class T>
  [[nodiscard]] BERTH_HD Vec<T, Axes> steer(const Vec<T, kStates>& state,
                                            const Vec<T, Axes>& acceleration) const {
    return steering.input_for(acceleration, take<T, Axes>(state, Axes),
                              take<T, Axes>(state, kRows));
  }

  template <class T>
  [[nodiscard]] BERTH_HD Vec<T, kStates> step(const Vec<T, kStates>& state,
                                              const Vec<T, Axes>& input, float /*seconds*/) const {
    Vec<T, kStates> next{};
    for (int row = 0; row < kRows; ++row) {
      T sum = row < Axes ? state[row] + rows[row].offset : T(rows[row].offset);
      for (int i = 0; i < kSources; ++i) sum += rows[row].a[i] * state[source(row, i)];
      for (int i = 0; i < kDrivers; ++i) sum += rows[row].b[i] * input[driver(row, i)];
      next[row] = sum;
    }
    for (int axis = 0; axis < Axes; ++axis) next[kRows + axis] = input[axis];
    return next;
  }
};

}  // namespace berth::dynamics
