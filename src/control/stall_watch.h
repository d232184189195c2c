#pragma once

#include "berth/math/vec.h"

namespace berth::control {

/// Notices when the vehicle has come no nearer to its goal for too long.
class StallWatch {
 public:
  explicit StallWatch(double patience) : patience_(patience) {}

  bool stalled(double elapsed, const Vec3& position, const Vec3& goal) noexcept {
    const double distance = norm(goal - position);
    waited_ += elapsed;
    if (distance < nearest_ - kProgress || distance < kArrived || norm(goal - goal_) > kProgress) {
      goal_ = goal;
      nearest_ = distance;
      waited_ = 0;
    }
    return waited_ >= patience_;
  }

  [[nodiscard]] double nearest() const noexcept { return nearest_; }

 private:
  static constexpr double kProgress = 0.1;  // m
  static constexpr double kArrived = 0.3;   // m

  double patience_;
  Vec3 goal_{};
  double nearest_ = kInfinity;
  double waited_ = 0;
};

}  // namespace berth::control
