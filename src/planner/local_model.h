// The cost and the constraints near one flight, as a quadratic program in the `Variables`.
#pragma once

#include "clearance.h"
#include "quadratic_program.h"

namespace berth::planner {

/// Rows are springs. Those of limits and clearances are stiff; the rest are the arousal penalty.
inline constexpr double kLimitCompliance = 1e-8;
inline constexpr double kClearanceCompliance = 1e-4;
/// The share of each limit that is left unused, to absorb what those springs give.
inline constexpr double kLimitReserve = 1e-6;

struct LocalModel {
  Flight flight;
  double cost = 0;           // s
  double overrun = 0;        // the worst excess over a limit, as a share of it
  double depth = 0;          // m, the deepest inside a margin
  bool too_deep = false;     // it takes more of some margin than may be spared
  bool cuts = false;         // it goes through a polygon's edge
  QuadraticProgram program;  // of the relative change in cost
  int first_clearance = 0;   // its rows are the limits, then the clearances, then arousal
  int first_arousal = 0;
};

class Modeller {
 public:
  Modeller(const Scene& scene, const Leg& leg);

  [[nodiscard]] const Variables& variables() const { return variables_; }
  /// With `alone`, people and obstacles are left out.
  void model(const Flight& flight, const Grid& grid, bool alone, LocalModel& model);

 private:
  void add_rate_limits(const Grid& grid, int order, LocalModel& model) const;
  void add_length_limit(const Weights& weights, const Vec2& rate, double scale, int order,
                        LocalModel& model) const;
  void add_fence(const Grid& grid, int axis, LocalModel& model) const;
  void add_height_limit(const Grid::Node& node, double depth, const Vec3& deeper,
                        LocalModel& model) const;
  void add_heights(const Grid& grid, LocalModel& model) const;
  void add_clearances(const Grid& grid, LocalModel& model);
  void add_arousal(const Grid& grid, LocalModel& model);

  struct Alarm {
    const Walker* walker;
    std::size_t node;
    Pose pose;
    double excess;
  };

  const Scene& scene_;
  Leg leg_;
  Variables variables_;
  Clearance clearance_;
  std::vector<VehicleState> states_;  // at the nodes
  std::vector<Alarm> alarms_;
};

}  // namespace berth::planner
