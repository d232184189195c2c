// The costs of alarming people, of coming too near them, and of obstacles and the geofence.
//
// Each hazard has a cheap test that passes wherever it could cost anything, and is measured only
// if some lane passes. Skipping therefore never changes a result.
#pragma once

#include "berth/arousal/formula.h"
#include "berth/control/kernel/rollout.h"
#include "berth/world/distance.h"
#include "berth/world/world.h"

namespace berth::control {

/// One step, as the hazards see it. `Time` is `float` where the lanes of `T` are samples, and `T`
/// where they are the steps of one plan.
template <class T, int Axes, class Time = float>
struct Move {
  int step;      // the latest of any lane
  Time seconds;  // at its end
  Time discount;
  Vec<T, 2> from;
  Vec<T, Axes> to;
  Vec<T, Axes> velocity;
};

template <class Model, class T>
BERTH_HD Move<T, Model::kAxes> move_of(const Problem& problem, const Stage<Model, T>& stage) {
  return {stage.step,
          static_cast<float>(stage.step + 1) * problem.step_seconds,
          problem.at(problem.schedule)[stage.step].discount,
          horizontal(stage.before),
          position_of<Model>(stage.after),
          velocity_of<Model>(stage.after)};
}

/// The worst of each kind of hazard in one move. Values beyond a barrier's margin are not exact.
template <class T>
struct Exposure {
  T arousal = 0.0F;  // as a share of the person's threshold
  T person_gap = kFloatInfinity;
  T overflight_gap = kFloatInfinity;
  T obstacle_gap = kFloatInfinity;
  bool measured = false;  // if not, the move costs nothing
  bool is_close = false;  // if not, it can only alarm
};

/// Tests a run of hazards before it measures any. The tests then have no branch between them, and
/// the threads of a warp measure their different hazards side by side.
template <class Hazard, class Test, class Measure>
BERTH_HD void screen(const Hazard* hazards, int count, const Test& is_near,
                     const Measure& measure) {
  constexpr int kRun = 32;
  for (int first = 0; first < count; first += kRun) {
    std::uint32_t near = 0;
    for (int i = (count - first < kRun ? count - first : kRun) - 1; i >= 0; --i) {
      near = 2 * near + (any_of(is_near(hazards[first + i])) ? 1 : 0);
    }
    for (; near != 0; near &= near - 1) measure(hazards[first + lowest_set_bit(near)]);
  }
}

/// A move relative to a person's head.
template <class T, int Axes>
struct Encounter {
  Vec<T, Axes> offset;
  Vec<T, Axes> velocity;

  // Element by element: g++ copies a whole Vec of AVX2 packs in halves, which stalls the next load.
  template <class Time>
  BERTH_HD Encounter(const Move<T, Axes, Time>& move, const PersonHazard& person) {
    for (int axis = 0; axis < 2; ++axis) {
      offset[axis] = move.to[axis] - (person.position[axis] + move.seconds * person.velocity[axis]);
      velocity[axis] = move.velocity[axis] - person.velocity[axis];
    }
    if constexpr (Axes == 3) {
      // Height counts for no more than the vehicle has now, so climbing buys no smaller berth.
      offset[2] = clamped(move.to[2] - person.head, T(minimum(-person.head, 0.0F)),
                          T(maximum(-person.head, 0.0F)));
      velocity[2] = move.velocity[2];
    }
  }

