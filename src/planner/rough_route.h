// The shortest way round the largest things alone, which leads the search among all the rest.
#pragma once

#include <vector>

#include "corner.h"

namespace berth::planner {

class RoughRoute {
 public:
  /// `path` is clear of the landmarks, which must outlive this.
  RoughRoute(const Field& landmarks, std::vector<Vec2> path);

  [[nodiscard]] double length() const { return lengths_left_.front(); }
  [[nodiscard]] std::vector<Corner> beside(std::vector<Corner> corners) const;

  /// How far the goal is by way of the last vertex in sight; or, with none, the whole length.
  double length_from(const Vec2& point);

 private:
  Lookout lookout_;
  std::vector<Vec2> path_;
  std::vector<double> lengths_left_;  // from each vertex
};

}  // namespace berth::planner
