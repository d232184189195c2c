// Where the vehicle and the people are, in the scenario's frame.
#pragma once

#include <span>
#include <vector>

#include "berth/sim/scenario.h"
#include "people_feed.h"
#include "telemetry.h"

namespace berth::flight {

class Lookout {
 public:
  Lookout(const sim::Scenario& scenario, const Telemetry& telemetry, const PeopleFeed& feed)
      : scenario_(scenario), telemetry_(telemetry), feed_(feed) {}

  /// Moves the scenario horizontally, so that it starts where the vehicle is.
  void start_here(double now);
  [[nodiscard]] VehicleState state_at(double now) const;

  /// `time` is the scenario's. The rest are about the last look.
  void look(double now, double time);
  /// The scenario's, then those sighted.
  [[nodiscard]] std::span<const Person> people() const { return people_; }
  [[nodiscard]] std::span<const Sighting> sightings() const { return sightings_; }
  /// Whether a climb from `position` to the start's height would enter a safety distance.
  [[nodiscard]] bool is_anyone_near(const Vec3& position) const;

 private:
  const sim::Scenario& scenario_;
  const Telemetry& telemetry_;
  const PeopleFeed& feed_;
  Vec3 shift_{};  // from the autopilot's frame to the scenario's
  std::vector<Sighting> sightings_;
  std::vector<Person> people_;
};

}  // namespace berth::flight
