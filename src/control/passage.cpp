#include "passage.h"

#include <algorithm>
#include <array>

#include "berth/world/distance.h"

namespace berth::control {
namespace {

constexpr double kLeastWall = 2.5;  // m across
constexpr double kWidestSide = 4;   // m
constexpr double kLoyalty = 0.25;   // m of room that is not worth changing sides for
constexpr double kLookAhead = 25;   // m of the way

bool is_wall(const Disc& disc) { return 2 * disc.radius > kLeastWall && disc.is_usable(); }

bool is_wall(const Polygon& polygon) {
  return squared_norm(polygon.max() - polygon.min()) > squared(kLeastWall);
}

double share_along(const Segment<double>& segment, const Vec2& point) {
  return dot(point - segment.from, segment.along) * segment.inverse_squared_length;
}

Vec2 nearest_on(const Segment<double>& segment, const Vec2& point) {
  return segment.from + std::clamp(share_along(segment, point), 0.0, 1.0) * segment.along;
}

/// The nearest wall on each side of someone.
class Sides {
 public:
  Sides(const Vec2& person, const Vec2& direction) : person_(person), direction_(direction) {}

  /// The vehicle's centre must keep `radius` from `point`.
  void add(const Vec2& point, double radius) {
    const Vec2 offset = point - person_;
    Side& side = sides_[cross(direction_, offset) > 0 ? 1 : 0];
    if (squared_norm(offset) >= squared(side.room + radius)) return;
    side = {std::max(norm(offset) - radius, 0.0), offset};
  }

  [[nodiscard]] std::optional<Vec2> roomier(const Vec2& way) const {
    const auto& [right, left] = sides_;
    const double across = cross(direction_, way - person_);
    if (right.room == kWidestSide || left.room == kWidestSide ||
        across > cross(direction_, left.offset) || across < cross(direction_, right.offset))
      return std::nullopt;
    const Side& side =
        left.room + std::clamp(across, -kLoyalty, kLoyalty) > right.room ? left : right;
    return (side.room / (norm(side.offset) + 1e-9)) * side.offset;
  }

 private:
  struct Side {
    double room = kWidestSide;
    Vec2 offset{};
  };

  Vec2 person_;
  Vec2 direction_;
  std::array<Side, 2> sides_{};
};

}  // namespace

Abreast abreast_of(const Vec2& person, const Vec2& vehicle, const Vec2& goal,
                   Route route) noexcept {
  constexpr double kShortestLeg = 0.5;  // m, so that it has a direction worth the name
  Abreast best{vehicle, {1, 0}, 0, true};
  double least = kInfinity;
  double flown = 0;
  Vec2 from = vehicle;
  for (std::size_t i = 0; i <= route.size() && flown < kLookAhead; ++i) {
    const bool is_last = i == route.size();
    const Vec2 to = is_last ? goal : horizontal(route[i].position);
    if (!(squared_norm(to - from) > squared(kShortestLeg)) ||
        (!is_last && flown == 0 && squared_norm(to - from) < 1))
      continue;
    const Segment<double> leg = make_segment(from, to);
    const double length = norm(leg.along);
    if (const double distance = squared_distance(leg, person); distance < least) {
      least = distance;
      const double along = flown + share_along(leg, person) * length;
      best = {nearest_on(leg, person), (1 / length) * leg.along, along, false};
    }
    flown += length;
    from = to;
  }
  best.is_past_goal |= best.along > flown;
  return best;
}

bool has_walls(const Input& input) noexcept {
  const auto is_large = [](const auto& shape) { return is_wall(shape); };
  const Vec2 size = horizontal(input.bounds.max - input.bounds.min);
  return std::min(size[0], size[1]) < 2 * kWidestSide ||
         std::any_of(input.polygons.begin(), input.polygons.end(), is_large) ||
         std::any_of(input.discs.begin(), input.discs.end(), is_large);
}

std::optional<Vec2> room_beside(const Vec2& person, const Abreast& way, const Input& input,
                                double vehicle_radius) noexcept {
  Sides sides(person, way.direction);
  for (const Disc& disc : input.discs) {
    if (is_wall(disc)) sides.add(disc.center, disc.radius + vehicle_radius);
  }
  for (const Polygon& polygon : input.polygons) {
    if (!is_wall(polygon) ||
        fence_gap(person, polygon.min(), polygon.max()) < -kWidestSide - vehicle_radius)
      continue;
    Vec2 previous = polygon.main_vertices().back();
    for (const Vec2& vertex : polygon.main_vertices()) {
      sides.add(nearest_on(make_segment(previous, vertex), person), vehicle_radius);
      previous = vertex;
    }
  }
  // Someone outside the geofence leaves all of it free.
  for (int axis = 0; axis < 2 && fence_gap(person, input.bounds.min, input.bounds.max) > 0;
       ++axis) {
    for (const double side : {input.bounds.min[axis], input.bounds.max[axis]}) {
      Vec2 point = person;
      point[axis] = side;
      if (std::abs(side - person[axis]) < kWidestSide) sides.add(point, 0);
    }
  }
  return sides.roomier(way.point);
}

}  // namespace berth::control
