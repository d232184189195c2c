// Measures the skin's own τ from how its conductance recovers after responses.
#pragma once

#include <optional>
#include <span>

#include "berth/eda/response.h"
#include "stretch.h"

namespace berth::eda {

/// Empty if no recovery stands out of the noise. A driver that seldom rests, a restless tonic level
/// and noise all make the result too slow rather than too quick.
std::optional<Tau> measure_tau(std::span<const double> conductance,
                               std::span<const Stretch> stretches, double rate);

}  // namespace berth::eda
