// What the page shows of a flight that is too long, or too crowded, to show whole.
#pragma once

#include <vector>

#include "berth/sim/flight.h"

namespace berth::sim {

/// Indices of moments, in order. Of a long flight they are an even spread, every snapshot's, and
/// the worst of each stretch, so that no peak, alarm or status goes missing.
std::vector<std::size_t> moments_shown(const Flight& flight);

/// The tracks of those present between 0 and `end`, cut to that time. Where there are too many
/// waypoints in all, those that follow most closely on another are dropped.
std::vector<Track> tracks_shown(const std::vector<Track>& tracks, double end);

}  // namespace berth::sim
