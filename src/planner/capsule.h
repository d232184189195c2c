// Everything that stands still is made of capsules: a disc, a person, an edge, a side of the fence.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "berth/world/distance.h"

namespace berth::planner {

using Line = Segment<double>;

inline Vec2 end_of(const Line& line) { return line.from + line.along; }
inline Vec2 left_of(const Vec2& direction) { return {-direction[1], direction[0]}; }

/// Along x if the vector is zero.
inline Vec2 unit(const Vec2& vector) {
  const double length = norm(vector);
  return length > 0 ? (1 / length) * vector : Vec2{1, 0};
}

/// From 0 to π; 0 if either is zero.
inline double angle_between(const Vec2& a, const Vec2& b) {
  return std::abs(std::atan2(cross(a, b), dot(a, b) + 0.0));  // -0 would give π
}

/// 0 at the line's start and 1 at its end.
inline double share_along(const Line& line, const Vec2& point) {
  return dot(point - line.from, line.along) * line.inverse_squared_length;
}

inline Vec2 nearest_on(const Line& line, const Vec2& point) {
  return line.from + clamped(share_along(line, point), 0.0, 1.0) * line.along;
}

inline bool straddles(const Line& line, const Line& other) {
  const double side = cross(line.along, other.from - line.from);
  return side * (side + cross(line.along, other.along)) < 0;
}

inline bool intersect(const Line& a, const Line& b) { return straddles(a, b) && straddles(b, a); }

/// A point of each line, as near to each other as any.
inline std::pair<Vec2, Vec2> nearest_pair(const Line& a, const Line& b) {
  if (intersect(a, b)) {
    const Vec2 meeting =
        a.from + (cross(b.from - a.from, b.along) / cross(a.along, b.along)) * a.along;
    return {nearest_on(a, meeting), nearest_on(b, meeting)};
  }
  return std::min<std::pair<Vec2, Vec2>>({{a.from, nearest_on(b, a.from)},
                                          {end_of(a), nearest_on(b, end_of(a))},
                                          {nearest_on(a, b.from), b.from},
                                          {nearest_on(a, end_of(b)), end_of(b)}},
                                         [](const auto& x, const auto& y) {
                                           return squared_norm(x.first - x.second) <
                                                  squared_norm(y.first - y.second);
                                         });
}

struct Box {
  Vec2 min{kInfinity, kInfinity};
  Vec2 max{-kInfinity, -kInfinity};

  void include(const Vec2& point, double radius = 0) {
    for (int axis = 0; axis < 2; ++axis) {
      min[axis] = minimum(min[axis], point[axis] - radius);
      max[axis] = maximum(max[axis], point[axis] + radius);
    }
  }

  void include(const Line& line, double radius = 0) {
    include(line.from, radius);
    include(end_of(line), radius);
  }

  [[nodiscard]] Box widened(double by) const { return {min - Vec2{by, by}, max + Vec2{by, by}}; }

  [[nodiscard]] bool holds(const Box& other) const {
    return min[0] <= other.min[0] && other.max[0] <= max[0] && min[1] <= other.min[1] &&
           other.max[1] <= max[1];
  }

  [[nodiscard]] bool meets(const Box& other) const {
    return min[0] <= other.max[0] && other.min[0] <= max[0] && min[1] <= other.max[1] &&
           other.min[1] <= max[1];
  }
};

/// As seen from above.
template <class Points>
Box box_round(const Points& points) {
  Box box;
  for (const auto& point : points) box.include(Vec2{point[0], point[1]});
  return box;
}

/// The points within `radius` of `core`, which the vehicle's centre must stay out of.
struct Capsule {
  Line core;
  double radius;
  double margin;                    // m further that it should stay
  std::span<const Vec2> outline{};  // of the polygon that it is part of, if any
  int edge = 0;                     // it lies between this vertex and the next

  [[nodiscard]] double reach() const { return radius + margin; }

  /// A line that only grazes the margin is not blocked.
  [[nodiscard]] bool blocks(const Line& line) const {
    constexpr double kGraze = 1e-6;
    if (intersect(core, line)) return true;
    const double limit = squared(maximum(reach() - kGraze, kGraze / 2));
    return squared_distance(line, core.from) < limit ||
           squared_distance(line, end_of(core)) < limit ||
           squared_distance(core, line.from) < limit ||
           squared_distance(core, end_of(line)) < limit;
  }
};

}  // namespace berth::planner
