#pragma once

#include <numbers>
#include <utility>

#include "berth/world/route.h"

namespace berth::control {

/// Notices when the vehicle has come no nearer to its goal for too long.
class StallWatch {
 public:
  explicit StallWatch(double patience) : patience_(patience) {}

  /// Along a route, what counts is how much of it is left, at `speed`.
  bool stalled(double elapsed, const Vec3& position, const Vec3& goal, Route route,
               double speed) noexcept {
    const bool has_route = route.size() > 1 && route.back().time > route.front().time;
    const double route_end = has_route ? route.back().time : -kInfinity;
    const double distance =
        has_route ? speed * (route_end - route.front().time) : norm(goal - position);
    // Another way of measuring is no progress in itself.
    if (route_end != std::exchange(route_end_, route_end) && nearest_ < kInfinity)
      nearest_ = distance;
    if (norm(goal - goal_) > kProgress) {
      goal_ = goal;
      nearest_ = stalled_at_ = closest_ = kInfinity;
      has_searched_enough_ = false;
    }
    follow_search(position, has_route);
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

  /// Whether it has flown as far as once round this goal, unguided, without getting nearer.
  [[nodiscard]] bool has_searched_enough() const noexcept { return has_searched_enough_; }

 private:
  static constexpr double kProgress = 0.1;  // m
  static constexpr double kArrived = 0.3;   // m

  void follow_search(const Vec3& position, bool has_route) noexcept {
    const double moved = norm(position - std::exchange(position_, position));
    const double distance = norm(goal_ - position);
    if (!has_route) searched_ += moved;
    if (distance < closest_ - kProgress || distance < kArrived) {
      closest_ = distance;
      searched_ = 0;
    }
    has_searched_enough_ |= searched_ > 2 * std::numbers::pi * closest_;
  }

  double patience_;
  Vec3 goal_{};
  double route_end_ = -kInfinity;
  double nearest_ = kInfinity;
  double stalled_at_ = kInfinity;
  double waited_ = 0;
  Vec3 position_{};
  double closest_ = kInfinity;  // m from the goal, in a straight line
  double searched_ = 0;         // m since then
  bool has_searched_enough_ = false;
};

}  // namespace berth::control
