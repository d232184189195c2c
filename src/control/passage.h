// Whether someone is in a passage that the vehicle's way goes through, and how much room they
// leave.
#pragma once

#include <optional>

#include "berth/control/controller.h"

namespace berth::control {

/// The point of the vehicle's way that is nearest to someone.
struct Abreast {
  Vec2 point;
  Vec2 direction;
  double along;  // m of the way before it; negative for someone behind the vehicle
  bool is_past_goal;
};

/// The way is the route, or else the straight line to `goal`.
Abreast abreast_of(const Vec2& person, const Vec2& vehicle, const Vec2& goal, Route route) noexcept;

/// Whether anything is large enough to make a passage. The controller flies round the rest.
bool has_walls(const Input& input) noexcept;

/// From `person` to the farthest that the vehicle's centre can be, on their roomier side, or on
/// the vehicle's own if there is little in it. None
/// unless there is a wall on both sides, and the way runs between them.
std::optional<Vec2> room_beside(const Vec2& person, const Abreast& way, const Input& input,
                                double vehicle_radius) noexcept;

}  // namespace berth::control
