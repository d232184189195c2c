#include "sight.h"

#include <algorithm>
#include <array>
#include <bit>

#include "berth/world/distance.h"

namespace berth::pilot {

bool is_clear(const control::Input& input, Route legs, double clearance) noexcept {
  const Vec2 start = horizontal(legs.front().position);
  double reach = 0;
  for (const RoutePoint& point : legs) {
    reach = std::max(reach, norm(horizontal(point.position) - start) + clearance);
  }
  const auto touches = [&](const auto& gap) {
    const auto leg_touches = [&](const RoutePoint& from, const RoutePoint& to) {
      return gap(horizontal(from.position), horizontal(to.position)) < clearance;
    };
    return std::adjacent_find(legs.begin(), legs.end(), leg_touches) != legs.end();
  };
  const auto disc_blocks = [&](const Disc& disc) {
    return squared_norm(disc.center - start) < squared(disc.radius + reach) &&
           touches([&](const Vec2& from, const Vec2& to) {
             return disc_gap(from, to, disc.center, disc.radius);
           });
  };
  const auto polygon_blocks = [&](const Polygon& polygon) {
    const std::span<const Vec2> vertices = polygon.main_vertices();
    return polygon.is_usable() && fence_gap(start, polygon.min(), polygon.max()) > -reach &&
           touches([&](const Vec2& from, const Vec2& to) {
             const bool is_near =
                 fence_gap(from, polygon.min(), polygon.max()) > -norm(to - from) - clearance;
             return is_near
                        ? polygon_gap(from, to, vertices.data(), static_cast<int>(vertices.size()))
                        : kInfinity;
           });
  };
  return std::none_of(input.discs.begin(), input.discs.end(), disc_blocks) &&
         std::none_of(input.polygons.begin(), input.polygons.end(), polygon_blocks);
}

bool is_in_sight(const control::Input& input, const Vec3& point, double clearance) noexcept {
  const std::array line{RoutePoint{0, input.state.position}, RoutePoint{0, point}};
  return is_clear(input, line, clearance);
}

std::uint64_t fingerprint_of_obstacles(const control::Input& input) noexcept {
  std::uint64_t hash = 1;
  const auto add = [&](double number) {
    hash = (std::rotl(hash, 29) ^ std::bit_cast<std::uint64_t>(number)) * 0x9e3779b97f4a7c15U;
  };
  for (const Disc& disc : input.discs) {
    for (const double number : {disc.center[0], disc.center[1], disc.radius}) add(number);
  }
  for (const Polygon& polygon : input.polygons) {
    for (const Vec2& vertex : polygon.main_vertices()) {
      for (const double number : vertex.values) add(number);
    }
  }
  return hash;
}

}  // namespace berth::pilot
