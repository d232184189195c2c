#include "berth/world/track.h"

#include <algorithm>
#include <cmath>

namespace berth {

void Track::face_along_path() {
  double heading = 0;
  for (std::size_t i = 0; i < waypoints.size(); ++i) {
    const Vec2 stride =
        waypoints[std::min(i + 1, waypoints.size() - 1)].position - waypoints[i].position;
    if (stride != Vec2{}) heading = std::atan2(stride[1], stride[0]);
    waypoints[i].heading = heading;
  }
}

std::optional<Person> Track::at(double time) const {
  // A clock that adds up periods must not miss a waypoint by a rounding error.
  constexpr double kTimeTolerance = 1e-6;
  if (time < waypoints.front().time - kTimeTolerance ||
      time > waypoints.back().time + kTimeTolerance) {
    return std::nullopt;
  }
  if (waypoints.size() == 1) {
    return Person{waypoints[0].position, {},        head_height,
                  waypoints[0].heading,  threshold, distance};
  }
  const auto to = std::partition_point(
      waypoints.begin() + 1, waypoints.end() - 1,
      [&](const Waypoint& waypoint) { return waypoint.time <= time + kTimeTolerance; });
  const Waypoint& from = *(to - 1);
  const Vec2 velocity = (1 / (to->time - from.time)) * (to->position - from.position);
  return Person{from.position + (time - from.time) * velocity,
                velocity,
                head_height,
                from.heading,
                threshold,
                distance};
}

}  // namespace berth
