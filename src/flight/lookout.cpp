#include "lookout.h"

#include <algorithm>

#include "berth/sim/incidents.h"

namespace berth::flight {

void Lookout::start_here(double now) {
  shift_ = scenario_.start.position - telemetry_.state_at(now).position;
  shift_[2] = 0;
}

VehicleState Lookout::state_at(double now) const {
  const VehicleState state = telemetry_.state_at(now);
  return {state.position + shift_, state.velocity};
}

void Lookout::look(double now, double time) {
  people_.clear();
  for (const Track& track : scenario_.people) {
    if (const std::optional<Person> person = track.at(time)) people_.push_back(*person);
  }
  sightings_ = feed_.at(now);
  for (Sighting& sighting : sightings_) {
    sighting.person.position = sighting.person.position + horizontal(shift_);
    people_.push_back(sighting.person);
  }
}

bool Lookout::is_anyone_near(const Vec3& position) const {
  const Range climb{position[2], scenario_.start.position[2]};
  return std::any_of(people_.begin(), people_.end(), [&](const Person& person) {
    return sim::intrudes(scenario_.controller, person, horizontal(position), climb);
  });
}

}  // namespace berth::flight
