// The way past someone in a passage: along the wall, and slowly while abreast of them.
#pragma once

#include <array>

#include "berth/arousal/model.h"
#include "berth/dynamics/limits.h"
#include "berth/world/route.h"
#include "berth/world/world.h"

namespace berth::control {

struct Lane {
  Vec2 beside;   // from the person to the lane
  Vec2 forward;  // along it, towards the goal
  double pace;   // m/s along it relative to the person; negative if they overtake
};

using LanePoints = std::array<RoutePoint, 32>;

/// The most that they feel as the vehicle goes by at `height`.
double peak_arousal(const arousal::Model& model, const Person& person, const Lane& lane,
                    double height) noexcept;

/// A route into the lane and along it, for as far as `goal`, at `height`.
Route follow_lane(const Lane& lane, const Person& person, const Vec3& start, const Vec2& goal,
                  double height, const dynamics::Limits<double>& limits,
                  LanePoints& points) noexcept;

}  // namespace berth::control
