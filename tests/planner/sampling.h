// Judges a trajectory by dense sampling, with none of the planner's geometry.
#pragma once

#include <algorithm>

#include "berth/planner/planner.h"
#include "berth/world/distance.h"

namespace berth::testing {

struct Sampled {
  double obstacle_gap = kInfinity;
  double people_gap = kInfinity;
  double fence_gap = kInfinity;
  double speed = 0;
  double acceleration = 0;
  double climb = 0;
  double descent = 0;
  double berth = kInfinity;  // beyond the safety distance, as seen from above
  Range heights{kInfinity, -kInfinity};
  double alarm = 0;  // ∫ Σ max(0, arousal - threshold)² dt
};

/// From the hull, along a straight move.
inline double obstacle_gap(const planner::Problem& problem, const Vec2& from, const Vec2& to) {
  double gap = kInfinity;
  for (const Disc& disc : problem.discs) {
    gap = std::min(gap, disc_gap(from, to, disc.center, disc.radius));
  }
  for (const Polygon& polygon : problem.polygons) {
    const auto vertices = polygon.vertices();
    gap = std::min(gap, polygon_gap(from, to, vertices.data(), static_cast<int>(vertices.size())));
  }
  return gap - problem.vehicle.radius;
}

inline std::vector<Person> people_at(const planner::Problem& problem, double time) {
  std::vector<Person> people(problem.people.begin(), problem.people.end());
  for (Person& person : people) person.position = person.position + time * person.velocity;
  for (const Track& track : problem.tracks) {
    if (const auto person = track.at(time)) people.push_back(*person);
  }
  return people;
}

inline Sampled sample(const planner::Problem& problem, const planner::Trajectory& trajectory,
                      int steps = 1000) {
  Sampled result;
  const double step = trajectory.duration() / steps;
  Vec2 before = horizontal(problem.start.position);
  for (int i = 0; i <= steps; ++i) {
    const VehicleState state = trajectory.state_at(i * step);
    const Vec2 here = horizontal(state.position);
    const Vec3 acceleration = trajectory.acceleration_at(i * step);
    const double z = state.position[2];
    result.speed = std::max(result.speed, problem.vehicle.horizontal_size(state.velocity));
    result.acceleration =
        std::max({result.acceleration, problem.vehicle.horizontal_size(acceleration),
                  std::abs(acceleration[2])});
    result.climb = std::max(result.climb, state.velocity[2]);
    result.descent = std::max(result.descent, -state.velocity[2]);
    result.heights = {std::min(result.heights.low, z), std::max(result.heights.high, z)};
    result.fence_gap = std::min(result.fence_gap,
                                fence_gap(state.position, problem.bounds.min, problem.bounds.max));
    result.obstacle_gap = std::min(result.obstacle_gap, obstacle_gap(problem, before, here));
    before = here;
    for (const Person& person : people_at(problem, i * step)) {
      const double berth = norm(here - person.position) - problem.vehicle.radius -
                           person.distance.value_or(problem.safety_distance);
      const Range heights = person.heights(problem.overhead);
      result.berth = std::min(result.berth, berth);
      result.people_gap =
          std::min(result.people_gap, std::max({berth, z - heights.high, heights.low - z}));
      if (problem.model == nullptr) continue;
      const double excess =
          problem.model->felt_by(person, state) - person.threshold.value_or(problem.threshold);
      result.alarm += (i == 0 || i == steps ? step / 2 : step) * squared(std::max(excess, 0.0));
    }
  }
  return result;
}

/// Whether sampling agrees that a plan is safe, and with each bound of its certificate.
inline bool is_confirmed(const planner::Problem& problem, const planner::Plan& plan,
                         int steps = 1000) {
  constexpr double kRounding = 1e-6;
  if (!plan.ok()) return false;
  const Sampled seen = sample(problem, plan.trajectory, steps);
  const planner::Certificate& proved = plan.certificate;
  const Vehicle& vehicle = problem.vehicle;
  // The obstacle gap is measured along chords, which stray this far from the curve.
  const double chord_error =
      vehicle.max_acceleration * squared(plan.trajectory.duration() / steps) / 4;
  const VehicleState first = plan.trajectory.state_at(0);
  const VehicleState last = plan.trajectory.state_at(plan.trajectory.duration());
  const double miss = std::max(
      {norm(first.position - problem.start.position), norm(first.velocity - problem.start.velocity),
       norm(last.position - problem.goal.position), norm(last.velocity - problem.goal.velocity)});
  return miss < kRounding && seen.fence_gap > -kRounding && proved.obstacle_gap > 0 &&
         seen.obstacle_gap >= proved.obstacle_gap - chord_error && proved.people_gap > 0 &&
         seen.people_gap >= proved.people_gap - kRounding &&
         seen.speed <= proved.speed + kRounding &&
         proved.speed <=
             std::max(vehicle.max_speed, vehicle.horizontal_size(first.velocity)) + kRounding &&
         seen.climb <= proved.climb + kRounding &&
         proved.climb <= std::max(vehicle.climb_limit(), first.velocity[2]) + kRounding &&
         seen.descent <= proved.descent + kRounding &&
         proved.descent <= std::max(vehicle.descent_limit(), -first.velocity[2]) + kRounding &&
         (problem.axes == 2 || seen.fence_gap >= proved.fence_gap - kRounding) &&
         seen.acceleration <= proved.acceleration + kRounding &&
         proved.acceleration <= vehicle.max_acceleration + kRounding;
}

}  // namespace berth::testing
