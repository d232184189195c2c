// One curve to be found, and the variables that describe it.
#pragma once

#include <optional>
#include <span>

#include "bezier.h"
#include "crowd.h"
#include "field.h"
#include "height_band.h"

namespace berth::planner {

inline constexpr double kShortestDuration = 1e-3;  // s

/// What every part of the search works in.
struct Scene {
  const Problem& problem;
  const Options& options;
  const Field& field;
  const Crowd& crowd;
  const HeightBand& band;
};

struct Leg {
  VehicleState start;
  VehicleState goal;
  double start_time = 0;
  std::optional<Vec3> start_acceleration{};  // needs a degree of 5 or more
  Range duration{kShortestDuration, kInfinity};

  /// When it is flown, if it takes this long.
  [[nodiscard]] Range time_of(double seconds) const { return {start_time, start_time + seconds}; }
};

/// The end states fix the outer control points. The variables are changes to the inner ones, axis
/// by axis, and last the relative change in the duration.
class Variables {
 public:
  Variables(const Leg& leg, int degree, int axes)
      : leg_(leg),
        degree_(degree),
        axes_(axes),
        first_(leg.start_acceleration ? 3 : 2),
        per_axis_(degree - 1 - first_) {}

  [[nodiscard]] int axes() const { return axes_; }
  [[nodiscard]] int first() const { return first_; }
  [[nodiscard]] int per_axis() const { return per_axis_; }
  [[nodiscard]] int count() const { return axes_ * per_axis_ + 1; }

  /// Sets the outer control points to suit the duration.
  void pin_ends(Flight& flight) const {
    const double step = flight.duration / degree_;
    auto& points = flight.path.points;
    flight.path.degree = degree_;
    points[0] = leg_.start.position;
    points[1] = points[0] + step * leg_.start.velocity;
    if (leg_.start_acceleration) {
      points[2] = points[1] + step * leg_.start.velocity + bend(flight.duration);
    }
    points[degree_] = leg_.goal.position;
    points[degree_ - 1] = points[degree_] - step * leg_.goal.velocity;
  }

  [[nodiscard]] Flight moved(Flight flight, std::span<const double> change, double share) const {
    for (int axis = 0; axis < axes_; ++axis) {
      for (int i = 0; i < per_axis_; ++i) {
        flight.path.points[first_ + i][axis] += share * change[axis * per_axis_ + i];
      }
    }
    flight.duration = clamped(flight.duration * maximum(1 + share * change.back(), 0.1),
                              leg_.duration.low, leg_.duration.high);
    pin_ends(flight);
    return flight;
  }

  /// Adds to `slopes` the gradient of `direction` · Σ weight × control point.
  void add_gradient(std::span<double> slopes, const Weights& weights, const Vec3& direction,
                    double duration) const {
    for (int axis = 0; axis < axes_; ++axis) {
      if (direction[axis] != 0) add_gradient(slopes, weights, axis, direction[axis], duration);
    }
  }

  /// The same along one axis.
  void add_gradient(std::span<double> slopes, const Weights& weights, int axis, double factor,
                    double duration) const {
    for (int i = 0; i < per_axis_; ++i)
      slopes[axis * per_axis_ + i] += factor * weights[first_ + i];
    const double step = duration / degree_;
    double drift = step * (weights[1] * leg_.start.velocity[axis] -
                           weights[degree_ - 1] * leg_.goal.velocity[axis]);
    if (leg_.start_acceleration) {
      drift += 2 * weights[2] * (step * leg_.start.velocity[axis] + bend(duration)[axis]);
    }
    slopes.back() += factor * drift;
  }

  /// Adds to the lower triangle of `matrix` the form `factor` × |Σ weight × change|².
  void add_squares(std::span<double> matrix, const Weights& weights, double factor) const {
    for (int axis = 0; axis < axes_; ++axis) {
      for (int i = 0; i < per_axis_; ++i) {
        const auto row = matrix.subspan((axis * per_axis_ + i) * count() + axis * per_axis_);
        for (int j = 0; j <= i; ++j) row[j] += factor * weights[first_ + i] * weights[first_ + j];
      }
    }
  }

 private:
  [[nodiscard]] Vec3 bend(double duration) const {
    return (squared(duration) / (degree_ * (degree_ - 1))) * *leg_.start_acceleration;
  }

  Leg leg_;
  int degree_;
  int axes_;
  int first_;
  int per_axis_;
};

}  // namespace berth::planner
