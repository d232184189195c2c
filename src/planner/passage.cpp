#include "passage.h"

namespace berth::planner {

SafetyVolume volume_of(const Problem& problem, const Person& person) {
  return {person.distance.value_or(problem.safety_distance) + problem.vehicle.radius,
          person.heights(problem.overhead)};
}

SafetyVolume volume_of(const Problem& problem, const Track& track) {
  return volume_of(problem, Person{.head_height = track.head_height, .distance = track.distance});
}

Ends ends_of(const Problem& problem) {
  const Vec3& start = problem.start.position;
  Vec3 goal = problem.goal.position;
  if (problem.axes == 2) goal[2] = start[2];
  return {{{start, start}, {goal, goal}}};
}

double cruising_floor(const Problem& problem) {
  constexpr double kGroundClearance = 1;  // m
  const Bounds& bounds = problem.bounds;
  if (problem.axes == 2 || bounds.min[2] == -kInfinity) return -kInfinity;
  return minimum(minimum(bounds.min[2], 0.0) + kGroundClearance,
                 (bounds.min[2] + bounds.max[2]) / 2);
}

std::optional<Passage> passage_by(const Problem& problem, const SafetyVolume& volume,
                                  const Vec2& place, std::span<const End> ends) {
  constexpr double kRoom = 0.1;  // m, unless the height that allows the passage has less
  const Range& taken = volume.heights;
  const auto level_with = [&](double height, bool is_last_resort) {
    return Passage{height > taken.high ? Range{minimum(taken.high + kRoom, height), kInfinity}
                                       : Range{-kInfinity, maximum(taken.low - kRoom, height)},
                   is_last_resort};
  };
  for (const End& end : ends) {
    for (const auto& [point, other] : {std::pair(end.inner, end.outer), {end.outer, end.inner}}) {
      const Vec2 level = horizontal(point);
      const Vec2 far_end = taken.holds(other[2]) ? level : horizontal(other);
      if (!taken.holds(point[2]) && disc_gap(level, far_end, place, volume.radius) <= kTouching)
        return level_with(point[2], false);
    }
  }
  const auto [start, goal] = ends_of(problem);
  const double floor = cruising_floor(problem);
  const double lowest = maximum(minimum(start.outer[2], goal.outer[2]), floor);
  const double highest = maximum(start.outer[2], goal.outer[2]);
  if (taken.low > lowest) return level_with(lowest, taken.low <= highest);
  if (taken.high < highest) return level_with(highest, true);
  return std::nullopt;
}

}  // namespace berth::planner
