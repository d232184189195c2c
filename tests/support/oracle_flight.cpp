#include <algorithm>
#include <cmath>

#include "oracle_parts.h"

namespace berth::testing::oracle {
namespace {

using Limit = dynamics::Limit<double>;

/// As rollouts keep to a limit: what is r times too long is left 2r ÷ (1 + r²) of the limit.
Vec3 cut_to(const Limit& limit, const Vec3& vector) {
  const double most = limit.horizontal;
  Point level = point(vector);
  if (limit.on_each_axis) {
    level = {std::clamp(vector[0], -most, most), std::clamp(vector[1], -most, most)};
  } else if (const double r = std::abs(level) / most; r > 1) {
    level = std::polar(most * 2 * r / (1 + r * r), std::arg(level));
  }
  return {level.real(), level.imag(), std::clamp(vector[2], -limit.down, limit.up)};
}

/// As a point mass keeps to its speed: what is r times too fast is scaled by (3 - r²) ÷ 2, but by
/// no less than takes back the most that a step can `gain`.
Vec3 slowed_to(const Limit& limit, const Vec3& velocity, double gain) {
  const Vec3 cut = cut_to(limit, velocity);
  const double r = std::abs(point(velocity)) / limit.horizontal;
  if (limit.on_each_axis || r <= 1) return cut;
  const double scale = std::max((3 - r * r) / 2, limit.horizontal / (limit.horizontal + gain));
  return {scale * velocity[0], scale * velocity[1], cut[2]};
}

/// From too fast a start, it is what half of the braking reaches.
Limit speed_limit_of(const Scene& scene, double response_time) {
  const dynamics::Limits<double> limits = limits_in(scene);
  const Vec3& v = scene.situation.state.velocity;
  const double loss =
      response_time * std::max(0.0, limits.acceleration.horizontal - norm(limits.wind)) / 2;
  Limit speed = limits.speed;
  const double level =
      speed.on_each_axis ? std::max(std::abs(v[0]), std::abs(v[1])) : std::hypot(v[0], v[1]);
  speed.horizontal = std::max(speed.horizontal, level - loss);
  speed.up = std::max(speed.up, v[2] - loss);
  speed.down = std::max(speed.down, -v[2] - loss);
  return speed;
}

void move_point_mass(const control::Options& options, const Vec3& acceleration,
                     VehicleState& state) {
  const double dt = options.step;
  state.position = state.position + dt * state.velocity;
  if (options.prediction.integration == dynamics::Integration::exact)
    state.position = state.position + (dt * dt / 2) * acceleration;
  state.velocity = state.velocity + dt * acceleration;
}

class Autopilot {
 public:
  explicit Autopilot(const Scene& scene) : scene_(scene) {
    const int axes = scene.options.axes;
    for (int axis = 0; axis < axes; ++axis) {
      lagged_[axis] = scene.situation.full_state[2 * axes + axis];
      input_[axis] = scene.situation.full_state[3 * axes + axis];
    }
  }

  void move(const LaggingVehicle& vehicle, const Vec3& acceleration, VehicleState& state) {
    const double dt = scene_.options.step;
    const double most = scene_.options.vehicle.max_acceleration;
    const Vec3& wind = scene_.situation.wind;
    const double settled_gain =
        vehicle.gain * (1 - std::exp(-(std::ceil(4 / dt) - 1) * dt / 2 / vehicle.lag));
    const Vec3 change = cut_to({most, most, most, scene_.options.vehicle.limits_each_axis},
                               (1 / settled_gain) * (acceleration - wind)) -
                        input_;
    input_ = input_ + std::min(1.0, vehicle.rate_limit * dt / norm(change)) * change;
    for (int half = 0; half < 2; ++half) {
      state.position = state.position + (dt / 2) * state.velocity;
      state.velocity = state.velocity + (dt / 2) * lagged_;
      lagged_ = vehicle.gain * input_ +
                std::exp(-dt / 2 / vehicle.lag) * (lagged_ - vehicle.gain * input_);
    }
    state.position = state.position + (dt * dt / 2) * wind;
    state.velocity = state.velocity + dt * wind;
  }

 private:
  const Scene& scene_;
  Vec3 lagged_{};
  Vec3 input_{};
};

}  // namespace

Path fly(const Scene& scene, std::span<const Vec3> wanted, double response_time) {
  const Limit thrust = limits_in(scene).acceleration;
  const Limit speed = speed_limit_of(scene, response_time);
  const Vec3& wind = scene.situation.wind;
  VehicleState state = scene.situation.state;
  Autopilot autopilot(scene);
  Path path;
  for (const Vec3& net : wanted) {
    const Vec3 aimed = state.velocity + response_time * (wind + cut_to(thrust, net - wind));
    const Vec3 reached =
        scene.lagging ? cut_to(speed, aimed)
                      : slowed_to(speed, aimed, response_time * (thrust.horizontal + norm(wind)));
    const Vec3 acceleration = (1 / response_time) * (reached - state.velocity);
    if (scene.lagging) {
      autopilot.move(*scene.lagging, acceleration, state);
    } else {
      move_point_mass(scene.options, acceleration, state);
    }
    path.push_back({acceleration, state});
  }
  return path;
}

Path fly_freely(const Scene& scene, std::span<const Vec3> accelerations) {
  VehicleState state = scene.situation.state;
  Path path;
  for (const Vec3& acceleration : accelerations) {
    move_point_mass(scene.options, acceleration, state);
    path.push_back({acceleration, state});
  }
  return path;
}

}  // namespace berth::testing::oracle
