#pragma once

#include <deque>

#include "berth/sim/scenario.h"

namespace berth::sim {

/// The simulated vehicle: a point mass in the wind, whose commands act late. Nothing holds it to
/// the speed limit; that is the controller's job.
class Plant {
 public:
  explicit Plant(const Scenario& scenario);

  [[nodiscard]] const VehicleState& state() const { return state_; }
  /// Moves on by one period.
  void advance(const Vec3& command, const Vec3& gust);

 private:
  void accelerate(const Vec3& acceleration, double seconds);

  VehicleState state_;
  Vec3 wind_;
  double period_;
  double lag_;                  // the part of the delay beyond whole periods
  std::deque<Vec3> in_flight_;  // oldest first; the oldest is acting now
};

}  // namespace berth::sim
