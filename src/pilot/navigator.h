#pragma once

#include "planning_desk.h"

namespace berth::pilot {

/// Keeps the vehicle's place on the route, and decides when to ask for a new one.
class Navigator {
 public:
  /// `controller` must outlive it.
  Navigator(const control::Options& controller, const Options& options)
      : desk_(controller, options),
        axes_(controller.axes),
        radius_(controller.vehicle.radius),
        patience_(controller.stall_time) {
    asked_comforts_.reserve(controller.capacity.people + 1);
  }

  /// Before an update: the route for it to follow.
  Route guide(const control::Input& input) noexcept;
  /// After it.
  void review(const control::Input& input, const control::Diagnostics& diagnostics,
              control::Status& status) noexcept;
  void plan() noexcept { desk_.serve_if_no_thread(); }

  [[nodiscard]] Route route() const noexcept;
  [[nodiscard]] planner::Failure failure() const noexcept { return answer_.failure; }

 private:
  struct Comfort {
    double threshold;
    double distance;
  };

  template <class Visit>
  void for_each_comfort(const control::Input& input, const Visit& visit) const noexcept;
  void ask(const control::Input& input) noexcept;
  [[nodiscard]] bool has_recovered() const noexcept;
  [[nodiscard]] bool has_new_thresholds(const control::Input& input) const noexcept;
  [[nodiscard]] bool has_new_limits() const noexcept;
  /// By obstacles that the planner has not been told of.
  bool finds_way_blocked(const control::Input& input) noexcept;
  [[nodiscard]] double distance(const Vec3& a, const Vec3& b) const noexcept;
  void find_place(const control::Input& input) noexcept;

  PlanningDesk desk_;
  int axes_;
  double radius_;
  double patience_;
  Answer answer_;
  std::vector<Comfort> asked_comforts_;  // the common one, and then each standing person's own
  std::size_t place_ = 0;
  Vec3 route_goal_{};
  Vec3 asked_goal_{kInfinity, kInfinity, kInfinity};
  Caution caution_;
  Caution asked_caution_;
  std::uint64_t asked_obstacles_ = 0;
  double asked_at_ = -kInfinity;
  double looked_at_ = -kInfinity;
  bool is_in_passage_ = false;  // with someone else
  bool is_still_ = true;        // nobody has walked on the way to this goal
  bool is_lost_ = false;
  bool map_overflowed_ = false;
};

}  // namespace berth::pilot
