#include "logbook.h"

#include <cmath>

#include "failsafes.h"

namespace berth::flight {

void Logbook::add_moment(double time, const VehicleState& state, std::span<const Person> people) {
  const control::Options& options = record_.scenario.controller;
  const sim::Moment& moment = record_.flight.moments.emplace_back(sim::Moment{time, state});
  for (const Person& person : people) record_.flight.meet(options, person);
  has_intruded_ |= moment.nearest < options.safety.distance;
}

// Someone who leaves the view and returns gets a new track.
void Logbook::add_sightings(std::span<const Sighting> sightings) {
  std::vector<Track>& tracks = record_.scenario.people;
  std::map<std::string, std::size_t> still_open;
  for (const auto& [id, person] : sightings) {
    const auto open = open_tracks_.extract(id);
    const std::size_t index = open.empty() ? tracks.size() : open.mapped();
    if (open.empty()) tracks.push_back({id, {}, person.head_height});
    const Vec2 forward = person.forward();
    tracks[index].waypoints.push_back(
        {record_.flight.moments.back().time, person.position, std::atan2(forward[1], forward[0])});
    still_open[id] = index;
  }
  open_tracks_ = std::move(still_open);
}

std::optional<sim::Outcome> Logbook::ending() const {
  const sim::Scenario& scenario = record_.scenario;
  if (const auto end = record_.flight.ending(scenario, has_intruded_)) return end;
  if (record_.flight.moments.back().time >= scenario.simulation.duration)
    return sim::Outcome::timed_out;
  return std::nullopt;
}

void Logbook::add_closing_notes(const Telemetry& telemetry, const PeopleFeed& feed,
                                sim::Outcome outcome) {
  constexpr double kBriefTimeout = 1;  // s
  if (const double timeout = telemetry.setpoint_timeout.value_or(0); timeout > kBriefTimeout) {
    add_note("Had the link or this computer failed, the vehicle would have kept its velocity for " +
             in_hundredths(timeout) + " s. Lower " + std::string(telemetry.dialect().timeout_name) +
             " to shorten that.");
  }
  if (outcome == sim::Outcome::aborted && !telemetry.warning.empty()) {
    add_note("The autopilot's last warning was: " + telemetry.warning);
  }
  if (feed.rejected() > 0) {
    add_note(std::to_string(feed.rejected()) +
             " of the people feed's messages were left out. In the last of them, " + feed.fault() +
             ".");
  }
}

Record Logbook::close(sim::Outcome outcome) {
  record_.flight.outcome = outcome;
  const VehicleState& first = record_.flight.moments.front().state;
  if (kPositionRange.holds(first.position)) record_.scenario.start = first;
  return std::move(record_);
}

}  // namespace berth::flight
