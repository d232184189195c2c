#include "berth/sim/plant.h"

#include <algorithm>
#include <cmath>

namespace berth::sim {
namespace {

constexpr double kLongestModelArc = 0.1;  // s over which a cubic follows a vehicle's response
constexpr double kLiftOffHeight = 0.1;    // m

}  // namespace

Plant::Plant(const Scenario& scenario)
    : axes_(scenario.controller.axes),
      state_(scenario.start),
      wind_(scenario.simulation.wind),
      period_(scenario.controller.period),
      path_{{{0, state_}, {0, state_}}} {
  const double floor = scenario.bounds.min[2];
  if (axes_ == 3 && floor <= 0 && state_.position[2] == floor && state_.velocity[2] >= 0)
    ground_ = floor;
  dynamics::place(full_state_, axes_, state_.position, state_.velocity);
  double delay = scenario.simulation.delay;
  Vec3 holding{};
  if (scenario.simulation.dynamics) {
    motion_.emplace(*scenario.simulation.dynamics, axes_);
    delay += motion_->delay();
    holding = motion_->settle(full_state_);
    const double step = motion_->model().step;
    longest_arc_ = step * std::ceil(kLongestModelArc / step);
  }
  lag_ = std::fmod(delay, period_);
  in_flight_.assign(1 + std::lround((delay - lag_) / period_), holding);
}

void Plant::advance(const Vec3& command, const Vec3& gust) {
  path_.clear();
  in_flight_.push_back(command);
  move(in_flight_.front(), wind_ + gust, lag_);
  in_flight_.pop_front();
  move(in_flight_.front(), wind_ + gust, period_ - lag_);
  path_.back().to.time = static_cast<double>(++periods_) * period_;  // free of rounding errors
}

void Plant::move(const Vec3& command, const Vec3& wind, double seconds) {
  while (seconds > 0) {
    const double part = std::min(seconds, longest_arc_);
    if (motion_) {
      motion_->advance(full_state_, command, wind, part);
    } else {
      dynamics::coast(full_state_, axes_, command + wind, part);
    }
    add_arc(part);
    seconds -= part;
  }
}

void Plant::add_arc(double seconds) {
  const Knot from{path_.empty() ? static_cast<double>(periods_) * period_ : path_.back().to.time,
                  state_};
  dynamics::locate(full_state_, axes_, state_.position, state_.velocity);
  if (ground_ && state_.position[2] < *ground_) {
    state_.position[2] = *ground_;
    state_.velocity[2] = std::max(state_.velocity[2], 0.0);
    dynamics::place(full_state_, axes_, state_.position, state_.velocity);
  }
  Arc& arc = path_.emplace_back(Arc{from, {from.time + seconds, state_}});
  if (!ground_) return;
  // A cubic would round off, under the ground, the corner at which it leaves or meets it.
  const double rise = state_.position[2] - from.state.position[2];
  arc.from.state.velocity[2] = arc.to.state.velocity[2] = rise / seconds;
  if (state_.position[2] > *ground_ + kLiftOffHeight) ground_.reset();
}

}  // namespace berth::sim
