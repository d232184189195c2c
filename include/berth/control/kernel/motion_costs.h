// The costs that do not depend on people or obstacles. They are cheap, and hazards only add to
// them, so they alone rule out most samples.
#pragma once

#include "berth/control/kernel/rollout.h"

namespace berth::control {

/// From where the stage should end: on the route, or else at the goal.
template <class Model, class T>
BERTH_HD Vec<T, Model::kAxes> past_goal(const Problem& problem, const Stage<Model, T>& stage) {
  const auto aim =
      problem.has_route() ? problem.at(problem.route)[stage.step].position : problem.goal;
  return position_of<Model>(stage.after) - take<T, Model::kAxes>(aim);
}

/// The nearest of the heights that the flight calls for.
template <class T>
BERTH_HD T sensible_height(const Problem& problem, const Vec<T, 3>& position) {
  constexpr float kGlideSlope = 0.5F;
  const T to_goal = norm(horizontal(position) - take<T, 2>(problem.goal));
  const T lowest = minimum(T(problem.height_min), problem.goal[2] + kGlideSlope * to_goal);
  return clamped(position[2], lowest, T(problem.height_max));
}

template <class Model, class T>
BERTH_HD T distance_cost(const Problem& problem, const Stage<Model, T>& stage) {
  if (problem.has_route())
    return problem.at(problem.route)[stage.step].weight * norm(past_goal(problem, stage));
  if (problem.progress_weight == 0) return 0.0F;
  const auto velocity = velocity_of<Model>(stage.after);
  // Measuring from a little ahead of the vehicle makes it arrive slowly and not overshoot.
  const auto past = past_goal(problem, stage) + T(problem.progress_lead) * velocity;
  const T distance = norm(past);
  // Distance alone hardly pays for the jerk of a prompt stop.
  const T arrival = problem.arrival_gain * minimum(distance, T(problem.arrival_distance));
  // Within a horizon, waiting at the edge of a crowd looks as good as flying round it. It is not.
  const T level_distance = Model::kAxes == 2 ? distance : norm(horizontal(past));
  const T far = minimum(level_distance * problem.inverse_cruising_distance, T(1.0F));
  const T cruising = problem.cruising_seconds * far * norm(horizontal(velocity));
  return problem.progress_weight * (distance + arrival - cruising);
}

/// Progress changes slowly, so with short steps every second one stands for both.
BERTH_HD bool counts_progress(const Problem& problem, int step) {
  return (~step & problem.progress_mask) == 0;
}

/// For the steps that count.
template <class Model, class T>
BERTH_HD T progress_cost(const Problem& problem, const Stage<Model, T>& stage) {
  T cost = distance_cost(problem, stage);
  if constexpr (Model::kAxes == 3) {
    const auto position = position_of<Model>(stage.after);
    cost += problem.height_weight * magnitude(position[2] - sensible_height(problem, position));
  }
  return cost;
}

/// For the last stage alone, beside its `motion_cost`.
template <class Model, class T>
BERTH_HD T terminal_cost(const Problem& problem, const Stage<Model, T>& stage) {
  if (problem.has_route()) return 0.0F;
  const T squared_distance = squared_norm(past_goal(problem, stage));
  return problem.outlook_weight * square_root(squared_distance) +
         problem.terminal_weight *
             (squared_distance + squared_norm(velocity_of<Model>(stage.after)));
}

template <class Model, class T>
BERTH_HD T effort_cost(const Problem& problem, const Stage<Model, T>& stage) {
  T cost(0.0F);
  if (problem.smoothness_weight > 0) {
    cost = (stage.step == 0 ? problem.first_smoothness_weight : problem.smoothness_weight) *
           squared_norm(stage.input - stage.previous_input);
  }
  if constexpr (requires(Model model) { model.cost(stage.before, stage.input, stage.after); }) {
    cost += model_of<Model>(problem).cost(stage.before, stage.input, stage.after);
  }
  return cost;
}

/// λ uᵀΣ⁻¹ε of (4.18), at a fixed temperature.
template <class Model, class T>
BERTH_HD T importance_cost(const Problem& problem, int step, const InputOf<Model, T>& noise) {
  const auto planned = planned_input<Model, float>(problem, step);
  T cost(0.0F);
  for (int i = 0; i < Model::kAxes; ++i)
    cost += (problem.importance_weight[i] * planned[i]) * noise[i];
  return cost;
}

template <class Model, class T>
BERTH_HD T motion_cost(const Problem& problem, const Stage<Model, T>& stage) {
  T cost = effort_cost(problem, stage);
  if (counts_progress(problem, stage.step)) cost += progress_cost(problem, stage);
  if (problem.has_fixed_temperature())
    cost += importance_cost<Model>(problem, stage.step, stage.noise);
  return cost;
}

/// A lower bound on the sample's whole cost.
template <class Model, class T>
BERTH_HD T motion_cost_of(const Problem& problem, WordOf<T> sample) {
  T cost = 0.0F;
  const auto last = roll_out<Model, T>(
      problem, sample, [&](const Stage<Model, T>& stage) { cost += motion_cost(problem, stage); });
  return cost + terminal_cost(problem, last);
}

}  // namespace berth::control
