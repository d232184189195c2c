// The heights that a flight keeps to: between those of its ends, and off the ground.
#pragma once

#include <vector>

#include "crowd.h"

namespace berth::planner {

class HeightBand {
 public:
  struct Limits {
    Range heights;
    Vec2 floor_slope;

    /// `needed` comes first, should the two not overlap.
    void keep_within(const Range& needed);
  };

  HeightBand(const Problem& problem, double margin, const Ends& ends);

  /// 2 if the flight has no reason to leave its height.
  [[nodiscard]] int free_axes() const { return is_level_ ? 2 : 3; }
  [[nodiscard]] Limits limits_at(const Vec2& place) const;

  /// The route in space. Its height changes evenly, except to leave the ground and to stay clear of
  /// the standing people whom it crosses.
  [[nodiscard]] std::vector<Vec3> lift(std::span<const Vec2> route, const Crowd& crowd) const;

 private:
  Ends ends_;
  std::array<double, 2> end_floors_{};  // how low the flight may be at each end
  Range heights_{kInfinity, -kInfinity};
  double floor_;     // away from the ends
  double cruising_;  // what a flight from below the floor aims for
  bool is_level_;
};

}  // namespace berth::planner
