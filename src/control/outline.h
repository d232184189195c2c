// A polygon cut down to what matters near the vehicle, since a rollout looks at every edge.
#pragma once

#include <cstddef>

#include "berth/world/world.h"

namespace berth::control {

/// Within a square about the origin, it has the polygon's edges and the same inside. A run of
/// corners that all lie beyond one side of the square becomes a single edge, beyond that side too.
class Outline {
 public:
  Outline(const Polygon& polygon, const Vec2& origin, double half_width) noexcept
      : vertices_(polygon.main_vertices()),
        origin_(origin),
        half_width_(half_width),
        stride_(vertices_.size()) {}

  /// Shows `visit` each corner, relative to the origin.
  template <class Visit>
  void for_each_corner(const Visit& visit) const noexcept {
    unsigned shared = 0;  // the sides that all corners since the last one shown lie beyond
    unsigned sides = sides_passed(0);
    std::size_t next_landmark = 0;
    for (std::size_t i = 0; i < vertices_.size(); ++i) {
      const unsigned next = sides_passed(i + 1 < vertices_.size() ? i + 1 : 0);
      shared &= sides;
      if ((shared & next) == 0 || i == next_landmark) {
        visit(vertices_[i] - origin_);
        shared = sides;
      }
      if (i == next_landmark) next_landmark += stride_;
      sides = next;
    }
  }

  [[nodiscard]] int corners() const noexcept {
    int count = 0;
    for_each_corner([&](const Vec2&) { ++count; });
    return count;
  }

  /// Narrows the square until there are at most `most` corners, half of which sketch the rest of
  /// the polygon. False if even the sketch has too many.
  bool narrow_to(int most) noexcept {
    constexpr double kLeastHalfWidth = 0.01;  // m
    if (corners() <= most) return true;
    stride_ = vertices_.size() / (most / 2 + 1) + 1;
    for (; half_width_ >= kLeastHalfWidth; half_width_ *= 0.7) {
      if (corners() <= most) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] unsigned sides_passed(std::size_t corner) const noexcept {
    const Vec2 at = vertices_[corner] - origin_;
    return (at[0] > half_width_ ? 1U : 0U) | (at[0] < -half_width_ ? 2U : 0U) |
           (at[1] > half_width_ ? 4U : 0U) | (at[1] < -half_width_ ? 8U : 0U);
  }

  std::span<const Vec2> vertices_;
  Vec2 origin_;
  double half_width_;
  std::size_t stride_;  // between corners that are kept wherever they lie
};

}  // namespace berth::control
