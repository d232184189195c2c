// What simulated and real flights record alike.
#include <algorithm>

#include "berth/sim/flight.h"

namespace berth::sim {
namespace {

constexpr std::size_t kMostSnapshots = 400;
constexpr std::size_t kMostPathPoints = 25;
constexpr std::size_t kMostRoutePoints = 200;

Vec3 position_of(const Vec3& point) { return point; }
Vec3 position_of(const RoutePoint& point) { return point.position; }
Vec3 position_of(const control::PlanPoint& point) { return point.state.position; }

template <class Point>
std::vector<Vec3> thinned(std::span<const Point> path, std::size_t most) {
  std::vector<Vec3> points;
  if (path.empty()) return points;
  const std::size_t stride = (path.size() + most - 1) / most;
  points.reserve((path.size() + stride - 1) / stride);
  for (std::size_t i = (path.size() - 1) % stride; i < path.size(); i += stride) {
    points.push_back(position_of(path[i]));
  }
  return points;
}

}  // namespace

void Snapshot::add_rollout(std::span<const Vec3> path) {
  rollouts.push_back(thinned(path, kMostPathPoints));
}

Arc Flight::last_arc() const {
  const Moment& before = moments[std::max<std::size_t>(moments.size(), 2) - 2];
  return {{before.time, before.state}, {moments.back().time, moments.back().state}};
}

double Flight::meet(const control::Options& options, const Person& person) {
  Moment& moment = moments.back();
  const arousal::Model& model = options.safety.model;
  const double distance = distance_to(person, moment.state.position, options.vehicle);
  moment.nearest = std::min(moment.nearest, distance);
  if (distance >= model.range) return 0;

  if (model.is_outside_data(person, moment.state)) {
    const double height = moment.state.position[2] - person.head_height;
    const Vec3 walk{person.velocity[0], person.velocity[1], 0};
    const arousal::Excursion so_far = beyond_data.value_or(arousal::Excursion{{height, height}});
    beyond_data = {{std::min(so_far.height.low, height), std::max(so_far.height.high, height)},
                   std::max(so_far.speed, norm(moment.state.velocity - walk)),
                   std::min(so_far.nearest, norm(Vec2{distance + options.vehicle.radius, height}))};
  }
  const double arousal = model.felt_by(person, moment.state);
  moment.arousal = std::max(moment.arousal, arousal);
  return arousal;
}

void Flight::check_arousal(const std::string& id, double arousal, double threshold,
                           bool is_judged) {
  if (!(arousal > threshold)) return;
  moments.back().is_alarmed = true;
  if (is_judged) incidents.add_alarm({id, moments.back().time, arousal, threshold});
}

Snapshot* Flight::take_snapshot(std::span<const control::PlanPoint> plan, Route route) {
  if (snapshots.size() == kMostSnapshots) {
    snapshot_stride *= 2;
    std::erase_if(snapshots,
                  [&](const Snapshot& old) { return old.moment % snapshot_stride != 0; });
  }
  const std::size_t moment = moments.size() - 1;
  if (moment % snapshot_stride != 0) return nullptr;
  return &snapshots.emplace_back(Snapshot{moment, thinned(plan.subspan(1), kMostPathPoints),
                                          thinned(route, kMostRoutePoints)});
}

std::optional<Outcome> Flight::find_ending(const Scenario& scenario) const {
  if (incidents.worst() >= Outcome::left_bounds) return incidents.worst();
  const VehicleState& state = moments.back().state;
  const Goal& goal = scenario.goal;
  if (norm(state.position - goal.position) <= goal.tolerance &&
      norm(state.velocity) <= goal.speed_tolerance) {
    return Outcome::arrived;
  }
  const double rounding = 1e-9 * scenario.controller.period;
  if (moments.back().time >= scenario.simulation.duration - rounding) return Outcome::timed_out;
  return std::nullopt;
}

}  // namespace berth::sim
