#pragma once

#include <vector>

#include "berth/planner/failure.h"
#include "berth/planner/options.h"
#include "request.h"

namespace berth::pilot {

struct Answer {
  planner::Failure failure = planner::Failure::none;
  std::vector<RoutePoint> route;  // empty if there is none, or nothing is in the way
  /// From this point on it runs straight to the goal, and the controller needs no guide.
  std::size_t straight_from = 0;
  /// From this one it nearly does.
  std::size_t gentle_from = 0;
};

/// Plans within what the controller can follow: its margins, and a share of its acceleration.
Answer find_route(const Request& request, const control::Options& controller,
                  planner::Options options);

}  // namespace berth::pilot
