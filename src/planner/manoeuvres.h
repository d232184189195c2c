// Flights in closed form: what the planner falls back on, and how it starts and ends.
#pragma once

#include <optional>
#include <vector>

#include "berth/planner/problem.h"
#include "bezier.h"

namespace berth::planner {

/// Flights one after another.
using Flights = std::vector<Flight>;

Flight at_constant_acceleration(const VehicleState& start, const Vec3& acceleration,
                                double duration, int degree);

/// Brakes in a straight line until the speed limits hold.
Flight slow_down(const Vehicle& vehicle, const VehicleState& start, int degree);

/// Straight, from rest to rest.
Flight hop(const Vehicle& vehicle, const Vec3& from, const Vec3& to, int degree);

/// A way to rest that is clear of what stands still: straight if it can be, or else with a swerve.
/// It is empty if the vehicle is at rest already.
std::optional<Flights> find_stop(const Problem& problem, const VehicleState& start, int degree);

/// The same backwards: from rest to a moving goal.
std::optional<Flights> find_run_up(const Problem& problem, int degree);

}  // namespace berth::planner
