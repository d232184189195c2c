#pragma once

#include "berth/math/vec.h"

namespace berth::control {

/// Notices when the vehicle has come no nearer to its goal for too long.
class StallWatch {
 public:
  explicit StallWatch(double patience) : patience_(patience) {}

  bool stalled(double elapsed, const Vec3& position, const Vec3& goal) noexcept {
    const double distance = norm(goal - position);
    if (norm(goal - goal_) > kProgress) {
      goal_ = goal;
      nearest_ = stalled_at_ = kInfinity;
    }
    waited_ += elapsed;
    if (distance < nearest_ - kProgress || distance < kArrived) {
      nearest_ = distance;
      waited_ = 0;
    }
    if (waited_ >= patience_) stalled_at_ = nearest_;
    return waited_ >= patience_;
  }

  /// The distance to this goal at the latest stall; infinite if there has been none.
  [[nodiscard]] double stalled_at() const noexcept { return stalled_at_; }

 private:
  static constexpr double kProgress = 0.1;  // m
  static constexpr double kArrived = 0.3;   // m

  double patience_;
  Vec3 goal_{};
  double nearest_ = kInfinity;
  double stalled_at_ = kInfinity;
  double waited_ = 0;
};

}  // namespace berth::control
