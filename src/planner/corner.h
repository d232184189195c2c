// The circles that a shortest path bends round, and what can be seen from them.
#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "field.h"

namespace berth::planner {

inline constexpr double kAngleTolerance = 1e-6;

/// A circle to go round in one direction.
struct Corner {
  Vec2 center;
  double radius;                // positive if the circle is kept on the left
  std::array<Vec2, 2> edges{};  // unit vectors along capsules that start here, or 0
  bool stands_free = false;     // no other capsule reaches it

  [[nodiscard]] Vec2 touch(const Vec2& heading) const { return center - radius * left_of(heading); }

  [[nodiscard]] bool is_exposed(const Vec2& heading) const {
    const Vec2 outward = (radius > 0 ? -1.0 : 1.0) * left_of(heading);
    return dot(outward, edges[0]) <= kAngleTolerance && dot(outward, edges[1]) <= kAngleTolerance;
  }
};

/// One for each place where capsules end, unless they cover it on every side.
std::vector<Corner> outer_corners(const Field& field);

/// The straight way from one corner to another.
struct Crossing {
  Vec2 heading;
  double length;
};

/// None if one circle is too far inside the other.
inline std::optional<Crossing> crossing_between(const Corner& from, const Corner& to) {
  const Vec2 between = to.center - from.center;
  const double offset = to.radius - from.radius;
  const double squared_span = squared_norm(between);
  if (squared_span == 0 || squared_span < squared(offset) * (1 - 1e-9)) return std::nullopt;
  const double length = std::sqrt(maximum(squared_span - squared(offset), 0.0));
  return Crossing{(1 / squared_span) * (length * between - offset * left_of(between)), length};
}

/// Remembers what last blocked the view in each direction, since that often hides much more.
class Lookout {
 public:
  explicit Lookout(const Field& field) : field_(field) {}

  bool is_clear(const Line& line);

 private:
  static constexpr int kDirections = 128;

  static int direction_of(const Vec2& along);

  const Field& field_;
  std::array<const Capsule*, kDirections + 1> blockers_{};
};

}  // namespace berth::planner
