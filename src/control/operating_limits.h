// How fast and how near the vehicle may fly, given what it has shown in this flight.
#pragma once

#include "airframe.h"

namespace berth::control {

/// Sets the limits, the braking and the clearance of a situation that has its wind, response and
/// disturbance. `shown` is the greatest net acceleration that the vehicle has delivered.
void set_operating_limits(const Options& options, const Airframe& airframe, double shown,
                          Situation& situation) noexcept;

}  // namespace berth::control
