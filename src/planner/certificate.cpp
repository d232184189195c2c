#include "berth/planner/certificate.h"

#include "prover.h"

namespace berth::planner {
namespace {

constexpr double kTightness = 1e-3;
constexpr double kJoinTolerance = 1e-6;  // m and m/s

bool is_well_formed(const Curve& curve) {
  const std::vector<Vec3>& points = curve.control_points;
  return Range{1e-9, 1e12}.holds(curve.duration) && points.size() >= 2 &&
         points.size() <= kMaxDegree + 1 &&
         std::all_of(points.begin(), points.end(), [](const Vec3& point) {
           return Range{-1e12, 1e12}.holds(point);
         });
}

bool agree(const VehicleState& a, const VehicleState& b, int axes, double velocity_rounding) {
  for (int axis = 0; axis < axes; ++axis) {
    if (magnitude(a.position[axis] - b.position[axis]) > kJoinTolerance ||
        magnitude(a.velocity[axis] - b.velocity[axis]) > kJoinTolerance + velocity_rounding) {
      return false;
    }
  }
  return true;
}

}  // namespace

Certificate certify(const Problem& problem, const Trajectory& trajectory) {
  const std::vector<Curve>& segments = trajectory.segments;
  if (!find_fault(problem).empty() || segments.empty() ||
      !std::all_of(segments.begin(), segments.end(), is_well_formed)) {
    return {Violation::malformed};
  }
  Prover prover(problem, kTightness);
  VehicleState state = problem.start;
  if (problem.axes == 2) state.velocity[2] = 0;
  Vehicle limits = limits_from(problem.vehicle, state.velocity);
  double time = 0;
  double rounding = 0;
  for (const Curve& curve : segments) {
    const Flight flight{bezier_of(curve), curve.duration};
    rounding = maximum(rounding, 4 * flight.path.degree * rounding_of(flight) / flight.duration);
    const VehicleState first{flight.path.points[0],
                             flight.path.derivative(curve.duration).points[0]};
    const Violation violation =
        agree(state, first, 3, rounding) ? prover.check(flight, time, limits) : Violation::ends;
    if (violation != Violation::none) return prover.certificate(violation);
    state = flight.end();
    limits = problem.vehicle;
    time += curve.duration;
  }
  return prover.certificate(agree(state, problem.goal, problem.axes, rounding) ? Violation::none
                                                                               : Violation::ends);
}

}  // namespace berth::planner
