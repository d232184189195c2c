#include "berth/world/world.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "berth/world/distance.h"

namespace berth {
namespace {

constexpr std::size_t kFewVertices = 32;

/// By the rule of Douglas and Peucker. Long runs are halved instead, so that no shape is quadratic.
std::vector<Vec2> simplified(const std::vector<Vec2>& vertices) {
  constexpr double kTolerance = 0.002;  // m
  constexpr std::size_t kLongRun = 256;
  std::vector<Vec2> kept{vertices.front()};
  std::size_t first = 0;
  for (std::vector<std::size_t> ends{vertices.size() - 1}; !ends.empty();) {
    const std::size_t last = ends.back();
    const Segment<double> chord = make_segment(vertices[first], vertices[last]);
    std::pair farthest{0.0, first};
    for (std::size_t i = first + 1; i < last; ++i)
      farthest = std::max(farthest, {squared_distance(chord, vertices[i]), i});
    if (farthest.first > squared(kTolerance)) {
      ends.push_back(last - first > kLongRun ? (first + last) / 2 : farthest.second);
    } else {
      kept.push_back(vertices[first = last]);
      ends.pop_back();
    }
  }
  return kept;
}

}  // namespace

Vec2 Person::forward() const noexcept {
  if (heading) return {std::cos(*heading), std::sin(*heading)};
  const double speed = norm(velocity);
  return speed > 0 ? (1 / speed) * velocity : Vec2{1, 0};
}

Polygon::Polygon(std::vector<Vec2> vertices)
    : vertices_(std::move(vertices)), min_{kInfinity, kInfinity}, max_{-kInfinity, -kInfinity} {
  bool usable = !vertices_.empty();
  for (const Vec2& vertex : vertices_) {
    for (int axis = 0; axis < 2; ++axis) {
      usable = usable && std::isfinite(vertex[axis]);
      min_[axis] = std::min(min_[axis], vertex[axis]);
      max_[axis] = std::max(max_[axis], vertex[axis]);
    }
  }
  if (!usable) min_ = max_ = {std::nan(""), std::nan("")};
  if (usable && vertices_.size() > kFewVertices) main_vertices_ = simplified(vertices_);
}

}  // namespace berth