  [[nodiscard]] BERTH_HD MaskOf<T> is_in_zone(const Problem& problem,
                                              const PersonHazard& person) const {
    const Vec<T, Axes> counted = arousal::counted_offset(problem.arousal_limits, offset);
    const T parting = dot(counted, velocity);
    return squared_norm(counted) <
           maximum(person.zone_squared_radius - person.zone_lead * parting,
                   person.zone_squared_radius + person.zone_trail * parting);
  }
  [[nodiscard]] BERTH_HD MaskOf<T> may_intrude(const PersonHazard& person) const {
    return squared_norm(horizontal(offset)) < T(person.squared_near);
  }
};

/// `distance` is horizontal. In level flight the host has already allowed for the height.
template <class T, int Axes>
BERTH_HD void expose_to_body(const Problem& problem, const PersonHazard& person, T distance,
                             const Vec<T, Axes>& place, Exposure<T>& exposure) {
  T gap = distance - person.keep_out;
  T overflight = distance - person.overflight_radius;
  if constexpr (Axes == 3) {
    const T height = place[2] - person.head;
    gap = maximum(gap, problem.height_scale * maximum(height - problem.overhead,
                                                      -static_cast<float>(kBelowHead) - height));
    overflight = choose(height > T(problem.overhead), overflight, T(kFloatInfinity));
  }
  exposure.person_gap = minimum(exposure.person_gap, gap);
  exposure.overflight_gap = minimum(exposure.overflight_gap, overflight);
}

template <class T, int Axes, class Time>
BERTH_HD void expose_to_people(const Problem& problem, const Move<T, Axes, Time>& move,
                               MaskOf<T> live, Exposure<T>& exposure) {
  const auto is_near = [&](const PersonHazard& person) {
    const Encounter<T, Axes> encounter(move, person);
    MaskOf<T> near = encounter.is_in_zone(problem, person);
    if constexpr (Axes == 3) near = encounter.may_intrude(person) || near;
    return near && live;
  };
  const auto measure = [&](const PersonHazard& person) {
#ifdef __CUDA_ARCH__
    // Without it, a batch's kernel loads every weight ahead of the loop, and spills them.
    if constexpr (Axes == 3) asm volatile("" ::: "memory");
#endif
    const Encounter<T, Axes> encounter(move, person);
    const auto felt_with = [&](const auto& weights) {
      return arousal::evaluate(&weights[0], problem.arousal_limits, take<T, 2>(person.forward),
                               encounter.offset, encounter.velocity,
                               T(Axes == 2 ? squared(person.head) : 0.0F));
    };
    const T felt = Axes == 2 && person.own_weights != 0
                       ? felt_with(problem.at<LevelWeights>(person.own_weights)->values)
                       : felt_with(problem.common_weights);
    exposure.measured = true;
    exposure.arousal = maximum(exposure.arousal, felt * person.inverse_threshold);
    if (!any_of(live && encounter.may_intrude(person))) return;
    const Vec<T, 2> to = horizontal(encounter.offset);
    const Vec<T, 2> from =
        to - (horizontal(move.to) - move.from) + take<T, 2>(problem.step_seconds * person.velocity);
    exposure.is_close = true;
    expose_to_body(problem, person, disc_gap(from, to, Vec<T, 2>{0.0F, 0.0F}, T(0.0F)), move.to,
                   exposure);
  };
  screen(problem.at(problem.crowd), problem.at(problem.schedule)[move.step].people, is_near,
         measure);
}

template <class T, int Axes, class Time>
BERTH_HD void expose_to_obstacles(const Problem& problem, const Move<T, Axes, Time>& move,
                                  MaskOf<T> live, Exposure<T>& exposure) {
  const StepSchedule& in_reach = problem.at(problem.schedule)[move.step];
  const Vec<T, 2> to = horizontal(move.to);
  const auto record = [&](T gap) {
    exposure.measured = exposure.is_close = true;
    exposure.obstacle_gap = minimum(exposure.obstacle_gap, gap);
  };
  screen(
      problem.at(problem.discs), in_reach.discs,
      [&](const DiscHazard& disc) {
        return squared_norm(to - take<T, 2>(disc.center)) < T(disc.squared_near) && live;
      },
      [&](const DiscHazard& disc) {
        record(disc_gap(move.from, to, take<T, 2>(disc.center),
                        T(disc.radius + problem.vehicle_radius)));
      });
  screen(
      problem.at(problem.polygons), in_reach.polygons,
      [&](const PolygonHazard& polygon) {
        return fence_gap(to, polygon.near_min, polygon.near_max) > T(0.0F) && live;
      },
      [&](const PolygonHazard& polygon) {
        record(polygon_gap(move.from, to, problem.at(polygon.vertices), polygon.vertices.count) -
               problem.vehicle_radius);
      });
  if (problem.fence_first_step <= move.step) {
    const T gap = fence_gap(move.to, problem.fence_min, problem.fence_max);
    if (any_of(live && gap < T(problem.obstacles.margin + problem.clearance))) record(gap);
  }
}

/// Lanes that are not `live` may come out less exposed than they are.
template <class T, int Axes, class Time>
BERTH_HD Exposure<T> exposure_of(const Problem& problem, const Move<T, Axes, Time>& move,
                                 MaskOf<T> live) {
  Exposure<T> exposure;
  expose_to_people(problem, move, live, exposure);
  expose_to_obstacles(problem, move, live, exposure);
  return exposure;
}

template <class T>
BERTH_HD T barrier_cost(const BarrierCost& barrier, T depth, T margin_share) {
  return choose(depth > T(0.0F), T(barrier.hit), T(0.0F)) +
         barrier.slope * squared(maximum(depth + margin_share * barrier.margin, T(0.0F)));
}

/// Margins would hold the vehicle off a goal beside a wall or a person, so they shrink towards it.
template <class T, int Axes>
BERTH_HD MarginShares<T> margins_at(const Problem& problem, const Vec<T, Axes>& place) {
  const T one(1.0F);
  if (!problem.has_tight_goal) return {one, one, one};
  const auto regained = [&](const Vec<float, 3>& from) {
    return problem.margin_regained * norm(place - take<T, Axes>(from));
  };
  const MarginShares<float>& least = problem.margins_at_goal;
  const T from_goal = regained(problem.goal);
  return {minimum(least.arousal + from_goal, one), minimum(least.people + from_goal, one),
          minimum(least.obstacles + regained(problem.tight_place), one)};
}

template <class T>
struct HazardCosts {
  T arousal;
  T people;  // entering their distance, or flying over them
  T obstacles;
};

template <class T, int Axes, class Time>
BERTH_HD HazardCosts<T> hazard_costs(const Problem& problem, const Move<T, Axes, Time>& move,
                                     const Exposure<T>& exposure) {
  const MarginShares<T> margins = margins_at(problem, move.to);
  const T arousal =
      move.discount * barrier_cost(problem.arousal, exposure.arousal - 1.0F, margins.arousal);
  if (!exposure.is_close) return {arousal, 0.0F, 0.0F};
  const T growth =
      margins.people * (problem.growth_rate * minimum(move.seconds, Time(problem.growth_time)));
  const T obstacles =
      barrier_cost(problem.obstacles, problem.clearance - exposure.obstacle_gap, margins.obstacles);
  // (4.17) charges once for a collision, with whatever and however many.
  const T collision =
      maximum(maximum(obstacles,
                      barrier_cost(problem.people, growth - exposure.person_gap, margins.people)),
              barrier_cost(problem.overflight, growth - exposure.overflight_gap, margins.people));
  return {arousal, move.discount * (collision - obstacles), move.discount * obstacles};
}

/// Never negative.
template <class Model, class T>
BERTH_HD T hazard_cost(const Problem& problem, const Stage<Model, T>& stage, MaskOf<T> live) {
  const auto move = move_of(problem, stage);
  const Exposure<T> exposure = exposure_of(problem, move, live);
  if (!exposure.measured) return 0.0F;
  const HazardCosts<T> costs = hazard_costs(problem, move, exposure);
  return costs.arousal + costs.people + costs.obstacles;
}

}  // namespace berth::control
