#include "prover.h"

#include <limits>

#include "field.h"
#include "hull_distance.h"

namespace berth::planner {
namespace {

constexpr int kMostHalvings = 30;
constexpr double kTolerance = 1e-9;  // on limits and the geofence, which a flight may just reach

double distance_between(const Box& a, const Box& b) {
  return norm(make_vec<2>([&](int axis) {
    return maximum(maximum(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]), 0.0);
  }));
}

Bezier<Vec2> from_above(std::span<const Vec3> points) {
  Bezier<Vec2> level{static_cast<int>(points.size()) - 1};
  for (int i = 0; i <= level.degree; ++i) level.points[i] = horizontal(points[i]);
  return level;
}

}  // namespace

Vehicle limits_from(Vehicle vehicle, const Vec3& velocity) {
  vehicle.max_climb = maximum(vehicle.climb_limit(), velocity[2]);
  vehicle.max_descent = maximum(vehicle.descent_limit(), -velocity[2]);
  vehicle.max_speed = maximum(vehicle.max_speed, vehicle.horizontal_size(velocity));
  return vehicle;
}

double rounding_of(const Flight& flight) {
  return 4 * std::numeric_limits<double>::epsilon() *
         maximum(max_norm(flight.path.hull().front()), max_norm(flight.path.hull().back()));
}

bool Prover::settles(Least& least, double bound) const {
  if (!(bound > 0) || least.seen - bound > tightness_) return false;
  least.proved = minimum(least.proved, bound);
  return true;
}

/// `bound` gives the least value over the convex hull of some points.
template <class Point, class Bound>
bool Prover::prove(const Bezier<Point>& piece, const Bound& bound, Least& least,
                   int halvings) const {
  const double over_hull = bound(piece.hull());
  if (settles(least, over_hull)) return true;
  least.seen = std::min({least.seen, bound(piece.hull().first(1)), bound(piece.hull().last(1))});
  if (settles(least, over_hull)) return true;
  if (least.seen <= 0 || halvings == 0) return false;
  const auto [before, after] = piece.split(0.5);
  return prove(before, bound, least, halvings - 1) && prove(after, bound, least, halvings - 1);
}

/// `size` is convex, so it is greatest at a corner of any hull.
template <class Size>
bool Prover::stays_under(const Bezier<Vec3>& curve, const Size& size, double limit, double rounding,
                         double& peak) const {
  limit += minimum(kTolerance * limit + rounding, 1e-4 * limit);
  const auto least_headroom = [&](std::span<const Vec3> points) {
    double largest = 0;
    for (const Vec3& point : points) largest = maximum(largest, size(point));
    return limit - largest;
  };
  Least headroom;
  if (!prove(curve, least_headroom, headroom, kMostHalvings)) return false;
  peak = maximum(peak, limit - headroom.proved);
  return true;
}

Violation Prover::check_limits(const Flight& flight, const Vehicle& limits) {
  const auto level = [&](const Vec3& rate) { return limits.horizontal_size(rate); };
  const auto up = [](const Vec3& rate) { return rate[2]; };
  const auto down = [](const Vec3& rate) { return -rate[2]; };
  const auto either = [&](const Vec3& rate) { return maximum(level(rate), magnitude(rate[2])); };
  const Bezier<Vec3> velocity = flight.path.derivative(flight.duration);
  double rounding = rounding_of(flight) * 2 * flight.path.degree / flight.duration;
  if (!stays_under(velocity, level, limits.max_speed, rounding, speed_) ||
      !stays_under(velocity, up, limits.climb_limit(), rounding, climb_) ||
      !stays_under(velocity, down, limits.descent_limit(), rounding, descent_)) {
    return Violation::speed;
  }
  rounding *= 2 * velocity.degree / flight.duration;
  return stays_under(velocity.derivative(flight.duration), either, limits.max_acceleration,
                     rounding, acceleration_)
             ? Violation::none
             : Violation::acceleration;
}

bool Prover::stays_clear(const Bezier<Vec2>& curve, const Box& box, const Line& core, double radius,
                         Least& gap) const {
  radius += problem_.vehicle.radius;
  Box round_core;
  round_core.include(core);
  const auto least_gap = [&](std::span<const Vec2> points) {
    return hull_distance(points, core) - radius;
  };
  return settles(gap, distance_between(box, round_core) - radius) ||
         prove(curve, least_gap, gap, kMostHalvings);
}

bool Prover::stays_in_fence(const Bezier<Vec3>& path) {
  const auto least_gap = [&](std::span<const Vec3> points) {
    double gap = kInfinity;
    for (const Vec3& point : points) gap = minimum(gap, gap_to_fence(problem_, point));
    return gap + kTolerance;
  };
  return prove(path, least_gap, fence_gap_, kMostHalvings);
}

