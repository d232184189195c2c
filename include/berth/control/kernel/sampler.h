// A sample's departure from the plan: Gaussian knots joined by straight lines.
#pragma once

#include "berth/control/kernel/problem.h"
#include "berth/math/noise.h"

namespace berth::control {

template <class T, int Inputs>
class Perturbation {
 public:
  using Source = WordOf<T>;

  BERTH_HD Perturbation(const Problem& problem, WordOf<T> sample)
      : stream_(noise::stream_of(problem.noise_key, sample)) {
    // Squaring favours small scales, which polish a plan that is nearly right.
    const T scale =
        problem.finest_scale + (1.0F - problem.finest_scale) * squared(noise::uniform(stream_));
    deviation_ = scale * take<T, Inputs>(problem.noise);
  }

  [[nodiscard]] BERTH_HD Vec<T, Inputs> knot(int index) const {
    const Vec<T, Inputs> unit = noise::gaussians<Inputs>(stream_, index);
    return make_vec<Inputs>([&](int i) { return deviation_[i] * unit[i]; });
  }

  /// The value at any step. `PerturbationWalk` is quicker from one step to the next.
  [[nodiscard]] BERTH_HD Vec<T, Inputs> at(const Problem& problem, int step) const {
    if (problem.knot_steps == 1) return knot(step);
    const int index = step / problem.knot_steps;
    const Vec<T, Inputs> left = knot(index);
    const auto phase = static_cast<float>(step - index * problem.knot_steps);
    return left + T(phase * problem.inverse_knot_steps) * (knot(index + 1) - left);
  }

 private:
  WordOf<T> stream_;
  Vec<T, Inputs> deviation_{};
};

/// `Knots` is made from a `Source`, and gives `knot(index)`: it draws them, or looks them up.
template <class T, int Inputs, class Knots>
class PerturbationWalk {
 public:
  BERTH_HD PerturbationWalk(const Problem& problem, typename Knots::Source source)
      : knots_(problem, source), right_(knots_.knot(0)) {}

  BERTH_HD Vec<T, Inputs> next(const Problem& problem) {
    if (--steps_left_ > 0) return value_ = value_ + slope_;
    steps_left_ = problem.knot_steps;
    value_ = right_;
    right_ = knots_.knot(++right_index_);
    if (steps_left_ > 1) slope_ = T(problem.inverse_knot_steps) * (right_ - value_);
    return value_;
  }

 private:
  Knots knots_;
  int steps_left_ = 0;  // before the next knot
  int right_index_ = 0;
  Vec<T, Inputs> right_;
  Vec<T, Inputs> value_{};
  Vec<T, Inputs> slope_{};
};

/// How many knots a walk reads.
BERTH_HD int knot_count(int steps, int knot_steps) { return (steps - 1) / knot_steps + 2; }

}  // namespace berth::control
