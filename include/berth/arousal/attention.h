// Whether a person is attending to the drone: a hidden Markov model with two states.
#pragma once

#include <array>
#include <cstddef>

#include "berth/math/scalar.h"

namespace berth::arousal {

inline constexpr int kMostComponents = 4;

/// Attending, a person's activation is the model's value plus Gaussian noise. Distracted, it comes
/// from a mixture of Gaussians, whatever the drone does.
struct Attention {
  using Components = std::array<double, kMostComponents>;

  double period = 0.1;      // s between samples
  double lag = 0;           // s from the drone's motion to the response
  double lapse = 0.01;      // the chance, each period, that an attending person is distracted
  double recovery = 0.1;    // and that a distracted one attends again
  double noise = 1;         // a standard deviation, as are `deviations`
  double noise_growth = 0;  // see `widening`
  Components weights{1};    // they sum to 1; unused components weigh 0
  Components means{};
  Components deviations{1, 1, 1, 1};

  /// The factor on `noise` around a prediction: large responses scatter more.
  [[nodiscard]] double widening(double predicted) const noexcept;
  /// The share of a long time that is spent attending.
  [[nodiscard]] double usual_share() const noexcept { return recovery / (lapse + recovery); }
};

/// How well each state explains one sample.
class Emissions {
 public:
  /// The densities are all divided by exp(`log_scale`), which keeps the largest from underflowing.
  struct Densities {
    double attending;
    double distracted;
    Attention::Components components;  // the parts of `distracted`
    double log_scale;
  };

  explicit Emissions(const Attention& attention) noexcept;

  [[nodiscard]] Densities of(double activation, double predicted, double widening) const noexcept;

 private:
  struct Gaussian {
    double mean;
    double half_precision;
    double log_peak;

    static Gaussian weighing(double weight, double mean, double deviation) noexcept;
    [[nodiscard]] double log_density(double value) const noexcept;
  };

  Gaussian noise_;
  std::array<Gaussian, kMostComponents> mixture_{};
  int components_ = 0;
};

/// Follows one person live. It never allocates.
class AttentionFilter {
 public:
  /// `gain` is how strongly this person responds, relative to the study's mean; it is positive.
  explicit AttentionFilter(const Attention& attention, double gain = 1) noexcept;

  /// Returns the probability that they are attending. `time` is in seconds, at any rate, and
  /// `predicted` is `Model::felt_by` at that time: the filter applies the lag. A sample with a NaN
  /// only lets time pass, and one that is not later than the last is ignored.
  double update(double time, double activation, double predicted) noexcept;
  [[nodiscard]] double probability() const noexcept { return attending_; }

 private:
  struct Prediction {
    double time;
    double value;
  };
  static constexpr std::size_t kRemembered = 128;

  /// What was predicted one lag before `time`; NaN if nothing was.
  double lagged(double time, double predicted) noexcept;

  Attention attention_;
  Emissions emissions_;
  double gain_;
  double attending_;
  double last_time_ = -kInfinity;
  std::array<Prediction, kRemembered> past_{};  // a ring
  std::size_t oldest_ = 0;
  std::size_t end_ = 0;
};

}  // namespace berth::arousal
