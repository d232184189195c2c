#include "crowd.h"

#include "berth/math/dual.h"
#include "bezier.h"
#include "quadrature.h"

namespace berth::planner {
namespace {

Walker walker_of(const Problem& problem, const Person& person) {
  return {{{0, person.position, person.velocity, person.forward()}},
          {-kInfinity, kInfinity},
          person.head_height,
          person.threshold.value_or(problem.threshold),
          volume_of(problem, person),
          stands_still(person)};
}

Walker walker_of(const Problem& problem, const Track& track) {
  const std::vector<Waypoint>& waypoints = track.waypoints;
  Walker walker{{},
                {waypoints.front().time, waypoints.back().time},
                track.head_height,
                track.threshold.value_or(problem.threshold),
                volume_of(problem, track),
                false};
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

/// The ends at which they are known to be where they are at first.
std::span<const End> ends_met_by(const Walker& walker, const Ends& ends) {
  if (walker.stands) return ends;
  return std::span(ends).first(walker.presence.holds(0) ? 1 : 0);
}

/// With the leeway, and less if an end is inside it.
double margin_from(const Walker& walker, std::span<const End> ends, double margin) {
  margin += kLeeway;
  for (const End& end : ends) {
    const double gap = norm(horizontal(end.outer) - walker.at(0).position) - walker.volume.radius;
    if (gap > 0) margin = minimum(margin, 0.9 * gap);
  }
  return margin;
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

bool starts_too_near(const Problem& problem) {
  const auto is_too_near = [&](const std::optional<Person>& person) {
    return person && volume_of(problem, *person).holds(person->position, problem.start.position);
  };
  return std::any_of(problem.people.begin(), problem.people.end(), is_too_near) ||
         std::any_of(problem.tracks.begin(), problem.tracks.end(),
                     [&](const Track& track) { return is_too_near(track.at(0)); });
}

Crowd::Crowd(const Problem& problem, double margin, const Field& field, Concession concession)
    : problem_(problem) {
  walkers_.reserve(problem.people.size() + problem.tracks.size());
  for (const Person& person : problem.people) walkers_.push_back(walker_of(problem, person));
  for (const Track& track : problem.tracks) walkers_.push_back(walker_of(problem, track));

  const Ends ends = ends_of(problem);
  for (std::size_t i = 0; i < walkers_.size(); ++i) {
    Walker& walker = walkers_[i];
    const Vec2 place = walker.at(0).position;
    const std::span<const End> ends_met = ends_met_by(walker, ends);
    walker.margin = margin_from(walker, ends_met, concession.margin && !walker.stands ? 0 : margin);
    reach_ = maximum(reach_, walker.volume.radius + margin + kLeeway);
    if (walker.stands) {
      walker.crossing = field.crossing_of(i);
      continue;
    }
    anyone_moves_ = true;
    const std::optional<Passage> passage = passage_by(problem, walker.volume, place, ends_met);
    if (passage && (concession.crossing || !passage->is_last_resort))
      walker.crossing = passage->heights;
    could_cross_more_ = could_cross_more_ || (passage && !walker.crossing);
  }
  for (const Walker& walker : walkers_) kept_away_.push_back(!walker.crossing);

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

Walkers Crowd::crossed_near(const Box& place, const Range& time) const {
  Walkers found = in_reach_of(place, time);
  std::erase_if(found, [](const Walker* walker) { return !walker->crossing; });
  return found;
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
