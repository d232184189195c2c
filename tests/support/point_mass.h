#pragma once

#include <stdexcept>

#include "berth/control/controller.h"

namespace berth::testing {

/// A controller on the CPU, in closed loop with a vehicle that does just as it is told.
class PointMass {
 public:
  explicit PointMass(control::Options options) {
    options.backend = control::Backend::cpu;
    std::string error;
    controller_ = control::Controller::create(options, error);
    if (!controller_) throw std::runtime_error(error);
  }

  /// One step, in which `wind` pushes it. The controller sees the state with `error` added.
  void fly(control::Input input, const Vec3& wind = {}, const VehicleState& error = {}) {
    const double seconds = controller_->options().step;
    input.time = time_ += seconds;
    input.state = {state.position + error.position, state.velocity + error.velocity};
    controller_->update(input, output);
    state = moved(state, output.command + wind, seconds);
  }

  static VehicleState moved(const VehicleState& from, const Vec3& acceleration, double seconds) {
    return {from.position + seconds * from.velocity + (seconds * seconds / 2) * acceleration,
            from.velocity + seconds * acceleration};
  }

  VehicleState state{{0, 0, 2}, {}};
  control::Output output;

 private:
  std::unique_ptr<control::Controller> controller_;
  double time_ = 0;
};

}  // namespace berth::testing
