#pragma once

#include <optional>
#include <string>
#include <vector>

#include "berth/world/world.h"

namespace berth {

struct Waypoint {
  double time = 0;
  Vec2 position{};
  double heading = 0;  // until the next waypoint
};

/// A person who exists from their first waypoint to their last, and walks straight between them.
struct Track {
  std::string id;
  std::vector<Waypoint> waypoints;  // at least one, in order of time
  double head_height = 1.6;
  std::optional<double> threshold{};  // as a `Person`'s
  std::optional<double> distance{};

  /// Sets each heading to the way they walk, or last walked, or +x if they never have.
  void face_along_path();
  [[nodiscard]] std::optional<Person> at(double time) const;
};

}  // namespace berth
