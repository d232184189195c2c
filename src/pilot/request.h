#pragma once

#include <vector>

#include "berth/control/controller.h"

namespace berth::pilot {

/// How a route is to be planned.
struct Caution {
  bool after_setback =
      false;                // the vehicle has stalled, or lost its route, on the way to this goal
  int slowdowns = 0;        // setbacks in a row that no person caused
  int crowd_setbacks = 0;   // those among walkers, in the open
  double speed = 0;         // m/s; the controller's limits in force
  double acceleration = 0;  // m/s², less the wind
};

/// A copy of what the planner needs of an input, made without allocating.
struct Request {
  Request(int most_people, int most_edges);

  /// Leaves out what cannot be used. False if there was no room for the rest.
  bool copy(const control::Input& input, const Caution& how) noexcept;
  [[nodiscard]] std::vector<Polygon> polygons() const;

  VehicleState start{};
  Vec3 goal{};
  double threshold = 1;
  Bounds bounds{};
  Caution caution{};
  std::vector<Person> people;  // who stand
  std::vector<Person> walkers;
  std::vector<Disc> discs;
  std::vector<Vec2> vertices;
  std::vector<std::size_t> polygon_ends;  // in `vertices`
};

}  // namespace berth::pilot
