// The routes worth flying: one that keeps the margin, and one that spends it to save a detour.
#pragma once

#include "berth/planner/route.h"
#include "field.h"

namespace berth::planner {

/// Metres of detour that are worth flying for each metre of margin that they keep.
inline constexpr double kDetourPerMargin = 20;

struct Way {
  Field field;
  Polyline route;
  double toll = 0;  // m of detour that the margin given up is worth
};

/// The shortest route that a field with this margin, and these short cuts, leaves.
Way find_way(const Problem& problem, const Options& options, const Ends& ends,
             std::span<const Line> short_cuts = {});

/// One or two, the shorter first. If there is no route, the only one says why.
std::vector<Way> find_ways(const Problem& problem, const Options& options, const Ends& ends);

}  // namespace berth::planner
