#include "berth/world/world.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace berth {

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
}

}  // namespace berth
