#include "berth/sim/plant.h"

#include <algorithm>
#include <cmath>

#include "berth/dynamics/double_integrator.h"

namespace berth::sim {

Plant::Plant(const Scenario& scenario)
    : state_(scenario.start),
      wind_(scenario.simulation.wind),
      period_(scenario.controller.period),
      lag_(std::fmod(scenario.simulation.delay, period_)),
      in_flight_(1 + std::lround((scenario.simulation.delay - lag_) / period_)) {}

void Plant::advance(const Vec3& command, const Vec3& gust) {
  in_flight_.push_back(command);
  accelerate(in_flight_.front() + wind_ + gust, lag_);
  in_flight_.pop_front();
  accelerate(in_flight_.front() + wind_ + gust, period_ - lag_);
}

void Plant::accelerate(const Vec3& acceleration, double seconds) {
  if (seconds <= 0) return;
  const dynamics::DoubleIntegrator<3, double> body(seconds, dynamics::Integration::exact, kInfinity,
                                                   acceleration, acceleration);
  Vec3 input = acceleration;
  const auto next = body.step(joined(state_.position, state_.velocity), input);
  state_ = {take<double, 3>(next), take<double, 3>(next, 3)};
}

}  // namespace berth::sim