bool Prover::clears_obstacles(const Bezier<Vec2>& path) {
  const Box box = box_round(path.hull());
  for (const Disc& disc : problem_.discs) {
    const Line center = make_segment(disc.center, disc.center);
    if (!stays_clear(path, box, center, disc.radius, obstacle_gap_)) return false;
  }
  for (const Polygon& polygon : problem_.polygons) {
    const double apart = distance_between(box, {polygon.min(), polygon.max()});
    if (settles(obstacle_gap_, apart - problem_.vehicle.radius)) continue;
    // A curve that starts outside, and touches no edge, stays outside.
    const auto vertices = polygon.vertices();
    const Vec2& start = path.points[0];
    if (polygon_gap(start, start, vertices.data(), static_cast<int>(vertices.size())) <= 0) {
      return false;
    }
    Vec2 previous = vertices.back();
    for (const Vec2& vertex : vertices) {
      if (!stays_clear(path, box, make_segment(previous, vertex), 0, obstacle_gap_)) return false;
      previous = vertex;
    }
  }
  return true;
}

/// Seen from someone who walks straight, the path is still a Bézier curve.
bool Prover::clears_walk(Bezier<Vec3> path, const Vec2& from, const Vec2& to,
                         const SafetyVolume& volume) {
  for (int i = 0; i <= path.degree; ++i) {
    const Vec2 walked = (i / static_cast<double>(path.degree)) * (to - from);
    path.points[i] = path.points[i] - Vec3{from[0], from[1], 0} - Vec3{walked[0], walked[1], 0};
  }
  const auto least_gap = [&](std::span<const Vec3> points) {
    Range heights{kInfinity, -kInfinity};
    for (const Vec3& point : points)
      heights = {minimum(heights.low, point[2]), maximum(heights.high, point[2])};
    return maximum(
        hull_distance(from_above(points).hull(), make_segment(Vec2{}, Vec2{})) - volume.radius,
        maximum(heights.low - volume.heights.high, volume.heights.low - heights.high));
  };
  return settles(people_gap_,
                 distance_between(box_round(path.hull()), {Vec2{}, Vec2{}}) - volume.radius) ||
         prove(path, least_gap, people_gap_, kMostHalvings);
}

bool Prover::clears_track(const Bezier<Vec3>& path, const Range& time, const Track& track,
                          const SafetyVolume& volume) {
  const std::vector<Waypoint>& waypoints = track.waypoints;
  const auto share_at = [&](double moment) { return (moment - time.low) / (time.high - time.low); };
  auto to = std::partition_point(waypoints.begin(), waypoints.end(), [&](const Waypoint& waypoint) {
    return waypoint.time < time.low;
  });
  for (; to != waypoints.end(); ++to) {
    const Waypoint& from = to == waypoints.begin() ? *to : *(to - 1);
    if (from.time > time.high) break;
    const auto place_at = [&](double moment) {
      const double share = moment > from.time ? (moment - from.time) / (to->time - from.time) : 0;
      return from.position + share * (to->position - from.position);
    };
    const double begin = maximum(from.time, time.low);
    const double end = minimum(to->time, time.high);
    if (!clears_walk(path.between(share_at(begin), share_at(end)), place_at(begin), place_at(end),
                     volume)) {
      return false;
    }
  }
  return true;
}

bool Prover::clears_people(const Bezier<Vec3>& path, const Range& time) {
  const Box box = box_round(path.hull());
  std::size_t index = 0;
  const auto next_volume = [&](const auto& someone) {
    SafetyVolume volume = volume_of(problem_, someone);
    if (kept_away_ != nullptr && (*kept_away_)[index++]) volume.heights = {-kInfinity, kInfinity};
    return volume;
  };
  for (const Person& person : problem_.people) {
    const SafetyVolume volume = next_volume(person);
    const std::array ends{person.position + time.low * person.velocity,
                          person.position + time.high * person.velocity};
    if (!settles(people_gap_, distance_between(box, box_round(ends)) - volume.radius) &&
        !clears_walk(path, ends[0], ends[1], volume)) {
      return false;
    }
  }
  return std::all_of(problem_.tracks.begin(), problem_.tracks.end(), [&](const Track& track) {
    return clears_track(path, time, track, next_volume(track));
  });
}

Violation Prover::check(const Flight& flight, double start_time, const Vehicle& limits) {
  if (const Violation broken = check_limits(flight, limits); broken != Violation::none)
    return broken;
  if (!stays_in_fence(flight.path)) return Violation::geofence;
  if (!clears_obstacles(from_above(flight.path.hull()))) return Violation::obstacle;
  return clears_people(flight.path, {start_time, start_time + flight.duration}) ? Violation::none
                                                                                : Violation::person;
}

Certificate Prover::certificate(Violation violation) const {
  return {.violation = violation,
          .obstacle_gap = obstacle_gap_.proved,
          .people_gap = people_gap_.proved,
          .speed = speed_,
          .acceleration = acceleration_,
          .climb = climb_,
          .descent = descent_,
          .fence_gap = maximum(fence_gap_.proved - kTolerance, 0.0)};
}

}  // namespace berth::planner
