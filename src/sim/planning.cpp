#include "berth/sim/planning.h"

#include <algorithm>
#include <chrono>

#include "berth/io/input_snapshot.h"
#include "berth/io/yaml.h"

namespace berth::sim {
namespace {

constexpr double kMostPeriods = 999'000;  // just within what a scenario may have

bool walks_straight_throughout(const Track& track, double duration) {
  const std::vector<Waypoint>& waypoints = track.waypoints;
  const auto stays_put = [&](const Waypoint& waypoint) {
    return waypoint.position == waypoints.front().position;
  };
  return waypoints.front().time <= 0 && waypoints.back().time >= duration &&
         (waypoints.size() == 2 || std::all_of(waypoints.begin(), waypoints.end(), stays_put));
}

bool leaves_the_data(const Scenario& scenario, const planner::Trajectory& trajectory) {
  constexpr int kSamples = 200;
  for (int i = 0; i <= kSamples; ++i) {
    const double time = trajectory.duration() * i / kSamples;
    const VehicleState state = trajectory.state_at(time);
    for (const Track& track : scenario.people) {
      const std::optional<Person> person = track.at(time);
      if (person && scenario.controller.safety.model.is_outside_data(*person, state)) return true;
    }
  }
  return false;
}

/// A plan may count all arousal, with a threshold of 0. The controller divides by its threshold.
Scenario read_for_planning(const std::filesystem::path& file, std::vector<std::string> overrides) {
  const io::Yaml settings = io::Yaml::load(file, overrides);
  const io::Yaml threshold = settings["safety.threshold"];
  const bool is_zero =
      threshold.exists() && threshold.number({0, control::kThresholdRange.high}) == 0;
  if (is_zero) overrides.emplace_back("safety.threshold=1");
  Scenario scenario = read_scenario(file, overrides);
  if (is_zero && !scenario.has_own_thresholds()) scenario.threshold = 0;
  return scenario;
}

void search(PlanResult& result) {
  const Scenario& scenario = result.scenario;
  std::vector<Person> people;
  std::vector<Track> tracks;
  for (const Track& track : scenario.people) {
    if (walks_straight_throughout(track, scenario.simulation.duration)) {
      people.push_back(*track.at(0));
    } else {
      tracks.push_back(track);
    }
  }
  const control::Options& options = scenario.controller;
  const planner::Problem problem{.axes = options.axes,
                                 .vehicle = options.vehicle,
                                 .start = scenario.start,
                                 .goal = {scenario.goal.position, scenario.goal.velocity},
                                 .people = people,
                                 .tracks = tracks,
                                 .discs = scenario.discs,
                                 .polygons = scenario.polygons,
                                 .bounds = scenario.bounds,
                                 .model = &options.safety.model,
                                 .threshold = scenario.threshold,
                                 .safety_distance = options.safety.distance,
                                 .overhead = options.safety.overhead};

  const auto begin = std::chrono::steady_clock::now();
  result.plan = planner::plan(problem, scenario.pilot.planner);
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - begin;
  result.solve_ms += spent.count();
}

}  // namespace

PlanResult plan_flight(const std::filesystem::path& file, std::vector<std::string> overrides) {
  io::InputSnapshot snapshot;
  const io::InputSnapshot::Use use(snapshot);
  PlanResult result{.scenario = read_for_planning(file, overrides)};
  Scenario& scenario = result.scenario;
  search(result);

  // A scenario holds people only for simulation.duration, and a certificate must cover them all.
  const auto outlasts_scenario = [&] {
    return result.plan.ok() && result.plan.trajectory.duration() > scenario.simulation.duration;
  };
  const double longest = kMostPeriods * std::min(scenario.controller.period, 1.0);
  while (outlasts_scenario() && scenario.simulation.duration < longest) {
    const double duration = std::min(2 * result.plan.trajectory.duration(), longest);
    overrides.push_back("simulation.duration=" + text_of(duration));
    const std::size_t known = scenario.people.size();
    scenario = read_for_planning(file, overrides);
    if (scenario.people.size() > known) search(result);
    if (duration == longest) break;
  }

  if (outlasts_scenario()) {
    result.notes.emplace_back(
        "The flight lasts longer than a scenario can. Recorded people who appear after "
        "that are left out, and listed people are kept clear of but not shown.");
  }
  if (result.plan.ok() && leaves_the_data(scenario, result.plan.trajectory)) {
    result.notes.emplace_back(
        "Part of the flight is outside the data that the arousal model was fitted to.");
  }
  return result;
}

}  // namespace berth::sim
