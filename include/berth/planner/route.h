// The graph search: the shortest way through, whatever the vehicle's dynamics.
#pragma once

#include <vector>

#include "berth/planner/failure.h"
#include "berth/planner/options.h"
#include "berth/planner/problem.h"

namespace berth::planner {

struct Polyline {
  Failure failure = Failure::none;
  std::vector<Vec2> points;  // from the start to the goal; two if the straight line is clear

  [[nodiscard]] bool ok() const noexcept { return failure == Failure::none; }
};

/// The shortest level path within the geofence that is clear of the obstacles and of the people who
/// stand still. It crosses over or under someone only as `plan` would. Velocities, tracks and
/// arousal play no part; of the options, only `margin` and `cancel` do. The margin gives way near
/// the start and the goal, and in a gap that saves a long detour or is the widest way through.
/// Among hundreds of obstacles, the path may be up to 3% longer than the shortest.
Polyline find_route(const Problem& problem, const Options& options = {});

/// Whether that path is known to be the straight line without a search.
bool has_straight_route(const Problem& problem, const Options& options = {});

}  // namespace berth::planner
