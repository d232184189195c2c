#pragma once

#include <string>
#include <vector>

#include "berth/sim/flight.h"

namespace berth::sim {

/// Adds what the controller's statuses and diagnostics say of a flight.
void note_controller(const control::Options& options, const Flight& flight,
                     std::vector<std::string>& notes);

}  // namespace berth::sim
