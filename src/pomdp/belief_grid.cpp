#include "belief_grid.h"

namespace berth::pomdp {
namespace {

double grid_size(int states, int divisions) {
  double size = 1;
  for (int s = 1; s < states; ++s) size = size * (divisions + s) / s;
  return size;
}

void add_grid_points(std::vector<double>& point, int state, int left,
                     std::vector<SparseVector>& points) {
  if (state + 1 == count_of(point)) {
    point[state] = left;
    return points.push_back(sparse(point));
  }
  for (int units = 0; units <= left; ++units) {
    point[state] = units;
    add_grid_points(point, state + 1, left - units, points);
  }
}

}  // namespace

int finest_grid(int states, double most_points) {
  int grid = 1;
  while (grid < most_points && grid_size(states, grid + 1) <= most_points) ++grid;
  return grid;
}

std::vector<SparseVector> grid_points(int states, int divisions) {
  std::vector<SparseVector> points;
  std::vector<double> point(states);
  add_grid_points(point, 0, divisions, points);
  return points;
}

}  // namespace berth::pomdp
