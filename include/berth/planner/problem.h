// What the planner is asked to do.
#pragma once

#include <span>
#include <string>

#include "berth/arousal/model.h"
#include "berth/world/track.h"
#include "berth/world/world.h"

namespace berth::planner {

/// The flight starts at time 0. The spans and the model are read only during a call.
struct Problem {
  int axes = 2;  // 2 flies level at the start's height, 3 flies in space
  Vehicle vehicle{};
  VehicleState start{};
  VehicleState goal{};
  std::span<const Person> people{};  // each keeps their velocity for ever
  std::span<const Track> tracks{};   // people whose whole walk is known
  std::span<const Disc> discs{};
  std::span<const Polygon> polygons{};
  Bounds bounds{};
  const arousal::Model* model = &arousal::built_in_model();  // null leaves arousal out
  double threshold = 1;
  double safety_distance = 0.6;        // m, horizontal, from the hull to a person's centre
  double overhead = kDefaultOverhead;  // m above a head up to which that distance holds
};

/// Empty if the problem is well formed; otherwise the field, its value and the rule that it breaks.
std::string find_fault(const Problem& problem);

}  // namespace berth::planner
