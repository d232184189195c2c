// Whether a plan is safe and, if none is, which does least harm. The costs cannot say: they charge
// by the step, so they would rather go through a thin wall fast than meet it slowly.
#pragma once

#include <algorithm>
#include <span>

#include "berth/control/kernel/model.h"

namespace berth::control {

/// 0 if the plan touches nothing; otherwise in m/s of impact on an obstacle. `gaps` begin with the
/// start, and `speed_at(step)` is the speed at the end of a step.
template <class SpeedAt>
float harm_of(std::span<const Gaps> gaps, float step_seconds, const SpeedAt& speed_at) {
  constexpr float kContactRate = 0.01F;    // a second in contact
  constexpr float kIntrusionRate = 100.F;  // a second one metre into someone's distance
  // Farther ahead, where people will be is a guess, and is left to the costs.
  constexpr float kTrustedSeconds = 2;

  float harm = 0;
  for (int step = 0; step + 1 < std::ssize(gaps); ++step) {
    const Gaps& after = gaps[step + 1];
    if (after.obstacle < 0) {
      harm += kContactRate * step_seconds + (gaps[step].obstacle < 0 ? 0 : speed_at(step));
    }
    if (after.person < 0 && static_cast<float>(step) * step_seconds < kTrustedSeconds) {
      harm -= kIntrusionRate * step_seconds * after.person;
    }
  }
  return harm;
}

}  // namespace berth::control
