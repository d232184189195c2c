// A polygon inside the unit circle, which makes a limit on a vector's length linear.
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "berth/math/vec.h"

namespace berth::planner {

/// It has a vertex at (1, 0), where the vector points now, and its sides are shortest there: so a
/// step never breaks the limit, and loses next to nothing once steps are small.
class InscribedPolygon {
 public:
  struct Side {
    int index;
    Vec2 normal;
    double distance;  // from the centre
  };

  InscribedPolygon() {
    double begin = 0;
    for (std::size_t i = 0; i < kEnds.size(); ++i) {
      const double middle = (begin + kEnds[i]) / 2;
      sides_[i] = {
          static_cast<int>(i) + 1, {std::cos(middle), std::sin(middle)}, std::cos(middle - begin)};
      vertices_[i] = {std::cos(kEnds[i]), std::sin(kEnds[i])};
      begin = kEnds[i];
    }
  }

  /// The side that the ray through a point meets.
  [[nodiscard]] Side side_towards(const Vec2& point) const {
    const Vec2 upper{point[0], std::abs(point[1])};
    std::size_t i = 0;
    while (i + 1 < kEnds.size() && cross(vertices_[i], upper) > 0) ++i;
    const Side& side = sides_[i];
    return point[1] >= 0 ? side
                         : Side{-side.index, {side.normal[0], -side.normal[1]}, side.distance};
  }

 private:
  static constexpr std::array kEnds{0.12, 0.4, 0.9, 1.6, 2.4, std::numbers::pi};  // rad

  std::array<Side, kEnds.size()> sides_{};  // of the upper half
  std::array<Vec2, kEnds.size()> vertices_{};
};

}  // namespace berth::planner
