// From a controller's output to the velocity that the autopilot is asked for.
#pragma once

#include <optional>

#include "berth/control/controller.h"

namespace berth::flight {

/// The climb rate that brings the vehicle from `z` to `altitude`, and holds it there.
double climb_rate(const Vehicle& vehicle, double z, double altitude);

struct Setpoint {
  Vec3 velocity{};  // within the vehicle's limits, unless it is not finite
  /// If the limits cut a commanded acceleration, what is left of it.
  std::optional<Vec3> applied{};
};

/// Level flight is held at the goal's height.
Setpoint setpoint_of(const control::Options& options, const control::Input& input,
                     const control::Output& output);

}  // namespace berth::flight
