// Flying a scenario in closed loop.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "berth/sim/scenario.h"

namespace berth::sim {

enum class Outcome {
  arrived,
  intruded,  // arrived, but came within the safety distance of someone
  timed_out,
  collided,
  left_bounds,
  aborted,  // a real flight was stopped; the notes say why
};

struct Update {
  Vec3 command{};
  control::Status status{};
  control::Diagnostics diagnostics{};
  double milliseconds = 0;  // state in to command out
};

/// The truth at one time, and what the controller did about it.
struct Moment {
  double time = 0;
  VehicleState state{};
  double arousal = 0;              // the highest of anyone's
  double nearest = kInfinity;      // m, horizontal, from the hull to a person's centre
  std::optional<Update> update{};  // the last moment has none
};

/// m, horizontal, from the hull to the person's centre.
double distance_to(const Person& person, const Vec3& position, const Vehicle& vehicle);

/// What the pilot had in mind at one moment. Each path is thinned for the report, and keeps its
/// end.
struct Snapshot {
  std::size_t moment = 0;
  std::vector<Vec3> plan{};
  std::vector<Vec3> route{};
  std::vector<std::vector<Vec3>> rollouts{};

  void add_rollout(std::span<const Vec3> path);
};

struct Meeting {
  double distance = 0;  // as `distance_to`
  double arousal = 0;
};

struct Flight {
  Outcome outcome = Outcome::timed_out;
  std::vector<Moment> moments;  // one a period
  std::vector<Snapshot> snapshots;
  std::size_t snapshot_stride = 1;  // moments; it doubles whenever there are too many
  planner::Failure route_failure = planner::Failure::none;  // the planner's, at the end
  MindRecord minds{};
  std::optional<arousal::Excursion> beyond_data{};  // over the moments outside the model's data

  /// Adds what `person` makes of the last moment to the record.
  Meeting meet(const control::Options& options, const Person& person);
  /// Takes one of the last moment, if that is due one; otherwise null.
  Snapshot* take_snapshot(std::span<const control::PlanPoint> plan, Route route);
  /// How the last moment ends the flight, unless it goes on. It does not look at the time.
  [[nodiscard]] std::optional<Outcome> ending(const Scenario& scenario, bool has_intruded) const;
};

/// `pilot` is fresh, and made from the scenario's options. Each snapshot has `rollouts`
/// samples; with 0 none is taken.
Flight fly(const Scenario& scenario, pilot::Pilot& pilot, int rollouts = 0);

}  // namespace berth::sim
