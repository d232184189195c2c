// The vehicle's path between two times.
#pragma once

#include "berth/world/world.h"

namespace berth::sim {

struct Knot {
  double time = 0;
  VehicleState state{};
};

/// The cubic that has the position and velocity of each end. It is exact for a steady acceleration.
struct Arc {
  Knot from;
  Knot to;

  [[nodiscard]] double seconds() const { return to.time - from.time; }
  [[nodiscard]] Knot at(double time) const;
  /// On each axis, the most that it strays from a steady move between its ends.
  [[nodiscard]] Vec3 bulge() const;

  /// Shows `is_worth_halving` this arc and then, for as long as it says so, the halves in order.
  template <class Visitor>
  void bisect(const Visitor& is_worth_halving) const {  // NOLINT(misc-no-recursion): 15 deep at 2 s
    if (!is_worth_halving(*this) || is_instant()) return;
    const Knot middle = at(from.time + seconds() / 2);
    Arc{from, middle}.bisect(is_worth_halving);
    Arc{middle, to}.bisect(is_worth_halving);
  }
  /// Too short to be worth halving.
  [[nodiscard]] bool is_instant() const { return seconds() < 1e-4; }
};

}  // namespace berth::sim
