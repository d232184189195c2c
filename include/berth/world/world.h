// The things that a flight is made of. SI units, radians, a right-handed frame with z up.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "berth/math/range.h"
#include "berth/math/vec.h"

namespace berth {

inline constexpr Range kPositionRange{-1e9, 1e9};    // m
inline constexpr Range kVelocityRange{-1000, 1000};  // m/s
inline constexpr Range kDistanceRange{0, 100};       // m, of a safety distance

struct VehicleState {
  Vec3 position{};
  Vec3 velocity{};
};

struct Vehicle {
  double radius = 0;                    // m, horizontal; kept clear of obstacles and people
  double max_speed = 3;                 // m/s, horizontal
  double max_acceleration = 2;          // m/s², horizontal; the vertical has as much to itself
  std::optional<double> max_climb{};    // m/s; by default 3, or `max_speed` if that is lower
  std::optional<double> max_descent{};  // m/s; by default 1.5, likewise
  /// As in the dissertation: x and y are limited apart, and z by default as they are.
  bool limits_each_axis = false;

  [[nodiscard]] double climb_limit() const noexcept { return max_climb.value_or(by_default(3)); }
  [[nodiscard]] double descent_limit() const noexcept {
    return max_descent.value_or(by_default(1.5));
  }
  /// What `max_speed` and `max_acceleration` bound of a vector's horizontal part.
  [[nodiscard]] double horizontal_size(const Vec3& vector) const noexcept {
    return limits_each_axis ? max_norm(horizontal(vector)) : norm(horizontal(vector));
  }
  /// The share of its limits that a velocity takes: 1 at a limit.
  [[nodiscard]] double speed_share(const Vec3& velocity) const noexcept {
    return std::max({horizontal_size(velocity) / max_speed, velocity[2] / climb_limit(),
                     -velocity[2] / descent_limit()});
  }
  [[nodiscard]] double acceleration_share(const Vec3& acceleration) const noexcept {
    return std::max(horizontal_size(acceleration), std::abs(acceleration[2])) / max_acceleration;
  }

 private:
  [[nodiscard]] double by_default(double speed) const noexcept {
    return limits_each_axis ? max_speed : std::min(speed, max_speed);
  }
};

/// The heights about a head, in metres, at which a safety distance holds.
inline constexpr double kBelowHead = 2;
inline constexpr double kDefaultOverhead = 2;

struct Person {
  Vec2 position{};
  Vec2 velocity{};
  double head_height = 1.6;           // z of the head
  std::optional<double> heading{};    // from +x; without one, the way they walk, or +x
  std::optional<double> threshold{};  // their own arousal threshold, in place of the common one
  std::optional<double> distance{};   // m; their own safety distance, likewise

  /// The z at which their safety distance holds.
  [[nodiscard]] Range heights(double overhead) const noexcept {
    return {head_height - kBelowHead, head_height + overhead};
  }
  /// The unit vector that they face along.
  [[nodiscard]] Vec2 forward() const noexcept;
  [[nodiscard]] bool is_standing() const noexcept { return squared_norm(velocity) <= squared(0.3); }
};

/// An upright cylinder of any height.
struct Disc {
  Vec2 center{};
  double radius = 0;

  [[nodiscard]] bool is_usable() const noexcept {
    return kPositionRange.holds(center) && Range{0, kPositionRange.high}.holds(radius);
  }
};

/// An upright prism of any height, convex or not, in either winding. Two vertices make a wall of no
/// thickness.
class Polygon {
 public:
  explicit Polygon(std::vector<Vec2> vertices);

  [[nodiscard]] std::span<const Vec2> vertices() const noexcept { return vertices_; }
  /// Of a finely drawn polygon, those that keep it within 2 mm. The controller flies by these.
  [[nodiscard]] std::span<const Vec2> main_vertices() const noexcept {
    return main_vertices_.empty() ? vertices_ : main_vertices_;
  }
  /// The corners of the bounding box; NaN if a vertex is not finite or there is none.
  [[nodiscard]] const Vec2& min() const noexcept { return min_; }
  [[nodiscard]] const Vec2& max() const noexcept { return max_; }
  [[nodiscard]] bool is_usable() const noexcept {
    return kPositionRange.holds(min_) && kPositionRange.holds(max_);
  }

 private:
  std::vector<Vec2> vertices_;
  std::vector<Vec2> main_vertices_;  // empty if there are few vertices
  Vec2 min_;
  Vec2 max_;
};

/// The geofence, which holds the vehicle's centre. By default it is only the ground.
struct Bounds {
  Vec3 min{-kInfinity, -kInfinity, 0};
  Vec3 max{kInfinity, kInfinity, kInfinity};
};

}  // namespace berth
