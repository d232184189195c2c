#include <algorithm>

#include "berth/planner/options.h"
#include "berth/planner/problem.h"
#include "travel.h"

namespace berth::planner {
namespace {

constexpr Range kLengthRange{0, 1e9};
constexpr Range kLimitRange{0.01, 100};
constexpr Range kThresholdRange{0, 1e6};
constexpr Range kFiniteRange{-1e15, 1e15};

/// Keeps the first fault that it is shown.
class Inspector {
 public:
  void require(bool holds, std::string_view field, double value, std::string_view rule) {
    if (holds || !fault_.empty()) return;
    fault_ = std::string(field) + " = " + text_of(value) + ": " + std::string(rule);
  }

  void adopt(const std::string& fault) {
    if (fault_.empty()) fault_ = fault;
  }

  void check(std::string_view field, double value, const Range& range) {
    if (!range.holds(value)) require(false, field, value, range.rule());
  }

  template <int N>
  void check(std::string_view field, const Vec<double, N>& vector, const Range& range) {
    for (const double value : vector.values) check(field, value, range);
  }

  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  std::string fault_;
};

void inspect_goal_speed(const Vehicle& vehicle, const Vec3& velocity, Inspector& inspector) {
  if (is_too_fast(vehicle, {velocity[0], velocity[1], 0})) {
    inspector.require(false, "goal.velocity", vehicle.horizontal_size(velocity),
                      "its horizontal speed must be at most " + text_of(vehicle.max_speed));
  }
  inspector.check("goal.velocity", velocity[2], {-vehicle.descent_limit(), vehicle.climb_limit()});
}

void inspect_people(const Problem& problem, Inspector& inspector) {
  for (const Person& person : problem.people) {
    inspector.check("people.position", person.position, kPositionRange);
    inspector.check("people.velocity", person.velocity, kVelocityRange);
    inspector.check("people.head_height", person.head_height, kPositionRange);
    inspector.check("people.heading", person.heading.value_or(0), kFiniteRange);
    inspector.check("people.threshold", person.threshold.value_or(0), kThresholdRange);
    inspector.check("people.distance", person.distance.value_or(0), kLengthRange);
  }
  for (const Track& track : problem.tracks) {
    inspector.require(!track.waypoints.empty(), "tracks.waypoints", 0, "must be at least one");
    inspector.check("tracks.head_height", track.head_height, kPositionRange);
    inspector.check("tracks.threshold", track.threshold.value_or(0), kThresholdRange);
    inspector.check("tracks.distance", track.distance.value_or(0), kLengthRange);
    double last = -kInfinity;
    for (const Waypoint& waypoint : track.waypoints) {
      inspector.check("tracks.time", waypoint.time, kFiniteRange);
      inspector.require(waypoint.time > last, "tracks.time", waypoint.time, "must increase");
      inspector.check("tracks.position", waypoint.position, kFiniteRange);
      inspector.check("tracks.heading", waypoint.heading, kFiniteRange);
      last = waypoint.time;
    }
  }
  inspector.check("threshold", problem.threshold, kThresholdRange);
  inspector.check("safety_distance", problem.safety_distance, kLengthRange);
  inspector.check("overhead", problem.overhead, kLengthRange);
  if (problem.model == nullptr) return;
  inspector.require(problem.model->range > 0, "model.range", problem.model->range,
                    "must be positive");
  inspector.adopt(find_fault(problem.model->coverage));
  for (const double weight : problem.model->weights) {
    inspector.check("model.weights", weight, arousal::kWeightRange);
  }
}

void inspect_obstacles(const Problem& problem, Inspector& inspector) {
  for (const Disc& disc : problem.discs) {
    inspector.check("discs.center", disc.center, kPositionRange);
    inspector.check("discs.radius", disc.radius, kLengthRange);
  }
  for (const Polygon& polygon : problem.polygons) {
    inspector.check("polygons.vertices", polygon.min(), kPositionRange);
    inspector.check("polygons.vertices", polygon.max(), kPositionRange);
  }
  for (int axis = 0; axis < 3; ++axis) {
    inspector.require(problem.bounds.min[axis] <= problem.bounds.max[axis], "bounds.min",
                      problem.bounds.min[axis], "must be at most bounds.max");
  }
}

}  // namespace

std::vector<Setting> settings_of(Options& options) {
  return {
      {"degree", &options.degree, {3, kMaxDegree}},
      {"arousal_weight", &options.arousal_weight, {0, 1e6}},
      {"margin", &options.margin, {0, 100}},
      {"min_duration", &options.min_duration, {0, 1e6}},
      {"max_duration", &options.max_duration, {0.01, 1e6}},
      {"effort", &options.effort, {1, 100}},
  };
}

std::string find_fault(const Options& options) {
  Inspector inspector;
  Options copy = options;
  for (const Setting& setting : settings_of(copy)) {
    if (const auto value = setting.get()) inspector.check(setting.name, *value, setting.range);
  }
  inspector.require(options.min_duration <= options.max_duration, "min_duration",
                    options.min_duration, "must be at most max_duration");
  return inspector.fault();
}

std::string find_fault(const Problem& problem) {
  Inspector inspector;
  inspector.require(problem.axes == 2 || problem.axes == 3, "axes", problem.axes, "must be 2 or 3");
  const Vehicle& vehicle = problem.vehicle;
  inspector.check("vehicle.radius", vehicle.radius, kLengthRange);
  inspector.check("vehicle.max_speed", vehicle.max_speed, kLimitRange);
  inspector.check("vehicle.max_acceleration", vehicle.max_acceleration, kLimitRange);
  inspector.check("vehicle.max_climb", vehicle.climb_limit(), kLimitRange);
  inspector.check("vehicle.max_descent", vehicle.descent_limit(), kLimitRange);
  inspector.check("start.position", problem.start.position, kPositionRange);
  inspector.check("start.velocity", problem.start.velocity, kVelocityRange);
  inspector.check("goal.position", problem.goal.position, kPositionRange);
  inspector.check("goal.velocity", problem.goal.velocity, kVelocityRange);
  inspect_goal_speed(vehicle, problem.goal.velocity, inspector);
  inspect_people(problem, inspector);
  inspect_obstacles(problem, inspector);
  return inspector.fault();
}

}  // namespace berth::planner
