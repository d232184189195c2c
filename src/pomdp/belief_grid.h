// The beliefs that have only multiples of 1 / divisions.
#pragma once

#include <vector>

#include "berth/pomdp/matrix.h"

namespace berth::pomdp {

/// The most divisions, and at least 1, that give no more points than this.
int finest_grid(int states, double most_points);
/// They are not normalised.
std::vector<SparseVector> grid_points(int states, int divisions);

}  // namespace berth::pomdp
