#pragma once

#include <numbers>
#include <utility>

#include "berth/world/route.h"

namespace berth::control {

/// Measures progress towards a goal.
class StallWatch {
 public:
  struct Progress {
    bool has_new_goal;
    double distance;   // m, the least so far; along the route, if there is one
    double waited;     // s since that last fell
    double delay;      // s lost since it last gained a metre, against half of `speed`
    bool has_circled;  // unguided, it has flown as far as once round the goal, and got no nearer
  };

  /// Along a route, what counts is how much of it is left, at `speed`.
  Progress follow(double elapsed, const Vec3& position, const Vec3& goal, Route route,
                  double speed) noexcept {
    const bool has_route = route.size() > 1 && route.back().time > route.front().time;
    const double route_end = has_route ? route.back().time : -kInfinity;
    const double distance =
        has_route ? speed * (route_end - route.front().time) : norm(goal - position);
    // Another way of measuring is no progress in itself.
    if (route_end != std::exchange(route_end_, route_end) && nearest_ < kInfinity)
      nearest_ = distance;
    const bool has_new_goal = norm(goal - goal_) > kProgress;
    if (has_new_goal) {
      goal_ = goal;
      nearest_ = closest_ = kInfinity;
    }
    follow_search(position, has_route);
    waited_ += elapsed;
    since_metre_ += elapsed;
    if (has_new_goal || closest_ < last_metre_ - 1) {
      last_metre_ = closest_;
      since_metre_ = 0;
    }
    if (distance < nearest_ - kProgress || distance < kArrived) {
      nearest_ = distance;
      waited_ = 0;
    }
    return {has_new_goal, nearest_, waited_, std::max(since_metre_ - 2 / speed, 0.0),
            searched_ > 2 * std::numbers::pi * closest_};
  }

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
  }

  Vec3 goal_{};
  double route_end_ = -kInfinity;
  double nearest_ = kInfinity;
  double waited_ = 0;
  Vec3 position_{};
  double closest_ = kInfinity;     // m from the goal, in a straight line
  double last_metre_ = kInfinity;  // the same, when it last fell by a metre
  double since_metre_ = 0;         // s
  double searched_ = 0;            // m since then
};

}  // namespace berth::control
