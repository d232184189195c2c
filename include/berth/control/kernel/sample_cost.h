// A sample's cost, in the two passes of a branch and bound.
#pragma once

#include "berth/control/kernel/hazard_costs.h"
#include "berth/control/kernel/motion_costs.h"

namespace berth::control {

/// A lower bound on the whole cost.
template <class Model, class T>
BERTH_HD T motion_cost_of(const Problem& problem, WordOf<T> sample) {
  T cost = 0.0F;
  const auto last = roll_out<Model, T>(problem, sample, [&](const Stage<Model, T>& stage) {
    cost += motion_cost(problem, stage);
    return true;
  });
  return cost + terminal_cost(problem, last);
}

/// The whole cost if that is under `bound`; otherwise some value that is not.
template <class Model, class T>
BERTH_HD T with_hazards(const Problem& problem, WordOf<T> sample, T motion_cost, T bound) {
  T cost = motion_cost;
  roll_out<Model, T>(problem, sample, [&](const Stage<Model, T>& stage) {
    const MaskOf<T> live = cost < bound;
    if (!any_of(live)) return false;
    cost += hazard_cost(problem, stage, live);
    return true;
  });
  return cost;
}

}  // namespace berth::control
