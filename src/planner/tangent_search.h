#pragma once

#include "berth/planner/route.h"
#include "field.h"

namespace berth::planner {

/// The shortest path between two clear points; among hundreds of capsules, to within 3%.
Polyline shortest_path(const Field& field, const Vec2& from, const Vec2& to,
                       const Options& options);

}  // namespace berth::planner
