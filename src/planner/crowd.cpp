#include "crowd.h"

#include "berth/math/dual.h"
#include "bezier.h"
#include "field.h"
#include "quadrature.h"

namespace berth::planner {
namespace {

Walker walker_of(const Person& person, double threshold) {
  return {{{0, person.position, person.velocity, person.forward()}},
          {-kInfinity, kInfinity},
          person.head_height,
          person.threshold.value_or(threshold),
          0,
          stands_still(person)};
}

Walker walker_of(const Track& track, double threshold) {
  const std::vector<Waypoint>& waypoints = track.waypoints;
  Walker walker{
      {}, {waypoints.front().time, waypoints.back().time}, track.head_height, threshold, 0, false};
  for (const Waypoint& waypoint : waypoints) {
    if (!walker.strides.empty()) {
      Pose& last = walker.strides.back();
      last.velocity = (1 / (waypoint.time - last.time)) * (waypoint.position - last.position);
    }
    const Vec2 forward{std::cos(waypoint.heading), std::sin(waypoint.heading)};
    walker.strides.push_back({waypoint.time, waypoint.position, {}, forward});
  }
  return walker;
}

VehicleState relative_to(const Walker& walker, const Pose& pose, const VehicleState& vehicle) {
  return {vehicle.position - Vec3{pose.position[0], pose.position[1], walker.head_height},
          vehicle.velocity - Vec3{pose.velocity[0], pose.velocity[1], 0}};
}

}  // namespace

Pose Walker::at(double time) const {
  const auto next = std::partition_point(strides.begin() + 1, strides.end(),
                                         [&](const Pose& stride) { return stride.time <= time; });
  Pose pose = *(next - 1);
  if (time < pose.time) pose.velocity = {};
  pose.position = pose.position + (time - pose.time) * pose.velocity;
  pose.time = time;
  return pose;
}

bool Walker::may_visit(const Box& place, const Range& time) const {
  if (presence.high < time.low || presence.low > time.high) return false;
  Box walk = box_round(std::array{at(time.low).position, at(time.high).position});
  auto turn = std::partition_point(strides.begin(), strides.end(),
                                   [&](const Pose& stride) { return stride.time <= time.low; });
  for (; turn != strides.end() && turn->time < time.high; ++turn) walk.include(turn->position);
  return walk.meets(place);
}

Crowd::Crowd(const Problem& problem, double margin)
    : problem_(problem),
      reach_(problem.safety_distance + problem.vehicle.radius + margin + kLeeway) {
  walkers_.reserve(problem.people.size() + problem.tracks.size());
  for (const Person& person : problem.people) {
    walkers_.push_back(walker_of(person, problem.threshold));
  }
  for (const Track& track : problem.tracks) walkers_.push_back(walker_of(track, problem.threshold));

  for (Walker& walker : walkers_) {
    anyone_moves_ = anyone_moves_ || !walker.in_field;
    walker.margin = margin + kLeeway;
    if (!walker.presence.holds(0)) continue;
    const double gap = norm(horizontal(problem.start.position) - walker.at(0).position) -
                       problem.safety_distance - problem.vehicle.radius;
    walker.margin = minimum(walker.margin, 0.9 * gap);
    blocks_start_ = blocks_start_ || gap <= 0;
  }

  if (problem.model == nullptr || walkers_.empty()) return;
  limits_ = problem.model->limits();
  if (problem.axes == 3) return;
  const arousal::LevelModel level(*problem.model);
  std::array<float, arousal::kLevelTerms> weights{};
  for (Walker& walker : walkers_) {
    level.fold(problem.start.position[2] - walker.head_height, weights);
    std::copy(weights.begin(), weights.end(), walker.level_weights.begin());
  }
}

Walkers Crowd::visitors(const Box& place, const Range& time) const {
  constexpr double kSpare = 50;  // m
  Neighbourhood& known = neighbourhood_;
  const Box wider = place.widened(kSpare);
  const bool is_covered =
      known.place.holds(place) && known.time.holds(time.low) && known.time.holds(time.high);
  if (!is_covered ||
      max_norm(known.place.max - known.place.min) > 3 * max_norm(wider.max - wider.min)) {
    known = {wider, {time.low, time.low + 4 * (time.high - time.low)}, {}};
    for (const Walker& walker : walkers_) {
      if (walker.may_visit(known.place, known.time)) known.walkers.push_back(&walker);
    }
  }
  Walkers found = known.walkers;
  std::erase_if(found, [&](const Walker* walker) { return !walker->may_visit(place, time); });
  return found;
}

Walkers Crowd::in_reach_of(const Box& place, const Range& time) const {
  return visitors(place.widened(reach_), time);
}

Walkers Crowd::in_range_of(const Box& place, const Range& time) const {
  if (problem_.model == nullptr) return {};
  return visitors(place.widened(problem_.model->range), time);
}

/// The one place where the planner meets the arousal formula. `number` turns each of the state's
/// coordinates, with its index, into the type to work in.
template <int Axes, class Number>
auto Crowd::felt(const Walker& walker, const Pose& pose, const VehicleState& vehicle,
                 const Number& number) const {
  using T = decltype(number(0.0, 0));
  const VehicleState relative = relative_to(walker, pose, vehicle);
  const auto offset = make_vec<Axes>([&](int i) { return number(relative.position[i], i); });
  const auto velocity =
      make_vec<Axes>([&](int i) { return number(relative.velocity[i], Axes + i); });
  const double* weights = Axes == 2 ? walker.level_weights.data() : problem_.model->weights.data();
  const double height = Axes == 2 ? arousal::counted_offset(limits_, relative.position)[2] : 0;
  return arousal::evaluate(weights, limits_, take<T, 2>(pose.forward), offset, velocity,
                           T(squared(height)));
}

double Crowd::excess(const Walker& walker, const Pose& pose, const VehicleState& vehicle) const {
  if (squared_norm(horizontal(vehicle.position) - pose.position) >=
      squared(problem_.model->range)) {
    return -walker.threshold;
  }
  const auto plain = [](double value, int) { return value; };
  return (problem_.axes == 2 ? felt<2>(walker, pose, vehicle, plain)
                             : felt<3>(walker, pose, vehicle, plain)) -
         walker.threshold;
}

Slopes Crowd::slopes(const Walker& walker, const Pose& pose, const VehicleState& vehicle) const {
  if (problem_.axes == 3) {
    const auto gradient = felt<3>(walker, pose, vehicle, Dual<6>::variable).gradient;
    return {take<double, 3>(gradient), take<double, 3>(gradient, 3)};
  }
  const auto gradient = felt<2>(walker, pose, vehicle, Dual<4>::variable).gradient;
  return {{gradient[0], gradient[1], 0}, {gradient[2], gradient[3], 0}};
}

double Crowd::alarm(const Walkers& walkers, double time, const VehicleState& vehicle) const {
  double sum = 0;
  for (const Walker* walker : walkers) {
    if (!walker->presence.holds(time)) continue;
    sum += squared(maximum(excess(*walker, walker->at(time), vehicle), 0.0));
  }
  return sum;
}

double Crowd::alarm(double start_time, const Curve& curve) const {
  constexpr double kPanelsPerSecond = 5;
  const Bezier<Vec3> path = bezier_of(curve);
  const Walkers near =
      in_range_of(box_round(path.hull()), {start_time, start_time + curve.duration});
  if (near.empty()) return 0;
  const double panels = clamped(kPanelsPerSecond * curve.duration, 32.0, 2048.0);
  double sum = 0;
  for (const Abscissa& node : lobatto_panels(static_cast<int>(panels))) {
    const Basis basis = basis_at(path.degree, node.share);
    const VehicleState state{path.weighted(basis.position),
                             (1 / curve.duration) * path.weighted(basis.slope)};
    sum += node.weight * alarm(near, start_time + node.share * curve.duration, state);
  }
  return curve.duration * sum;
}

}  // namespace berth::planner
