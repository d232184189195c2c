// Flying a model through the horizon, one stage at a time. Whatever the vehicle, the input that is
// planned and sampled is an acceleration: see steered.h.
#pragma once

#include "berth/control/kernel/problem.h"
#include "berth/control/kernel/sampler.h"

namespace berth::control {

template <class Model, class T>
using StateOf = Vec<T, Model::kStates>;
template <class Model, class T>
using InputOf = Vec<T, Model::kAxes>;
template <class Model, class T>
using KnotsOf = Perturbation<T, Model::kAxes>;

/// A small model is copied, so that it can stay in registers.
template <class Model>
BERTH_HD std::conditional_t<sizeof(Model) <= 256, Model, const Model&> model_of(
    const Problem& problem) {
  return *problem.at<Model>(problem.model_offset);
}

template <class Model, class T>
BERTH_HD Vec<T, Model::kAxes> position_of(const StateOf<Model, T>& state) {
  return take<T, Model::kAxes>(state);
}

template <class Model, class T>
BERTH_HD Vec<T, Model::kAxes> velocity_of(const StateOf<Model, T>& state) {
  return take<T, Model::kAxes>(state, Model::kAxes);
}

template <class Model, class T>
BERTH_HD InputOf<Model, T> planned_input(const Problem& problem, int step) {
  return take<T, Model::kAxes>(problem.at(problem.plan), step * Model::kAxes);
}

/// One step of a rollout: all that a cost may look at. Stages can be costed in any order.
template <class Model, class T>
struct Stage {
  int step;
  StateOf<Model, T> before;
  StateOf<Model, T> after;
  InputOf<Model, T> previous_input;
  InputOf<Model, T> input;  // within the limits
  InputOf<Model, T> noise;  // what was asked for, less the plan
};

/// The stage before the first, in which the vehicle stands at the start.
template <class Model, class T>
BERTH_HD Stage<Model, T> start_of(const Problem& problem) {
  const auto state = take<T, Model::kStates>(problem.start);
  const auto input = take<T, Model::kAxes>(problem.last_input);
  return {-1, state, state, input, input, input - input};
}

/// What a sample asks for at a step, within the thrust. It does not depend on the state.
template <class Model, class T>
BERTH_HD InputOf<Model, T> sampled_input(const Problem& problem, const Model& model, int step,
                                         const InputOf<Model, T>& noise) {
  return model.limits().roughly_within_thrust(planned_input<Model, T>(problem, step) + noise);
}

/// `wanted` is within the thrust.
template <class Model, class T>
BERTH_HD void advance(const Model& model, Stage<Model, T>& stage, const InputOf<Model, T>& wanted) {
  ++stage.step;
  stage.before = stage.after;
  stage.previous_input = stage.input;
  stage.input = wanted;
  stage.after = model.step(stage.before, stage.input);
}

/// A sample, flown one stage at a time.
template <class Model, class T>
class Rollout {
 public:
  BERTH_HD Rollout(const Problem& problem, WordOf<T> sample)
      : walk_(problem, sample), stage_(start_of<Model, T>(problem)) {}

  BERTH_HD const Stage<Model, T>& next(const Problem& problem, const Model& model) {
    stage_.noise = walk_.next(problem);
    advance(model, stage_, sampled_input(problem, model, stage_.step + 1, stage_.noise));
    return stage_;
  }

  [[nodiscard]] BERTH_HD const Stage<Model, T>& stage() const { return stage_; }
  [[nodiscard]] BERTH_HD bool has_ended(const Problem& problem) const {
    return stage_.step + 1 >= problem.steps;
  }

 private:
  PerturbationWalk<T, Model::kAxes, KnotsOf<Model, T>> walk_;
  Stage<Model, T> stage_;
};

/// Shows each stage of a sample to `visit`, and gives the last one.
template <class Model, class T, class Visit>
BERTH_HD Stage<Model, T> roll_out(const Problem& problem, WordOf<T> sample, const Visit& visit) {
  const auto& model = model_of<Model>(problem);
  Rollout<Model, T> rollout(problem, sample);
  while (!rollout.has_ended(problem)) visit(rollout.next(problem, model));
  return rollout.stage();
}

}  // namespace berth::control
