// The oracle's parts: how the vehicle moves, what that motion costs, and what the hazards cost.
#pragma once

#include <complex>

#include "oracle.h"

namespace berth::testing::oracle {

// The product's tuning where it has no name to share. Retuning it means changing these alone.
inline constexpr double kCatchUpShare = 0.8;  // route_writer.cpp
inline constexpr double kRouteHalfLife = 1;   // s; likewise
inline constexpr int kTightStride = 3;        // steps; obstacle_writer.cpp
inline constexpr double kGlideSlope = 0.5;    // motion_costs.h
inline constexpr double kLeastThrust = 0.1;   // of the limit; problem_writer.cpp, as are the rest
inline constexpr double kOrdinaryStop = 1.5;  // s
inline constexpr double kLeastDiscount = 0.05;
inline constexpr double kLeastFade = 1.5;    // m
inline constexpr double kFadeWidths = 2;     // of the margin round people
inline constexpr double kSlopeEasing = 1.5;  // the power of the widening that flattens the slope
inline constexpr double kPassingWallRoom = 0.5;  // of `kWallRoom`, added to the clearance

using Point = std::complex<double>;

template <int N>
Point point(const Vec<double, N>& v) {
  return {v[0], v[1]};
}

/// Those in force, with no more horizontal thrust than a plan may ask for.
inline dynamics::Limits<double> limits_in(const Scene& scene) {
  auto limits = control::limits_of(scene.options, scene.situation);
  limits.acceleration.horizontal =
      std::min({limits.acceleration.horizontal, scene.situation.acceleration_limit,
                scene.situation.tried_acceleration});
  return limits;
}

inline Vec3 target_of(const Scene& scene) {
  return scene.situation.intent.hold.value_or(scene.situation.goal);
}

struct Step {
  Vec3 acceleration;
  VehicleState after;
};
using Path = std::vector<Step>;

/// What the vehicle makes of the accelerations `wanted`, one a step.
Path fly(const Scene& scene, std::span<const Vec3> wanted, double response_time);
/// The same for a point mass with no limits.
Path fly_freely(const Scene& scene, std::span<const Vec3> accelerations);

/// Where on the route each step should end; empty if there is none to follow.
std::vector<Vec3> aims_of(const Scene& scene);

double motion_cost(const Scene& scene, const Path& path);
/// With every limit moved `graze` inwards.
double hazard_cost(const Scene& scene, const Path& path, double graze);

}  // namespace berth::testing::oracle
