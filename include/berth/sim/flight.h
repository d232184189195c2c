// Flying a scenario in closed loop.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "berth/sim/incidents.h"
#include "berth/sim/scenario.h"

namespace berth::sim {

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
  bool is_alarmed = false;         // someone is over their threshold
};

/// What the pilot had in mind at one moment. Each path is thinned for the report, and keeps its
/// end.
struct Snapshot {
  std::size_t moment = 0;
  std::vector<Vec3> plan{};
  std::vector<Vec3> route{};
  std::vector<std::vector<Vec3>> rollouts{};

  void add_rollout(std::span<const Vec3> path);
};

struct Flight {
  Outcome ending = Outcome::timed_out;  // what ended it: the goal, the time, a contact or a stop
  Incidents incidents{};
  std::vector<Moment> moments;  // one a period
  std::vector<Snapshot> snapshots;
  std::size_t snapshot_stride = 1;  // moments; it doubles whenever there are too many
  planner::Failure route_failure = planner::Failure::none;  // the planner's, at the end
  MindRecord minds{};
  std::optional<arousal::Excursion> beyond_data{};  // over the moments outside the model's data

  [[nodiscard]] Outcome outcome() const { return std::max(ending, incidents.worst()); }
  [[nodiscard]] bool reached_goal() const { return ending == Outcome::arrived; }

  /// From the moment before the last, if there is one, to the last.
  [[nodiscard]] Arc last_arc() const;
  /// Adds what `person` makes of the last moment to the record, and returns their arousal.
  double meet(const control::Options& options, const Person& person);
  /// Holds someone's arousal at the last moment against their threshold. Unless `is_judged`, it
  /// has no bearing on the outcome.
  void check_arousal(const std::string& id, double arousal, double threshold, bool is_judged);
  /// Takes one of the last moment, if that is due one; otherwise null.
  Snapshot* take_snapshot(std::span<const control::PlanPoint> plan, Route route);
  /// How the last moment ends the flight, unless it goes on.
  [[nodiscard]] std::optional<Outcome> find_ending(const Scenario& scenario) const;
};

/// `pilot` is fresh, and made from the scenario's options. Each snapshot has `rollouts`
/// samples; with 0 none is taken.
Flight fly(const Scenario& scenario, pilot::Pilot& pilot, int rollouts = 0);

}  // namespace berth::sim
