#include "steering.h"

#include <algorithm>
#include <cmath>

namespace berth::flight {
namespace {

// Both autopilots accelerate by about 2 m/s² for each m/s of error, and act about 0.2 s late.
constexpr double kVelocityTime = 0.5;  // s
constexpr double kLag = 0.2;           // s

constexpr double kHeightTime = 1;    // s
constexpr double kFastestClimb = 1;  // m/s

Vec3 within_limits(const Vehicle& vehicle, const Vec3& velocity) {
  const double excess = std::max(1.0, vehicle.horizontal_size(velocity) / vehicle.max_speed);
  return {velocity[0] / excess, velocity[1] / excess,
          std::clamp(velocity[2], -vehicle.descent_limit(), vehicle.climb_limit())};
}

bool commands_velocities(const control::Options& options) {
  const auto* model = std::get_if<dynamics::LinearModel>(&options.dynamics);
  return model != nullptr && model->command == dynamics::Command::velocity;
}

}  // namespace

double climb_rate(const Vehicle& vehicle, double z, double altitude) {
  const double rate = std::clamp((altitude - z) / kHeightTime, -kFastestClimb, kFastestClimb);
  return within_limits(vehicle, {0, 0, rate})[2];
}

Setpoint setpoint_of(const control::Options& options, const control::Input& input,
                     const control::Output& output) {
  // An acceleration is asked for through the error in velocity that brings it about.
  // Nothing that the controller learns enters here, or it would change what is being learned.
  const double lead = kVelocityTime + kLag;
  const bool is_velocity = commands_velocities(options);
  Vec3 wanted = is_velocity ? output.command : input.state.velocity + lead * output.command;
  if (options.axes == 2) {
    wanted[2] = climb_rate(options.vehicle, input.state.position[2], input.goal[2]);
  }
  if (!std::isfinite(norm(wanted))) return {wanted};
  const Vec3 velocity = within_limits(options.vehicle, wanted);
  if (is_velocity || velocity == wanted) return {velocity};
  return {velocity, output.command + (1 / lead) * (velocity - wanted)};
}

}  // namespace berth::flight
