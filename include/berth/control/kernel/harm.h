// Whether a plan is safe and, if none is, which does least harm. The costs cannot say: they charge
// by the step, so they would rather go through a thin wall fast than meet it slowly.
#pragma once

#include "berth/control/kernel/hazard_costs.h"

namespace berth::control {

template <class Model, class T>
class HarmMeter {
 public:
  BERTH_HD explicit HarmMeter(const Problem& problem) : problem_(problem) {
    Stage<Model, T> standing = start_of<Model, T>(problem);
    standing.step = 0;
    Exposure<T> exposure;
    expose_to_obstacles(problem, standing, !(total_ < total_), exposure);
    touching_ = exposure.obstacle_gap < T(0.0F);
  }

  BERTH_HD void add(const Stage<Model, T>& stage, const Exposure<T>& exposure) {
    const T zero(0.0F);
    const MaskOf<T> was_touching = touching_;
    touching_ = exposure.obstacle_gap < zero;
    if (!exposure.measured) return;

    const T impact = choose(was_touching, zero, norm(velocity_of<Model>(stage.after)));
    total_ += choose(touching_, impact + kContactRate * problem_.step_seconds, zero);
    if (seconds_after(problem_, stage) <= kTrustedSeconds) {
      total_ += (kIntrusionRate * problem_.step_seconds) * maximum(-exposure.person_gap, zero);
    }
  }

  /// In m/s of impact on an obstacle.
  [[nodiscard]] BERTH_HD T total() const { return total_; }

 private:
  // Farther ahead, where people will be is a guess, and is left to the costs.
  static constexpr float kTrustedSeconds = 2.001F;
  static constexpr float kContactRate = 0.01F;    // a second in contact
  static constexpr float kIntrusionRate = 100.F;  // a second one metre into someone's distance

  const Problem& problem_;
  T total_ = 0.0F;
  MaskOf<T> touching_{};
};

}  // namespace berth::control
