#include "berth/sim/scenario.h"

#include <algorithm>

#include "berth/world/distance.h"

namespace berth::sim {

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

double Scenario::obstacle_gap(const Vec3& from, const Vec3& to) const {
  const Vec2 tail = horizontal(from);
  const Vec2 head = horizontal(to);
  const double length = norm(head - tail);
  double gap = kInfinity;
  // Most shapes are ruled out by their bounding boxes.
  const auto could_be_nearer = [&](double to_box) { return to_box <= std::max(gap, 0.0) + length; };
  for (const Disc& disc : discs) {
    if (!could_be_nearer(max_norm(disc.center - tail) - disc.radius)) continue;
    gap = std::min(gap, disc_gap(tail, head, disc.center, disc.radius));
  }
  for (const Polygon& polygon : polygons) {
    if (!could_be_nearer(-fence_gap(tail, polygon.min(), polygon.max()))) continue;
    const auto vertices = polygon.vertices();
    gap =
        std::min(gap, polygon_gap(tail, head, vertices.data(), static_cast<int>(vertices.size())));
  }
  return gap - controller.vehicle.radius;
}

bool Scenario::is_within_bounds(const Vec3& position) const {
  return (controller.axes == 2 ? fence_gap(horizontal(position), bounds.min, bounds.max)
                               : fence_gap(position, bounds.min, bounds.max)) >= 0;
}

}  // namespace berth::sim
