// Lengths as the vehicle's speed limits make them count.
#pragma once

#include <span>

#include "berth/world/world.h"

namespace berth::planner {

/// How far level flight would go in the least time that a step takes.
inline double travel_length(const Vehicle& vehicle, const Vec3& step) {
  return vehicle.max_speed * vehicle.speed_share(step);
}

inline double travel_length(const Vehicle& vehicle, std::span<const Vec3> path) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i)
    length += travel_length(vehicle, path[i] - path[i - 1]);
  return length;
}

inline double length_of(std::span<const Vec2> path) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) length += norm(path[i] - path[i - 1]);
  return length;
}

/// By more than the rounding of a velocity that was turned or scaled to a limit.
inline bool is_too_fast(const Vehicle& vehicle, const Vec3& velocity) {
  return vehicle.speed_share(velocity) > 1 + 1e-12;
}

}  // namespace berth::planner
