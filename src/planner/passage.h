// The space that each person is given, and when a flight may cross over or under it.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "berth/planner/problem.h"
#include "capsule.h"

namespace berth::planner {

inline constexpr double kTouching = 1e-6;  // m

inline bool stands_still(const Person& person) { return person.velocity == Vec2{}; }

/// The upright cylinder about a person that the vehicle's centre stays out of.
struct SafetyVolume {
  double radius;
  Range heights;

  /// With the person at `place`. Touching counts.
  [[nodiscard]] bool holds(const Vec2& place, const Vec3& position) const {
    return heights.holds(position[2]) && norm(horizontal(position) - place) <= radius + kTouching;
  }
};

SafetyVolume volume_of(const Problem& problem, const Person& person);
SafetyVolume volume_of(const Problem& problem, const Track& track);

/// For each of a problem's people and then its tracks, whether the flight goes round them.
using KeptAway = std::vector<bool>;

/// How a flight begins or ends: from the start to where it can stop, or from the goal back to where
/// it can be run up to from. At rest the two are one.
struct End {
  Vec3 outer;
  Vec3 inner;

  [[nodiscard]] Line line() const { return make_segment(horizontal(outer), horizontal(inner)); }
};

/// The start's, then the goal's.
using Ends = std::array<End, 2>;

/// From where the route begins to where it ends.
inline Line line_between(const Ends& ends) {
  return make_segment(horizontal(ends[0].inner), horizontal(ends[1].inner));
}

/// As if both were at rest.
Ends ends_of(const Problem& problem);

/// The height to keep above, away from the ends. Level flight has none.
double cruising_floor(const Problem& problem);

/// A way to come within someone's horizontal distance, clear of their volume.
struct Passage {
  Range heights;
  bool is_last_resort;  // it is taken only if there is no way round
};

/// None if it would take a height that the flight has no other reason to reach. `place` is where
/// they stand, and `ends` are those at which they are there.
std::optional<Passage> passage_by(const Problem& problem, const SafetyVolume& volume,
                                  const Vec2& place, std::span<const End> ends);

}  // namespace berth::planner
