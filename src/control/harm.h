// Whether a plan is safe and, if none is, which does least harm. The costs cannot say: they charge
// by the step, so they would rather go through a thin wall fast than meet it slowly.
#pragma once

#include <algorithm>
#include <span>

#include "berth/control/kernel/model.h"

namespace berth::control {

/// The gravest first. No amount of one is worth any of the one before.
struct Harm {
  float contact = 0;          // m/s of impact on an obstacle, the ground or the geofence
  float intrusion = 0;        // metres inside a safety distance × seconds, soon
  float later_intrusion = 0;  // the same, when where people will be is only a guess
  float overflight = 0;       // the same, soon and above one
  float alarm = 0;            // thresholds past "just over" × seconds; less is left to the costs

  auto operator<=>(const Harm&) const = default;
  [[nodiscard]] bool is_unsafe() const { return contact > 0 || intrusion > 0; }
};

/// `gaps` begin with the start, and `speed_at(step)` is the speed at the end of a step.
template <class SpeedAt>
Harm harm_of(std::span<const Gaps> gaps, float step_seconds, const SpeedAt& speed_at) {
  constexpr float kContactRate = 0.01F;  // a second in contact
  constexpr float kJustOver = 1.08F;
  constexpr float kTrustedSeconds = 2;

  Harm harm;
  for (int step = 0; step + 1 < std::ssize(gaps); ++step) {
    const Gaps& after = gaps[step + 1];
    if (after.obstacle < 0) {
      harm.contact += kContactRate * step_seconds + (gaps[step].obstacle < 0 ? 0 : speed_at(step));
    }
    const bool is_soon = static_cast<float>(step) * step_seconds < kTrustedSeconds;
    if (after.person < 0)
      (is_soon ? harm.intrusion : harm.later_intrusion) -= step_seconds * after.person;
    if (after.overflight < 0 && is_soon) harm.overflight -= step_seconds * after.overflight;
    harm.alarm += step_seconds * std::max(after.arousal - kJustOver, 0.0F);
  }
  return harm;
}

}  // namespace berth::control
