// Commands that were logged in the vehicle's own frame: tilts, and any that come with a yaw.
#pragma once

#include <string>

#include "windows.h"

namespace berth::identify {

/// Turns each command onto the log's axes; a roll and a pitch become the acceleration that they
/// give. Autopilots disagree on order, signs and units, so these are found from how the vehicle
/// moved. Returns what was found, in words.
std::string turn_out_of_body_frame(Input input, const Windows& windows, Samples& samples);

}  // namespace berth::identify
