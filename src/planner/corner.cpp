#include "corner.h"

#include <tuple>

namespace berth::planner {
namespace {

/// `own` capsules end at the corner. More than two could divide its circle.
bool stands_free(const Field& field, const Corner& corner, std::size_t own) {
  constexpr double kRoom = 0.05;  // m, for the polygon drawn round an arc
  const double room = corner.radius + kRoom;
  std::size_t near = 0;
  field.tree().for_each_near(Box{corner.center, corner.center}.widened(room), [&](int index) {
    const Capsule& capsule = field.capsules()[index];
    if (squared_distance(capsule.core, corner.center) < squared(room + capsule.reach())) ++near;
  });
  return near == own && own <= 2;
}

}  // namespace

std::vector<Corner> outer_corners(const Field& field) {
  std::vector<Corner> ends;
  for (const Capsule& capsule : field.capsules()) {
    const Vec2 along = std::sqrt(capsule.core.inverse_squared_length) * capsule.core.along;
    ends.push_back({capsule.core.from, capsule.reach(), {along}});
    if (along != Vec2{}) ends.push_back({end_of(capsule.core), capsule.reach(), {-1 * along}});
  }
  const auto key = [](const Corner& corner) {
    return std::tuple(std::round(corner.center[0] * 1e9), std::round(corner.center[1] * 1e9),
                      corner.radius);
  };
  std::stable_sort(ends.begin(), ends.end(),
                   [&](const Corner& a, const Corner& b) { return key(a) < key(b); });
  std::vector<Corner> corners;
  for (std::size_t i = 0; i < ends.size();) {
    const std::size_t first = i;
    Corner corner = ends[i];
    bool covered = false;
    for (++i; i < ends.size() && key(ends[i]) == key(corner); ++i) {
      const Vec2& edge = ends[i].edges[0];
      covered =
          covered || minimum(dot(edge, corner.edges[0]), dot(edge, corner.edges[1])) < 1e-14 - 1;
      corner.edges[1] = edge;
    }
    if (covered) continue;
    corner.stands_free = stands_free(field, corner, i - first);
    corners.push_back(corner);
  }
  return corners;
}

int Lookout::direction_of(const Vec2& along) {
  const double share = along[0] / (std::abs(along[0]) + std::abs(along[1]) + 1e-300);
  return static_cast<int>((along[1] < 0 ? 3 + share : 1 - share) * (kDirections / 4.0));
}

bool Lookout::is_clear(const Line& line) {
  constexpr double kNear = 16;  // m
  const Capsule*& known = blockers_[direction_of(line.along)];
  if (known != nullptr && known->blocks(line)) return false;
  // The nearer a blocker is, the more it hides.
  const Capsule* found = nullptr;
  double share = kNear * std::sqrt(line.inverse_squared_length);
  for (; found == nullptr && share < 0.5; share *= 4) {
    found = field_.blocker(make_segment(line.from, line.from + share * line.along));
  }
  if (found == nullptr) found = field_.blocker(line);
  if (found != nullptr) known = found;
  return found == nullptr;
}

}  // namespace berth::planner
