#include "prover.h"

#include <limits>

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

}  // namespace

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

bool Prover::stays_under(const Bezier<Vec3>& curve, double limit, Least& headroom) const {
  const auto least_headroom = [&](std::span<const Vec3> points) {
    double largest = 0;
    for (const Vec3& point : points) largest = maximum(largest, max_norm(point));
    return limit - largest;
  };
  return prove(curve, least_headroom, headroom, kMostHalvings);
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

bool Prover::stays_in_fence(const Bezier<Vec3>& path) const {
  const Bounds& bounds = problem_.bounds;
  const auto least_gap = [&](std::span<const Vec3> points) {
    double gap = 1;  // only its sign matters
    for (const Vec3& point : points) {
      gap = minimum(gap, problem_.axes == 2 ? fence_gap(horizontal(point), bounds.min, bounds.max)
                                            : fence_gap(point, bounds.min, bounds.max));
    }
    return gap + kTolerance;
  };
  Least gap;
  return prove(path, least_gap, gap, kMostHalvings);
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
bool Prover::clears_walk(Bezier<Vec2> path, const Vec2& from, const Vec2& to) {
  for (int i = 0; i <= path.degree; ++i) {
    path.points[i] = path.points[i] - from - (i / static_cast<double>(path.degree)) * (to - from);
  }
  return stays_clear(path, box_round(path.hull()), make_segment(Vec2{}, Vec2{}),
                     problem_.safety_distance, people_gap_);
}

bool Prover::clears_track(const Bezier<Vec2>& path, const Range& time, const Track& track) {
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
    if (!clears_walk(path.between(share_at(begin), share_at(end)), place_at(begin),
                     place_at(end))) {
      return false;
    }
  }
  return true;
}

bool Prover::clears_people(const Bezier<Vec2>& path, const Range& time) {
  const Box box = box_round(path.hull());
  const double radius = problem_.safety_distance + problem_.vehicle.radius;
  const auto is_cleared = [&](const Person& person) {
    const std::array ends{person.position + time.low * person.velocity,
                          person.position + time.high * person.velocity};
    return settles(people_gap_, distance_between(box, box_round(ends)) - radius) ||
           clears_walk(path, ends[0], ends[1]);
  };
  return std::all_of(problem_.people.begin(), problem_.people.end(), is_cleared) &&
         std::all_of(problem_.tracks.begin(), problem_.tracks.end(),
                     [&](const Track& track) { return clears_track(path, time, track); });
}

Violation Prover::check(const Flight& flight, double start_time, double speed_limit) {
  Bezier<Vec3> rate = flight.path;
  double rounding = rounding_of(flight);
  const auto next_rate_stays_under = [&](double limit, double& peak) {
    rounding *= 2 * rate.degree / flight.duration;
    rate = rate.derivative(flight.duration);
    limit += minimum(kTolerance * limit + rounding, 1e-4 * limit);
    Least headroom;
    if (!stays_under(rate, limit, headroom)) return false;
    peak = maximum(peak, limit - headroom.proved);
    return true;
  };
  if (!next_rate_stays_under(speed_limit, speed_)) return Violation::speed;
  if (!next_rate_stays_under(problem_.vehicle.max_acceleration, acceleration_)) {
    return Violation::acceleration;
  }
  if (!stays_in_fence(flight.path)) return Violation::geofence;

  Bezier<Vec2> level{flight.path.degree};
  for (int i = 0; i <= level.degree; ++i) level.points[i] = horizontal(flight.path.points[i]);
  if (!clears_obstacles(level)) return Violation::obstacle;
  return clears_people(level, {start_time, start_time + flight.duration}) ? Violation::none
                                                                          : Violation::person;
}

Certificate Prover::certificate(Violation violation) const {
  return {violation, obstacle_gap_.proved, people_gap_.proved, speed_, acceleration_};
}

}  // namespace berth::planner
