#include <algorithm>
#include <cmath>

#include "guidance.h"
#include "oracle_parts.h"

namespace berth::testing::oracle {
namespace {

/// The distance to go, as the costs shape it.
double metres_to_go(const Scene& scene, const VehicleState& state, double top_speed) {
  const control::Costs& costs = scene.options.costs;
  const control::Guidance guidance = scene.situation.intent.state;
  const Vec3 error = state.position + costs.progress_lead * state.velocity - target_of(scene);
  double metres =
      norm(error) + costs.arrival * std::min(norm(error), costs.arrival_time * top_speed);
  if (guidance == control::Guidance::cruising || guidance == control::Guidance::searching) {
    metres -= costs.cruising * std::abs(point(state.velocity)) *
              std::min(1.0, std::abs(point(error)) / (control::kNearGoal * top_speed));
  }
  return metres;
}

double metres_off_height(const Scene& scene, const Vec3& position) {
  const Range heights = scene.situation.intent.heights;
  const Vec3 goal = target_of(scene);
  const double glide = goal[2] + kGlideSlope * std::abs(point(position) - point(goal));
  return std::max({0.0, position[2] - heights.high, std::min(heights.low, glide) - position[2]});
}

}  // namespace

std::vector<Vec3> aims_of(const Scene& scene) {
  const control::Options& options = scene.options;
  const control::Situation& situation = scene.situation;
  const Route route = situation.intent.lane.empty() ? Route(scene.route) : situation.intent.lane;
  if (route.empty() || situation.intent.hold) return {};
  const auto leg_of = [&](std::size_t leg) {
    return route[leg + 1].position - route[leg].position;
  };
  const double lead = options.delay + situation.response.lag;
  const Vec3 measured = situation.state.position - lead * situation.state.velocity;
  const double first = norm(leg_of(0));
  double speed = std::max(1e-9, dot(situation.state.velocity, leg_of(0)) / first);
  double metres = std::clamp(dot(measured - route[0].position, leg_of(0)) / first, -first, first);
  std::size_t leg = 0;
  const auto walk = [&](double left) {
    for (; leg + 1 < route.size(); ++leg, metres = 0) {
      const double length = norm(leg_of(leg));
      const double pace = std::min(speed, length / (route[leg + 1].time - route[leg].time));
      if (metres + pace * left <= length) {
        metres += pace * left;
        return route[leg].position + (metres / length) * leg_of(leg);
      }
      left -= (length - metres) / pace;
    }
    return route.back().position;
  };
  walk(lead);
  const double thrust = limits_in(scene).acceleration.horizontal;
  const double spare =
      std::max(thrust - options.vehicle.horizontal_size(situation.wind), kLeastThrust * thrust);
  std::vector<Vec3> aims(options.horizon);
  for (Vec3& aim : aims) {
    speed += kCatchUpShare * spare * options.step;
    aim = walk(options.step);
    if (options.axes == 2) aim[2] = situation.state.position[2];
  }
  return aims;
}

double motion_cost(const Scene& scene, const Path& path) {
  const control::Options& options = scene.options;
  const control::Costs& costs = options.costs;
  const double dt = options.step;
  const dynamics::Limits<double> limits = limits_in(scene);
  const double thrust = limits.acceleration.horizontal;
  const double weakness = std::min({1.0, thrust / control::kOrdinaryAcceleration,
                                    kOrdinaryStop * thrust / limits.speed.horizontal});
  const double progress = weakness * costs.progress / thrust;
  const int stride = control::progress_stride(options);
  const std::vector<Vec3> aims = aims_of(scene);

  double cost = 0;
  Vec3 last = scene.situation.last_acceleration;
  for (int step = 0; step < options.horizon; ++step) {
    const auto& [acceleration, state] = path[step];
    const double interval = step == 0 && options.period > 0 ? std::min(dt, options.period) : dt;
    cost += weakness * costs.smoothness * std::pow(norm(acceleration - last) / thrust, 2) /
            (dt * interval);
    last = acceleration;
    if ((step + 1) % stride != 0) continue;
    if (aims.empty()) {
      cost += stride * progress * metres_to_go(scene, state, limits.speed.horizontal);
    } else {
      cost += stride * costs.route / control::kOrdinaryAcceleration *
              std::pow(0.5, step * dt / kRouteHalfLife) * norm(state.position - aims[step]);
    }
    if (options.axes == 3) cost += stride * costs.height * metres_off_height(scene, state.position);
  }
  if (!aims.empty()) return cost;
  const VehicleState& end = path.back().after;
  const double left = norm(end.position - target_of(scene));
  return cost + progress * costs.outlook / dt * left +
         costs.terminal * (left * left + squared_norm(end.velocity));
}

}  // namespace berth::testing::oracle
