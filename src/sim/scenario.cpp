#include "berth/sim/scenario.h"

#include <algorithm>

#include "berth/world/distance.h"

namespace berth::sim {

bool Scenario::has_common_threshold() const {
  return !has_own_thresholds() &&
         std::none_of(people.begin(), people.end(),
                      [](const Track& track) { return track.threshold.has_value(); });
}

control::Input Scenario::input_at(double time, const VehicleState& state,
                                  std::span<const Person> seen) const {
  return {.time = time,
          .state = state,
          .goal = goal.position,
          .threshold = threshold,
          .people = seen,
          .discs = discs,
          .polygons = polygons,
          .bounds = bounds};
}

NearestObstacle Scenario::nearest_obstacle(const Vec3& from, const Vec3& to) const {
  const Vec2 tail = horizontal(from);
  const Vec2 head = horizontal(to);
  const double length = norm(head - tail);
  NearestObstacle nearest;
  // Most shapes are ruled out by their bounding boxes.
  const auto could_be_nearer = [&](double to_box) {
    return to_box <= std::max(nearest.gap, 0.0) + length;
  };
  for (std::size_t i = 0; i < discs.size(); ++i) {
    const Disc& disc = discs[i];
    if (!could_be_nearer(max_norm(disc.center - tail) - disc.radius)) continue;
    nearest = std::min(nearest, {disc_gap(tail, head, disc.center, disc.radius), i});
  }
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    const Polygon& polygon = polygons[i];
    if (!could_be_nearer(-fence_gap(tail, polygon.min(), polygon.max()))) continue;
    const auto vertices = polygon.vertices();
    const double gap = polygon_gap(tail, head, vertices.data(), static_cast<int>(vertices.size()));
    nearest = std::min(nearest, {gap, discs.size() + i});
  }
  nearest.gap -= controller.vehicle.radius;
  return nearest;
}

std::string Scenario::name_of_obstacle(std::size_t index) const {
  return std::string(index < discs.size() ? "the disc" : "the polygon") + " obstacles." +
         std::to_string(index < obstacle_keys.size() ? obstacle_keys[index] : index);
}

bool Scenario::is_within_bounds(const Vec3& position) const {
  return (controller.axes == 2 ? fence_gap(horizontal(position), bounds.min, bounds.max)
                               : fence_gap(position, bounds.min, bounds.max)) >= 0;
}

}  // namespace berth::sim
