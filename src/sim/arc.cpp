#include "berth/sim/arc.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace berth::sim {
namespace {

/// How far each end's velocity, if it were kept, would carry beyond the straight move.
std::pair<Vec3, Vec3> surplus_of(const Arc& arc) {
  const Vec3 move = arc.to.state.position - arc.from.state.position;
  return {arc.seconds() * arc.from.state.velocity - move,
          arc.seconds() * arc.to.state.velocity - move};
}

}  // namespace

Knot Arc::at(double time) const {
  if (time <= from.time) return from;
  if (time >= to.time) return to;
  const double s = (time - from.time) / seconds();
  const Vec3 move = to.state.position - from.state.position;
  const auto [early, late] = surplus_of(*this);
  return {time,
          {from.state.position + s * move + s * (1 - s) * ((1 - s) * early - s * late),
           (1 / seconds()) * (move + (1 - s) * (1 - 3 * s) * early - s * (2 - 3 * s) * late)}};
}

Vec3 Arc::bulge() const {
  const std::pair<Vec3, Vec3> surplus = surplus_of(*this);
  return make_vec<3>([&](int axis) {
    return std::max(std::abs(surplus.first[axis]), std::abs(surplus.second[axis])) / 4;
  });
}

}  // namespace berth::sim
