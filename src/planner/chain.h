// Several curves, joined smoothly, for a route that one curve cannot follow.
#pragma once

#include "leg.h"
#include "manoeuvres.h"

namespace berth::planner {

/// A way to fly the whole leg by stopping at every vertex.
struct Itinerary {
  std::optional<Flights> stop;    // from the start to the first vertex; none if none was found
  std::vector<Vec3> vertices;     // joined by clear lines
  std::optional<Flights> run_up;  // from the last vertex to the goal

  /// Whether one curve is likely to follow it well.
  [[nodiscard]] bool is_simple(const Vehicle& vehicle) const;
  /// Whether one curve could follow it at all.
  [[nodiscard]] bool is_within_one_curve(const Vehicle& vehicle) const;
  /// Whether it is longer than one curve flies well, even if it is straight.
  [[nodiscard]] bool is_long(const Vehicle& vehicle) const;
  /// All of it as one line.
  [[nodiscard]] std::vector<Vec3> guide() const;
};

/// Certified flights that make up the leg, or none.
std::optional<Flights> find_chain(const Scene& scene, const Leg& leg, const Itinerary& itinerary);

}  // namespace berth::planner
