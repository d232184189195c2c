// A proof that a whole trajectory is safe, which takes nothing on trust from the search.
#pragma once

#include "berth/planner/problem.h"
#include "berth/planner/trajectory.h"

namespace berth::planner {

enum class Violation { none, malformed, ends, speed, acceleration, geofence, obstacle, person };

/// The bounds hold at every instant. They are complete only if the certificate holds.
struct Certificate {
  Violation violation = Violation::malformed;  // the first that could not be ruled out
  double obstacle_gap = kInfinity;             // m from the hull, at least
  double people_gap = kInfinity;  // m beyond the safety distance or its heights, at least
  double speed = 0;               // m/s, horizontal, at most
  double acceleration = 0;        // m/s², horizontal or vertical, at most
  double climb = 0;               // m/s, at most
  double descent = 0;             // m/s, at most
  double fence_gap = kInfinity;   // m inside the geofence, at least; in 3-D its floor counts

  [[nodiscard]] bool holds() const noexcept { return violation == Violation::none; }
};

/// Checks the end states, that position and velocity are continuous, the limits, the geofence and
/// every clearance. A start over a speed limit may keep that speed during the first segment.
Certificate certify(const Problem& problem, const Trajectory& trajectory);

}  // namespace berth::planner
