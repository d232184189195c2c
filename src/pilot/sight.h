// What the obstacles of an input mean for the way ahead. Nothing here allocates.
#pragma once

#include <cstdint>

#include "berth/control/controller.h"

namespace berth::pilot {

/// Whether the legs between these points all stay `clearance` metres from every obstacle.
bool is_clear(const control::Input& input, Route legs, double clearance) noexcept;

/// The same for the straight line from the vehicle to `point`.
bool is_in_sight(const control::Input& input, const Vec3& point, double clearance = 0) noexcept;

/// It changes when an obstacle comes, goes or moves.
std::uint64_t fingerprint_of_obstacles(const control::Input& input) noexcept;

}  // namespace berth::pilot
