#include "berth/sim/incidents.h"

#include <algorithm>
#include <cmath>

#include "berth/world/distance.h"

namespace berth::sim {
namespace {

constexpr double kResolution = 1e-6;  // m; a curve that strays less is taken as straight

/// The first instant at which a gap is negative. `gap_along` gives its least on a straight move.
template <class Gap>
std::optional<Arc> first_contact(const Arc& arc, const Gap& gap_along) {
  std::optional<Arc> found;
  arc.bisect([&](const Arc& part) {
    if (found) return false;
    const double bulge = norm(part.bulge());
    const double gap = gap_along(part.from.state.position, part.to.state.position);
    if (part.is_instant() && gap < 0) found = part;
    return gap < (bulge > kResolution ? bulge : 0);
  });
  return found;
}

Contact contact_with(std::string what, const Arc& instant) {
  return {std::move(what), instant.to.time, norm(instant.to.state.velocity)};
}

/// One face of the bounds.
struct Face {
  int axis;
  bool is_max;
  double place;

  [[nodiscard]] double gap(const Vec3& point) const {
    return is_max ? place - point[axis] : point[axis] - place;
  }
  [[nodiscard]] bool is_ground() const { return axis == 2 && !is_max && place <= 0; }
  [[nodiscard]] std::string name() const {
    if (is_ground()) return "the ground";
    return std::string("the geofence's side at ") + "xyz"[axis] + " = " + text_of(place);
  }
};

bool overlap(const Range& a, const Range& b) { return a.low <= b.high && b.low <= a.high; }

/// Where an arc, while among `heights`, is nearest the z axis; if that is nearer than `within`.
std::optional<Knot> closest_approach(const Arc& arc, const Range& heights, double within) {
  std::optional<Knot> closest;
  arc.bisect([&](const Arc& part) {
    const Vec3& from = part.from.state.position;
    const Vec3& to = part.to.state.position;
    const Vec3 bulge = part.bulge();
    const Range flown{std::min(from[2], to[2]) - bulge[2], std::max(from[2], to[2]) + bulge[2]};
    if (!overlap(flown, heights)) return false;
    for (const Knot& end : {part.from, part.to}) {
      const double distance = norm(horizontal(end.state.position));
      if (!(distance < within && heights.holds(end.state.position[2]))) continue;
      within = distance;
      closest = end;
    }
    return disc_gap(horizontal(from), horizontal(to), Vec2{}, norm(horizontal(bulge))) <
           within - kResolution;
  });
  return closest;
}

/// As seen from someone who walks straight on from the start of the arc. Heights stay as they are.
Arc seen_by(const Person& person, const Arc& arc) {
  const Vec3 place{person.position[0], person.position[1], 0};
  const Vec3 walk{person.velocity[0], person.velocity[1], 0};
  const auto shifted = [&](const Knot& knot) {
    return Knot{knot.time,
                {knot.state.position - place - (knot.time - arc.from.time) * walk,
                 knot.state.velocity - walk}};
  };
  return {shifted(arc.from), shifted(arc.to)};
}

}  // namespace

double distance_to(const Person& person, const Vec3& position, const Vehicle& vehicle) {
  return norm(person.position - horizontal(position)) - vehicle.radius;
}

bool intrudes(const control::Options& options, const Person& person, const Vec2& position,
              const Range& heights) {
  return overlap(heights, person.heights(options.safety.overhead)) &&
         distance_to(person, {position[0], position[1], 0}, options.vehicle) <
             person.distance.value_or(options.safety.distance);
}

void Incidents::check_contacts(const Scenario& scenario, const Arc& arc) {
  // A polygon's gap leaves out the start of a move, which is nearest when the vehicle turns back.
  const auto nearest = [&](const Vec3& a, const Vec3& b) {
    return std::min(scenario.nearest_obstacle(a, b), scenario.nearest_obstacle(a, a));
  };
  const auto gap = [&](const Vec3& a, const Vec3& b) { return nearest(a, b).gap; };
  if (const auto hit = obstacle ? std::nullopt : first_contact(arc, gap)) {
    const std::size_t index = nearest(hit->from.state.position, hit->to.state.position).index;
    obstacle = contact_with(scenario.name_of_obstacle(index), *hit);
  }

  for (int side = 0; side < 2 * scenario.controller.axes; ++side) {
    const int axis = side / 2;
    const bool is_max = side % 2 == 1;
    const Face face{axis, is_max, (is_max ? scenario.bounds.max : scenario.bounds.min)[axis]};
    std::optional<Contact>& first = face.is_ground() ? ground : fence;
    if (std::isinf(face.place) || (first && first->time <= arc.from.time)) continue;
    const auto hit = first_contact(
        arc, [&](const Vec3& a, const Vec3& b) { return std::min(face.gap(a), face.gap(b)); });
    if (hit && (!first || hit->to.time < first->time)) first = contact_with(face.name(), *hit);
  }
}

void Incidents::check_distance(const control::Options& options, const std::string& id,
                               const Person& person, const Arc& arc) {
  const double radius = options.vehicle.radius;
  const double allowed = person.distance.value_or(options.safety.distance);
  const Arc seen = seen_by(person, arc);
  const auto keep_deepest = [&](std::optional<Encroachment>& deepest, const Range& heights) {
    const double depth = deepest ? deepest->allowed - deepest->distance : 0;
    const auto closest = closest_approach(seen, heights, radius + allowed - depth);
    if (!closest) return;
    const Vec3& offset = closest->state.position;
    deepest = {id, closest->time, norm(horizontal(offset)) - radius, allowed,
               offset[2] - person.head_height};
  };
  const Range heights = person.heights(options.safety.overhead);
  keep_deepest(intrusion, heights);
  keep_deepest(overflight, {std::nextafter(heights.high, kInfinity), kInfinity});
}

void Incidents::check_distance(const control::Options& options, const Track& track, const Arc& arc,
                               double since) {
  const std::vector<Waypoint>& points = track.waypoints;
  double time = std::max({arc.from.time, points.front().time, since});
  const double end = std::min(arc.to.time, points.back().time);
  if (time > end) return;
  auto turn = std::partition_point(points.begin(), points.end() - 1,
                                   [&](const Waypoint& point) { return point.time <= time; });
  do {
    const double until = std::min(end, (turn++)->time);
    if (const std::optional<Person> person = track.at(time)) {
      check_distance(options, track.id, *person, {arc.at(time), arc.at(until)});
    }
    time = until;
  } while (time < end);
}

void Incidents::add_alarm(const Alarm& another) {
  if (!alarm || another.arousal * alarm->threshold > alarm->arousal * another.threshold) {
    alarm = another;
  }
}

Outcome Incidents::worst() const {
  if (obstacle) return Outcome::collided;
  if (ground) return Outcome::hit_ground;
  if (fence) return Outcome::left_bounds;
  if (intrusion) return Outcome::intruded;
  return alarm && alarm->is_grave() ? Outcome::alarmed : Outcome::arrived;
}

}  // namespace berth::sim
