// The costs of alarming people, of coming too near them, and of obstacles and the geofence.
//
// Each hazard has a cheap test that passes wherever it could cost anything, and is measured only
// if some lane passes. Skipping therefore never changes a result.
#pragma once

#include "berth/arousal/formula.h"
#include "berth/control/kernel/rollout.h"
#include "berth/world/distance.h"

namespace berth::control {

/// The worst of each kind of hazard in one stage. Values beyond a barrier's margin are not exact.
template <class T>
struct Exposure {
  T arousal = 0.0F;  // as a share of the person's threshold
  T person_gap = kFloatInfinity;
  T obstacle_gap = kFloatInfinity;
  bool measured = false;  // if not, the stage costs nothing
};

template <class Model, class T>
BERTH_HD float seconds_after(const Problem& problem, const Stage<Model, T>& stage) {
  return static_cast<float>(stage.step + 1) * problem.step_seconds;
}

template <class Model, class T>
BERTH_HD void expose_to_people(const Problem& problem, const Stage<Model, T>& stage, MaskOf<T> live,
                               Exposure<T>& exposure) {
  constexpr int kAxes = Model::kAxes;
  const float seconds = seconds_after(problem, stage);
  const PersonHazard* person = problem.at(problem.crowd);
  for (const PersonHazard* end = person + problem.crowd.count;
       person != end && person->first_step <= stage.step; ++person) {
    Vec<T, kAxes> offset = position_of<Model>(stage.after);
    Vec<T, kAxes> velocity = velocity_of<Model>(stage.after);
    for (int axis = 0; axis < 2; ++axis) {
      offset[axis] = offset[axis] - (person->position[axis] + seconds * person->velocity[axis]);
      velocity[axis] = velocity[axis] - person->velocity[axis];
    }
    if constexpr (kAxes == 3) offset[2] = offset[2] - person->head;

    const MaskOf<T> in_zone = squared_norm(offset) + person->zone_lead * dot(offset, velocity) <
                              T(person->zone_squared_radius);
    const MaskOf<T> near = squared_norm(horizontal(offset)) < T(person->squared_near);
    if (!any_of(live && (in_zone || near))) continue;

    exposure.measured = true;
    const T felt =
        arousal::evaluate(&problem.at<ArousalWeights<kAxes>>(person->weights_offset)->values[0],
                          T(problem.inverse_range), take<T, 2>(person->forward), offset, velocity,
                          T(kAxes == 2 ? squared(person->head) : 0.0F));
    exposure.arousal = maximum(exposure.arousal, felt * person->inverse_threshold);
    if (any_of(live && near)) {
      const auto was_at = person->position + (seconds - problem.step_seconds) * person->velocity;
      exposure.person_gap =
          minimum(exposure.person_gap,
                  disc_gap(horizontal(stage.before) - take<T, 2>(was_at), horizontal(offset),
                           Vec<T, 2>{0.0F, 0.0F}, T(problem.keep_out)));
    }
  }
}

template <class Model, class T>
BERTH_HD void expose_to_obstacles(const Problem& problem, const Stage<Model, T>& stage,
                                  MaskOf<T> live, Exposure<T>& exposure) {
  const Vec<T, 2> from = horizontal(stage.before);
  const Vec<T, 2> to = horizontal(stage.after);
  const auto record = [&](T gap) {
    exposure.measured = true;
    exposure.obstacle_gap = minimum(exposure.obstacle_gap, gap);
  };

  const DiscHazard* disc = problem.at(problem.discs);
  for (const DiscHazard* end = disc + problem.discs.count;
       disc != end && disc->first_step <= stage.step; ++disc) {
    const Vec<T, 2> center = take<T, 2>(disc->center);
    if (any_of(live && squared_norm(to - center) < T(disc->squared_near))) {
      record(disc_gap(from, to, center, T(disc->radius + problem.vehicle_radius)));
    }
  }

  const PolygonHazard* polygon = problem.at(problem.polygons);
  for (const PolygonHazard* end = polygon + problem.polygons.count;
       polygon != end && polygon->first_step <= stage.step; ++polygon) {
    if (any_of(live && fence_gap(to, polygon->near_min, polygon->near_max) > T(0.0F))) {
      record(polygon_gap(from, to, problem.at(polygon->vertices), polygon->vertices.count) -
             problem.vehicle_radius);
    }
  }

  if (problem.fence_first_step <= stage.step) {
    const T gap = fence_gap(position_of<Model>(stage.after), problem.fence_min, problem.fence_max);
    if (any_of(live && gap < T(problem.obstacles.margin))) record(gap);
  }
}

/// Lanes that are not `live` may come out less exposed than they are.
template <class Model, class T>
BERTH_HD Exposure<T> exposure_of(const Problem& problem, const Stage<Model, T>& stage,
                                 MaskOf<T> live) {
  Exposure<T> exposure;
  expose_to_people(problem, stage, live, exposure);
  expose_to_obstacles(problem, stage, live, exposure);
  return exposure;
}

template <class T>
BERTH_HD T barrier_cost(const BarrierCost& barrier, T depth) {
  return choose(depth > T(0.0F), T(barrier.hit), T(0.0F)) +
         barrier.slope * squared(maximum(depth + barrier.margin, T(0.0F)));
}

template <class T>
struct HazardCosts {
  T arousal;
  T people;
  T obstacles;
};

template <class Model, class T>
BERTH_HD HazardCosts<T> hazard_costs(const Problem& problem, const Stage<Model, T>& stage,
                                     const Exposure<T>& exposure) {
  const float discount = problem.at(problem.discounts)[stage.step];
  const float growth =
      problem.growth_rate * minimum(seconds_after(problem, stage), problem.growth_time);
  const T obstacles = barrier_cost(problem.obstacles, -exposure.obstacle_gap);
  // (4.17) charges once for a collision, with whatever and however many.
  const T collision =
      maximum(obstacles, barrier_cost(problem.people, growth - exposure.person_gap));
  return {discount * barrier_cost(problem.arousal, exposure.arousal - 1.0F),
          discount * (collision - obstacles), discount * obstacles};
}

/// Never negative.
template <class Model, class T>
BERTH_HD T hazard_cost(const Problem& problem, const Stage<Model, T>& stage, MaskOf<T> live) {
  const Exposure<T> exposure = exposure_of(problem, stage, live);
  if (!exposure.measured) return 0.0F;
  const HazardCosts<T> costs = hazard_costs(problem, stage, exposure);
  return costs.arousal + costs.people + costs.obstacles;
}

}  // namespace berth::control
