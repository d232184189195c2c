#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "situation.h"

namespace berth::control {

/// Measures gusts and sensor noise together, by how far they take the state from its prediction.
class DisturbanceEstimator {
 public:
  explicit DisturbanceEstimator(int axes) : axes_(axes) {}

  /// The surprises are those of the last `seconds`. A correction takes `reaction` seconds to act.
  void observe(double seconds, const VehicleState& surprise, double reaction) noexcept {
    drift_ = std::exp(-seconds / reaction) * drift_ + surprise.velocity;
    push_ = std::exp(-seconds / kGustTime) * push_ + surprise.velocity;
    // A plain mean at first, and then an exponential one.
    const double share = seconds / (seconds + std::min(time_, kMemory));
    time_ += seconds;
    const auto add = [&](double& variance, const Vec3& error) {
      // One jump of the state estimate is not noise.
      const double sample = std::min(squared_norm(error) / axes_, squared(kJump) + 9 * variance);
      variance += share * (sample - variance);
    };
    // Noise in two positions enters the difference between them.
    add(position_, std::sqrt(0.5) * (surprise.position - (seconds / 2) * surprise.velocity));
    add(velocity_, drift_);
    surprise_ += share * (squared_norm(surprise.velocity) - surprise_);
    repeat_ += share * (dot(surprise.velocity, std::exchange(last_, surprise.velocity)) - repeat_);
    add(gust_, push_);
    estimate_ = {std::sqrt(position_ + squared(reaction) * velocity_), std::sqrt(velocity_),
                 2 * std::sqrt(gust_) / kGustTime};
  }

  /// When all but `share` of the squared surprises turn out to have had another cause.
  void discount(double share) noexcept {
    velocity_ *= share;
    gust_ *= share;
    drift_ = push_ = {};
  }

  /// How far one surprise foretells the next: near 1 for gusts, and negative for noise.
  [[nodiscard]] double persistence() const noexcept { return repeat_ / (surprise_ + 1e-12); }
  [[nodiscard]] const Disturbance& estimate() const noexcept { return estimate_; }

 private:
  static constexpr double kMemory = 3;      // s
  static constexpr double kGustTime = 0.7;  // s
  static constexpr double kJump = 0.5;      // m or m/s

  int axes_;
  double time_ = 0;
  Vec3 drift_{};         // m/s, gathered within a reaction
  Vec3 push_{};          // m/s, gathered within a gust
  double position_ = 0;  // variances
  double velocity_ = 0;
  double gust_ = 0;
  Vec3 last_{};
  double surprise_ = 0;
  double repeat_ = 0;  // the covariance of each surprise with the last
  Disturbance estimate_;
};

}  // namespace berth::control
