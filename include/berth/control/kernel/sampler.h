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

  /// The value `phase` steps after the knot `left`.
  [[nodiscard]] BERTH_HD static Vec<T, Inputs> between(const Problem& problem,
                                                       const Vec<T, Inputs>& left,
                                                       const Vec<T, Inputs>& right, int phase) {
    if (phase == 0) return left;
    return left + T(static_cast<float>(phase) * problem.inverse_knot_steps) * (right - left);
  }

  /// The value at any step. `PerturbationWalk` is quicker from one step to the next.
  [[nodiscard]] BERTH_HD Vec<T, Inputs> at(const Problem& problem, int step) const {
    if (problem.knot_steps == 1) return knot(step);
    const int index = step / problem.knot_steps;
    return between(problem, knot(index), knot(index + 1), step - index * problem.knot_steps);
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
      : knots_(problem, source), left_(knots_.knot(0)), right_(knots_.knot(1)) {}

  BERTH_HD Vec<T, Inputs> next(const Problem& problem) {
    const Vec<T, Inputs> value = Perturbation<T, Inputs>::between(problem, left_, right_, phase_);
    if (++phase_ == problem.knot_steps) {
      phase_ = 0;
      left_ = right_;
      right_ = knots_.knot(++right_index_);
    }
    return value;
  }

 private:
  Knots knots_;
  int phase_ = 0;
  int right_index_ = 1;
  Vec<T, Inputs> left_;
  Vec<T, Inputs> right_;
};

/// How many knots a walk reads.
BERTH_HD int knot_count(int steps, int knot_steps) { return steps / knot_steps + 2; }

}  // namespace berth::control
