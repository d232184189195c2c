// How a vehicle answers velocity setpoints.
#pragma once

#include <functional>

#include "berth/world/world.h"

namespace berth::testing {

enum class Response {
  prompt,           // 2 m/s² for each m/s of error, up to 2.5 m/s², with no lag
  identified,       // as models/arducopter_velocity.yaml
  px4_pid,          // PX4's velocity loop, with its default gains
  slow_arducopter,  // ArduCopter with WPNAV_ACCEL at 1 m/s²
};

inline constexpr double kResponseStep = 0.01;  // s

/// Moves a state on by one step, under a setpoint.
using VelocityLoop = std::function<void(VehicleState&, const Vec3&)>;

/// It starts as in a hover.
VelocityLoop make_velocity_loop(Response response);

}  // namespace berth::testing
