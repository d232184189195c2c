#pragma once

#include "berth/io/yaml.h"
#include "berth/sim/scenario.h"

namespace berth::sim {

/// Reads the preset, and every key of a scenario file that becomes one of the controller's options.
void read_controller_settings(const io::Yaml& file, Scenario& scenario);

}  // namespace berth::sim
