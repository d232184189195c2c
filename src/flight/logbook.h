// The record of a real flight, in the simulator's form.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "berth/flight/fly.h"
#include "people_feed.h"
#include "telemetry.h"

namespace berth::flight {

class Logbook {
 public:
  explicit Logbook(const sim::Scenario& scenario) : scenario_(scenario), record_{scenario, {}} {}

  [[nodiscard]] bool is_empty() const { return record_.flight.moments.empty(); }

  /// `sightings` are the people besides the scenario's. Unless `is_judged`, the moment has no
  /// bearing on the outcome.
  void add_moment(double time, const VehicleState& state, std::span<const Sighting> sightings,
                  bool is_judged);
  // These three are about the last moment.
  void add_update(const sim::Update& update) { record_.flight.moments.back().update = update; }
  void add_snapshot(std::span<const control::PlanPoint> plan, Route route) {
    record_.flight.take_snapshot(plan, route);
  }
  [[nodiscard]] std::optional<sim::Outcome> ending() const {
    return record_.flight.find_ending(scenario_);
  }

  void add_note(const std::string& note) { record_.scenario.notes.push_back(note); }
  /// What the operator should know of the link and the feed, once the flight is over.
  void add_closing_notes(const Telemetry& telemetry, const PeopleFeed& feed, sim::Outcome ending);
  /// There must be a moment.
  Record close(sim::Outcome ending);

 private:
  void check_last_arc(std::span<const Sighting> sightings);
  void add_tracks(std::span<const Sighting> sightings);

  const sim::Scenario& scenario_;  // without the people sighted
  Record record_;
  std::map<std::string, std::size_t> open_tracks_;  // by id, in the scenario's people
};

}  // namespace berth::flight
