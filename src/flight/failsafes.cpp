#include "failsafes.h"

#include "berth/sim/notes.h"

namespace berth::flight {

std::string find_takeover(const Telemetry& telemetry) {
  if (telemetry.events.mode_changed) return "the pilot or the autopilot changed the flight mode";
  if (telemetry.events.disarmed) return "the vehicle was disarmed";
  return {};
}

std::string find_stale_input(const Options& options, const Telemetry& telemetry,
                             const PeopleFeed& people, double now) {
  if (now - telemetry.heartbeat_time > Telemetry::kHeartbeatTimeout) {
    return "the autopilot's heartbeat";
  }
  if (telemetry.fix_freshness.age(now) > options.state_timeout) return "the vehicle's state";
  if (!options.people.empty() && people.age(now) > options.people_timeout) return "the people feed";
  return {};
}

std::string find_estimator_fault(const Options& options, const Events& events) {
  if (events.largest_jump > options.jump) {
    return "the position jumped by " + sim::in_hundredths(events.largest_jump) + " m";
  }
  return events.estimator_reset ? "the autopilot's estimator was reset" : "";
}

std::string find_lateness(const Options& options, double seconds_late) {
  if (seconds_late <= options.deadline) return {};
  return "a setpoint missed its deadline, being " + sim::in_hundredths(seconds_late) + " s late";
}

std::string find_update_fault(control::Status status, const Vec3& setpoint) {
  if (status.deadline_missed) return "the controller missed its deadline";
  if (status.bad_input) return "the controller could not use its input";
  return kVelocityRange.holds(setpoint) ? "" : "the controller's output was not finite";
}

}  // namespace berth::flight
