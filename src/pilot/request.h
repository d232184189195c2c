#pragma once

#include <vector>

#include "berth/control/controller.h"

namespace berth::pilot {

/// A copy of what the planner needs of an input, made without allocating.
struct Request {
  static constexpr int kMostSetbacks = 4;

  Request(int most_people, int most_edges);

  /// Leaves out what cannot be used, and people who walk: where they will be is the controller's
  /// concern. False if there was no room for the rest.
  bool copy(const control::Input& input, int setbacks_so_far) noexcept;
  [[nodiscard]] std::vector<Polygon> polygons() const;

  VehicleState start{};
  Vec3 goal{};
  double threshold = 1;
  Bounds bounds{};
  int setbacks = 0;  // stalls and lost routes that it has not yet recovered from
  std::vector<Person> people;
  std::vector<Disc> discs;
  std::vector<Vec2> vertices;
  std::vector<std::size_t> polygon_ends;  // in `vertices`
};

}  // namespace berth::pilot
