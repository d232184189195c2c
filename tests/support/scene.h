#pragma once

#include <memory>
#include <vector>

#include "berth/control/controller.h"
#include "lagging_vehicle.h"
#include "random.h"
#include "situation.h"

namespace berth::testing {

/// Everything that decides one update's costs.
struct Scene {
  control::Options options;
  control::Situation situation;
  std::vector<float> plan;
  std::vector<Person> people;
  std::vector<Disc> discs;
  std::vector<Polygon> polygons;
  Bounds bounds;
  std::vector<RoutePoint> route;
  std::optional<LaggingVehicle> lagging;  // if so, `options` hold its model at half their step
  std::shared_ptr<const std::vector<RoutePoint>> lane;  // keeps the intent's alive in any copy

  [[nodiscard]] control::Input input() const {
    return {0,
            situation.state,
            situation.goal,
            situation.threshold,
            people,
            discs,
            polygons,
            bounds,
            {},
            route};
  }

  void set_horizon(int steps) {
    options.horizon = steps;
    plan.resize(static_cast<std::size_t>(steps) * options.axes);
  }
};

/// Whether a command is finite and within `most`: in length, unless the vehicle limits each axis.
/// Only a length may be over by rounding.
inline bool keeps_to(const Vehicle& vehicle, double most, const Vec3& command) {
  const double size = vehicle.limits_each_axis ? 0 : std::hypot(command[0], command[1]);
  return Range{-most, most}.holds(command) && size <= most * (1 + 1e-15);
}

/// A few legs, from near `start`.
std::vector<RoutePoint> random_route(Random& random, const Vec3& start);

/// Either preset, in the plane or in space, among every kind of hazard, perhaps far from the
/// origin. Its situation may have lowered limits and any intent.
Scene random_scene(std::uint64_t seed, int samples);

}  // namespace berth::testing
