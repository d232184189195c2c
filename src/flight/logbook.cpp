#include "logbook.h"

#include <cmath>

#include "berth/sim/notes.h"

namespace berth::flight {

void Logbook::add_moment(double time, const VehicleState& state,
                         std::span<const Sighting> sightings, bool is_judged) {
  const control::Options& options = scenario_.controller;
  sim::Flight& flight = record_.flight;
  flight.moments.push_back({time, state});
  const auto meet = [&](const std::string& id, const Person& person) {
    flight.check_arousal(id, flight.meet(options, person),
                         person.threshold.value_or(scenario_.threshold), is_judged);
  };
  for (const Track& track : scenario_.people) {
    if (const std::optional<Person> person = track.at(time)) meet(track.id, *person);
  }
  for (const auto& [id, person] : sightings) meet(id, person);
  add_tracks(sightings);
  if (is_judged) check_last_arc(sightings);
}

void Logbook::check_last_arc(std::span<const Sighting> sightings) {
  const control::Options& options = scenario_.controller;
  const sim::Arc arc = record_.flight.last_arc();
  sim::Incidents& incidents = record_.flight.incidents;
  incidents.check_contacts(scenario_, arc);
  for (const Track& track : scenario_.people) incidents.check_distance(options, track, arc);
  // Each is traced back by their velocity: an id may pass from one person to another.
  for (auto [id, person] : sightings) {
    person.position = person.position - arc.seconds() * person.velocity;
    incidents.check_distance(options, id, person, arc);
  }
}

// Someone who leaves the view and returns gets a new track.
void Logbook::add_tracks(std::span<const Sighting> sightings) {
  std::vector<Track>& tracks = record_.scenario.people;
  std::map<std::string, std::size_t> still_open;
  for (const auto& [id, person] : sightings) {
    const auto open = open_tracks_.extract(id);
    const std::size_t index = open.empty() ? tracks.size() : open.mapped();
    if (open.empty())
      tracks.push_back({id, {}, person.head_height, person.threshold, person.distance});
    const Vec2 forward = person.forward();
    tracks[index].waypoints.push_back(
        {record_.flight.moments.back().time, person.position, std::atan2(forward[1], forward[0])});
    still_open[id] = index;
  }
  open_tracks_ = std::move(still_open);
}

void Logbook::add_closing_notes(const Telemetry& telemetry, const PeopleFeed& feed,
                                sim::Outcome ending) {
  constexpr double kBriefTimeout = 1;  // s
  if (const double timeout = telemetry.setpoint_timeout.value_or(0); timeout > kBriefTimeout) {
    add_note("Had the link or this computer failed, the vehicle would have kept its velocity for " +
             sim::in_hundredths(timeout) + " s. Lower " +
             std::string(telemetry.dialect().timeout_name) + " to shorten that.");
  }
  if (ending == sim::Outcome::aborted && !telemetry.warning.empty()) {
    add_note("The autopilot's last warning was: " + telemetry.warning);
  }
  if (feed.rejected() > 0) {
    add_note(std::to_string(feed.rejected()) +
             " of the people feed's messages were left out. In the last of them, " + feed.fault() +
             ".");
  }
}

Record Logbook::close(sim::Outcome ending) {
  record_.flight.ending = ending;
  const VehicleState& first = record_.flight.moments.front().state;
  if (kPositionRange.holds(first.position)) record_.scenario.start = first;
  return std::move(record_);
}

}  // namespace berth::flight
