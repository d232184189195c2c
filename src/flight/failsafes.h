// The reasons to stop a vehicle in flight.
#pragma once

#include <string>

#include "berth/control/status.h"
#include "berth/flight/options.h"
#include "people_feed.h"
#include "telemetry.h"

namespace berth::flight {

// Each gives its reason as a clause, or is empty if all is well.

/// Setpoints are no longer wanted, so not even a stop is sent.
std::string find_takeover(const Telemetry& telemetry);

/// What is missing or too old, as a noun.
std::string find_stale_input(const Options& options, const Telemetry& telemetry,
                             const PeopleFeed& people, double now);

std::string find_estimator_fault(const Options& options, const Events& events);

std::string find_lateness(const Options& options, double seconds_late);

std::string find_update_fault(control::Status status, const Vec3& setpoint);

}  // namespace berth::flight
