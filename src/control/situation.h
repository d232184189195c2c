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
  Vec3 last_acceleration{};
  double stalled_at = kInfinity;  // see StallWatch
};

inline double period_of(const Options& options) {
  return options.period > 0 ? options.period : options.step;
}

template <int Axes, class Scalar>
dynamics::DoubleIntegrator<Axes, Scalar> model_in_wind(const Options& options, double seconds,
                                                       const Vec3& wind) {
  const double limit = options.vehicle.max_acceleration;
  const Vec3 limits{limit, limit, limit};
  return {seconds, options.prediction.integration, usable_speed(options), wind - limits,
          wind + limits};
}

}  // namespace berth::control
