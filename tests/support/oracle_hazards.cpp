#include <algorithm>
#include <cmath>
#include <numbers>

#include "guidance.h"
#include "oracle_parts.h"

namespace berth::testing {
namespace oracle {
namespace {

using control::Barrier;
using control::Guidance;

double distance_to_segment(Point p, Point a, Point b) {
  if (a == b) return std::abs(p - a);
  const double along = std::clamp(((p - a) / (b - a)).real(), 0.0, 1.0);
  return std::abs(p - (a + along * (b - a)));
}

bool segments_cross(Point p, Point q, Point a, Point b) {
  const auto side = [](Point from, Point to, Point x) {
    return ((x - from) * std::conj(to - from)).imag();
  };
  return side(p, q, a) * side(p, q, b) < 0 && side(a, b, p) * side(a, b, q) < 0;
}

double obstacle_gap(const Scene& scene, const Vec3& from, const Vec3& to) {
  const double radius = scene.options.vehicle.radius;
  double gap = kInfinity;
  for (const Disc& disc : scene.discs) {
    gap = std::min(gap, distance_to_segment(point(disc.center), point(from), point(to)) -
                            disc.radius - radius);
  }
  for (const Polygon& polygon : scene.polygons) {
    gap = std::min(
        gap, oracle_polygon_gap(horizontal(from), horizontal(to), polygon.vertices()) - radius);
  }
  for (int axis = 0; axis < scene.options.axes; ++axis)
    gap = std::min({gap, to[axis] - scene.bounds.min[axis], scene.bounds.max[axis] - to[axis]});
  return gap;
}

/// The barriers as the situation shapes them.
struct Barriers {
  Barrier arousal;
  Barrier people;
  Barrier obstacles;
  double clearance;
  double growth_rate;
  double height_scale = 1;
  double fade = 0;  // m over which a margin that has given way is regained
};

Barriers barriers_of(const Scene& scene) {
  const control::Costs& costs = scene.options.costs;
  const control::Intent& intent = scene.situation.intent;
  Barriers barriers{costs.arousal, costs.people, costs.obstacles, scene.situation.clearance,
                    scene.options.prediction.growth_rate};
  if (intent.state == Guidance::passing) {
    barriers.arousal.margin = barriers.obstacles.margin = 0;
    barriers.clearance += kPassingWallRoom * control::kWallRoom;
  }

  const double usual = control::people_margin(scene.options);
  double width = usual;
  if (costs.people.margin > 0) width += intent.dodging_share * scene.situation.dodging_room;
  width = std::min(width, intent.room_to_pass);
  if (width < usual) {
    barriers.people.margin *= width / usual;
    barriers.growth_rate *= width / usual;
  } else if (width > usual) {
    barriers.people.margin += width - usual;
    barriers.people.slope /= std::pow(width / usual, kSlopeEasing);
  }
  barriers.height_scale = std::max(1.0, width / control::kVerticalMargin);
  barriers.fade = std::max(kLeastFade, kFadeWidths * width);

  return barriers;
}

/// Where the obstacles' margin gives way.
struct TightPlace {
  Vec3 position{};
  double margin_share = 1;
};

/// The tightest of the goal and the first half of the route.
TightPlace tight_place_of(const Scene& scene, const Barriers& barriers) {
  std::vector<Vec3> places;
  if (scene.situation.intent.state != Guidance::standing_off) places.push_back(target_of(scene));
  const std::vector<Vec3> aims = aims_of(scene);
  for (std::size_t step = 0; step < aims.size() / 2; step += kTightStride)
    places.push_back(aims[step]);
  TightPlace tightest;
  for (const Vec3& place : places) {
    const double gap = obstacle_gap(scene, place, place);
    const double room = std::max(0.0, gap - barriers.clearance);
    if (gap >= 0 && room < tightest.margin_share * barriers.obstacles.margin)
      tightest = {place, room / barriers.obstacles.margin};
  }
  return tightest;
}

/// Where they are when the plan starts, and how they go on.
Person foreseen(const Scene& scene, Person person) {
  person.heading = person.heading.value_or(std::arg(point(person.velocity)));
  if (!scene.options.prediction.people_move) person.velocity = {};
  person.position =
      person.position + (scene.options.delay + scene.situation.response.lag) * person.velocity;
  return person;
}

control::Concession concession_to(const Scene& scene, std::size_t person) {
  for (const control::Concession& concession : scene.situation.intent.concessions) {
    if (concession.person == person) return concession;
  }
  return {};
}

/// How far it is into each hazard that people make, at the worst.
struct Depths {
  double arousal = -1;
  double people = -1e9;
  double overflight = -1e9;
};

void add_person(const Scene& scene, const Barriers& barriers, std::size_t index, double time,
                const Vec3& before, const VehicleState& after, double graze, Depths& depths) {
  const control::Options& options = scene.options;
  const control::Situation& situation = scene.situation;
  const control::Concession concession = concession_to(scene, index);
  Person person = foreseen(scene, scene.people[index]);
  const double to_goal = std::abs(point(situation.goal) - point(person.position));
  person.position = person.position + time * person.velocity;
  const double head = person.head_height;
  const double start = situation.state.position[2];

  // Moving up or down, away from a head, counts for nothing.
  VehicleState felt = after;
  felt.position[2] = std::clamp(after.position[2], std::min(start, head), std::max(start, head));
  const double threshold =
      std::max(person.threshold.value_or(situation.threshold), concession.threshold);
  depths.arousal =
      std::max(depths.arousal, oracle_arousal(options.safety.model, person, felt) / threshold - 1);

  const Point is_at = point(person.position);
  const Point was_at = is_at - options.step * point(person.velocity);
  const double distance =
      distance_to_segment(0, point(before) - was_at, point(after.position) - is_at);
  const double keep = person.distance.value_or(options.safety.distance) + options.vehicle.radius;
  const double top = head + options.safety.overhead;
  const bool starts_above = start > top;
  bool is_above = starts_above;
  if (options.axes == 3) {
    const double over = after.position[2] - top - situation.clearance;
    const double under = head - kBelowHead - after.position[2];
    depths.people = std::max(
        depths.people, std::min(keep - distance, -barriers.height_scale * std::max(over, under)));
    is_above = over + graze > 0;
  } else if (!starts_above && start >= head - kBelowHead) {
    depths.people = std::max(depths.people, keep - distance);
  }

  if (!is_above || (starts_above && (concession.may_overfly || situation.intent.may_overfly)))
    return;
  const double radius =
      situation.goal[2] > top ? std::min(keep, to_goal - control::people_margin(options)) : keep;
  depths.overflight = std::max(depths.overflight, radius - distance);
}

double cost_of(const Barrier& barrier, double depth, double margin_share) {
  return (depth > 0 ? barrier.hit : 0) +
         barrier.slope * std::pow(std::max(0.0, depth + margin_share * barrier.margin), 2);
}

}  // namespace

double hazard_cost(const Scene& scene, const Path& path, double graze) {
  const control::Options& options = scene.options;
  const control::Intent& intent = scene.situation.intent;
  const Barriers barriers = barriers_of(scene);
  const TightPlace tight = tight_place_of(scene, barriers);
  const Vec3 goal = target_of(scene);
  Vec3 before = scene.situation.state.position;
  double total = 0;
  for (int step = 0; step < options.horizon; ++step) {
    const VehicleState& after = path[step].after;
    const double time = (step + 1) * options.step;
    Depths depths;
    for (std::size_t person = 0; person < scene.people.size(); ++person)
      add_person(scene, barriers, person, time, before, after, graze, depths);
    const double into_obstacle = barriers.clearance - obstacle_gap(scene, before, after.position);
    before = after.position;

    const auto share = [&](const Vec3& place, double there) {
      return std::min(1.0, there + norm(after.position - place) / barriers.fade);
    };
    const double people = share(goal, intent.people_margin_at_goal);
    const double growth =
        people * barriers.growth_rate * std::min(time, options.prediction.growth_time);
    const double collision =
        std::max({cost_of(barriers.obstacles, into_obstacle + graze,
                          share(tight.position, tight.margin_share)),
                  cost_of(barriers.people, depths.people + growth + graze, people),
                  cost_of(options.costs.overflight, depths.overflight + growth + graze, people)});
    const double alarm = cost_of(barriers.arousal, depths.arousal + graze,
                                 share(goal, intent.arousal_margin_at_goal));
    const double half_life = options.costs.half_life;
    const double discount = half_life > 0 ? std::pow(0.5, step * options.step / half_life) : 1;
    total += std::max(discount, kLeastDiscount) * (alarm + collision);
  }
  return total;
}

}  // namespace oracle

double oracle_polygon_gap(const Vec2& from, const Vec2& to, std::span<const Vec2> vertices) {
  using namespace oracle;
  const Point p = point(from);
  const Point q = point(to);
  double winding = 0;
  double end_to_edges = kInfinity;
  double move_to_corners = kInfinity;
  bool crossed = false;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const Point a = point(vertices[i]);
    const Point b = point(vertices[(i + 1) % vertices.size()]);
    winding += std::arg((b - q) / (a - q));
    end_to_edges = std::min(end_to_edges, distance_to_segment(q, a, b));
    move_to_corners = std::min(move_to_corners, distance_to_segment(a, p, q));
    crossed = crossed || segments_cross(p, q, a, b);
  }
  if (std::abs(winding) > std::numbers::pi) return -end_to_edges;
  return crossed ? -0.01 : std::min(end_to_edges, move_to_corners);
}

}  // namespace berth::testing
