// The deliberate second copy of the rollouts and costs: plain float64 loops in world coordinates,
// with no culling. It takes from the library only the noise, the limits in force and named tuning.
#pragma once

#include <vector>

#include "scene.h"

namespace berth::testing {

double oracle_arousal(const arousal::Model& model, const Person& person, const VehicleState& drone);

/// From the move to the polygon; negative if it ends inside.
double oracle_polygon_gap(const Vec2& from, const Vec2& to, std::span<const Vec2> vertices);

struct OracleSample {
  // Every limit moved 0.1 mm (or 0.01% of the threshold) out, and then in. The two are far apart
  // only for a sample that grazes one, whose indicator `float` may flip.
  double low_cost = 0;
  double high_cost = 0;
  bool meets_hazard = false;
  std::vector<double> noise;  // [step][axis]
};

/// The samples of update 0.
std::vector<OracleSample> oracle_samples(const Scene& scene);

/// The cost of a point mass's `accelerations`, one a step, flown as they are.
OracleSample oracle_plan(const Scene& scene, std::span<const Vec3> accelerations);

}  // namespace berth::testing
