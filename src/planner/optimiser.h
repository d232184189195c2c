// Sequential quadratic programming on one curve, damped as Levenberg and Marquardt do.
#pragma once

#include "local_model.h"

namespace berth::planner {

struct Solution {
  Flight flight;
  double cost = kInfinity;
  bool feasible = false;  // as far as the optimiser can tell, which proves nothing
};

struct Patience {
  int steps;
  double tolerance;          // the relative gain that is not worth a step
  double rival = kInfinity;  // a cost that it should give up on beating, once it is far behind
  bool alone = false;        // leaves people and obstacles out
};

class Optimiser {
 public:
  Optimiser(const Scene& scene, const Leg& leg);

  /// The best feasible flight met on the way down from `seed`, or else the last.
  Solution improve(const Flight& seed, const Grid& grid, const Patience& patience);

 private:
  /// Cost plus the violations, at prices high enough that the step is downhill.
  struct Merit {
    double unit;
    double overrun_price;
    double depth_price;
    double expected_gain;

    [[nodiscard]] double of(const LocalModel& model) const {
      return model.cost / unit + overrun_price * model.overrun + depth_price * model.depth;
    }
  };

  struct Progress {
    double share;  // of the step
    double gain;
  };

  void fill_metric();
  [[nodiscard]] Merit merit_of(std::span<const double> step) const;

  Progress search_along(std::span<const double> step, const Merit& merit, const Grid& grid,
                        bool alone);
  void remember(const LocalModel& model);

  const Scene& scene_;
  Vec3 off_slope_;  // the unit vector, in a vertical plane, at right angles to the leg
  bool is_rest_to_rest_;
  Modeller modeller_;
  QuadraticSolver solver_;
  LocalModel here_;
  LocalModel trial_;
  Solution best_;
  std::vector<double> metric_;
};

}  // namespace berth::planner
