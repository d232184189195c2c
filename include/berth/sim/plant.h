#pragma once

#include <deque>
#include <span>
#include <vector>

#include "berth/dynamics/linear_motion.h"
#include "berth/sim/arc.h"
#include "berth/sim/scenario.h"

namespace berth::sim {

/// The simulated vehicle: a point mass or a linear model in the wind, whose commands act late.
/// Nothing holds it to the speed limit; that is the controller's job. If it starts on the ground,
/// the ground carries it until it has lifted off.
class Plant {
 public:
  explicit Plant(const Scenario& scenario);

  [[nodiscard]] const VehicleState& state() const { return state_; }
  /// The last period's, in order, on a clock that starts with the plant.
  [[nodiscard]] std::span<const Arc> path() const { return path_; }
  /// Moves on by one period.
  void advance(const Vec3& command, const Vec3& gust);

 private:
  void move(const Vec3& command, const Vec3& wind, double seconds);
  void add_arc(double seconds);

  int axes_;
  std::optional<dynamics::LinearMotion> motion_;
  dynamics::FullState full_state_{};
  VehicleState state_;
  Vec3 wind_;
  double period_;
  long periods_ = 0;
  double longest_arc_ = kInfinity;  // s
  std::optional<double> ground_;    // its z, while it carries the vehicle
  std::vector<Arc> path_;
  double lag_ = 0;              // the part of the delay beyond whole periods
  std::deque<Vec3> in_flight_;  // oldest first; the oldest is acting now
};

}  // namespace berth::sim
