// Any vehicle but the point mass is flown through its own steering law. Samples are then
// accelerations for all of them, and so one set of costs, noise and seeds suits every model.
#pragma once

#include <type_traits>

#include "berth/control/kernel/problem.h"
#include "berth/dynamics/limits.h"

namespace berth::control {

/// What the controller writes ahead of a model's own data, at each update.
struct alignas(kProblemAlignment) Envelope {
  float seconds;
  float response_time;  // s; no acceleration may pass the speed limit sooner
  float inverse_response_time;
  dynamics::Limits<float> limits;
  Vec<float, 3> origin;
};

template <class Model>
concept HasOwnCost = requires(const Model& model, Vec<float, Model::kStates> state,
                              Vec<float, Model::kInputs> input) {
  model.cost(state, input);
};

template <class Model>
struct Steered {
  static constexpr int kAxes = Model::kAxes;
  static constexpr int kStates = Model::kStates;
  static_assert(kAxes == 2 || kAxes == 3);
  static_assert(kStates >= 2 * kAxes && kStates <= dynamics::kMostFullStates);
  static_assert(std::is_trivially_copyable_v<Model> && alignof(Model) <= kProblemAlignment,
                "a model is plain data, since its bytes are copied to the GPU");

  Envelope envelope;
  Model model;

  [[nodiscard]] BERTH_HD const dynamics::Limits<float>& limits() const { return envelope.limits; }

  /// `acceleration` is within the thrust, and becomes the part of it that the speed limit allows.
  template <class T>
  BERTH_HD Vec<T, kStates> step(const Vec<T, kStates>& state, Vec<T, kAxes>& acceleration) const {
    const auto velocity = take<T, kAxes>(state, kAxes);
    acceleration =
        T(envelope.inverse_response_time) *
        (limits().speed.roughly(velocity + T(envelope.response_time) * acceleration) - velocity);
    Vec<T, kStates> next = model.step(state, input_for(state, acceleration), envelope.seconds);
    dynamics::blow(next, kAxes, envelope.limits.wind, envelope.seconds);
    return next;
  }

  template <class T>
  [[nodiscard]] BERTH_HD T cost(const Vec<T, kStates>& before, const Vec<T, kAxes>& acceleration,
                                Vec<T, kStates> after) const requires HasOwnCost<Model> {
    for (int axis = 0; axis < kAxes; ++axis) after[axis] += envelope.origin[axis];
    return model.cost(after, input_for(before, acceleration));
  }

 private:
  template <class T>
  [[nodiscard]] BERTH_HD auto input_for(const Vec<T, kStates>& state,
                                        const Vec<T, kAxes>& acceleration) const {
    return model.steer(state, acceleration - take<T, kAxes>(envelope.limits.wind));
  }
};

/// The type that the rollouts fly. Only the point mass has no inputs of its own.
template <class Model>
using Flown = std::conditional_t < requires {
  Model::kInputs;
}
, Steered<Model>, Model > ;

}  // namespace berth::control
