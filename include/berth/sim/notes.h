// What a flight's record says, in sentences.
#pragma once

#include <string>
#include <vector>

#include "berth/sim/flight.h"

namespace berth::sim {

/// `value` as notes show it.
std::string in_hundredths(double value);

/// What went wrong, gravest first; then the scenario's own notes, and how the controller fared.
std::vector<std::string> notes_on(const Scenario& scenario, const Flight& flight);

}  // namespace berth::sim
