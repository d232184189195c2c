#pragma once

#include "berth/control/options.h"

namespace berth::control {

/// Where a plan starts from, once the input has been checked and the delay played through.
///
/// Plans hold net accelerations, the wind's included; so a wind only shifts their limits.
struct Situation {
  VehicleState state{};
  Vec3 goal{};
  double threshold = 1;
  Vec3 wind{};
  Vec3 missing_drag{};             // m/s²; the model expects it, and the vehicle does not feel it
  double speed_limit = kInfinity;  // m/s, from which it can stop in this wind
  Vec3 last_acceleration{};
  dynamics::FullState full_state{};  // of which only the states after the velocity are read
  double stalled_at = kInfinity;     // see StallWatch
  bool has_searched_enough = false;  // likewise
};

inline double period_of(const Options& options) {
  return options.period > 0 ? options.period : options.step;
}

}  // namespace berth::control
