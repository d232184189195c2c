#include "vehicle_tracker.h"

#include <algorithm>

namespace berth::control {
namespace {

constexpr std::size_t kCommandsInFlight = 2048;  // the longest delay, at 2 kHz
constexpr double kCalmPrior = 0.1;               // s of still air that the estimate starts from
constexpr double kLongestWindSample = 2;         // s
constexpr double kStrongestWind = 0.9;           // of the acceleration limit; some must be left

}  // namespace

VehicleTracker::VehicleTracker(const Options& options)
    : options_(options), commands_(options.delay > 0 ? kCommandsInFlight : 1) {}

bool VehicleTracker::observe(double elapsed, const VehicleState& measured) noexcept {
  const VehicleState expected = predict(elapsed);
  const Vec3 velocity = on_flown_axes(measured.velocity);
  const bool has_position = kPositionRange.holds(measured.position);
  const bool has_velocity = kVelocityRange.holds(velocity);
  if (has_velocity && state_was_measured_) estimate_wind(elapsed, velocity - expected.velocity);
  state_ = {has_position ? measured.position : expected.position,
            has_velocity ? velocity : expected.velocity};
  state_was_measured_ = has_velocity;
  now_ += elapsed;
  return has_position && has_velocity;
}

void VehicleTracker::add_command(const Vec3& command) noexcept {
  newest_ = (newest_ + 1) % commands_.size();
  commands_[newest_] = {now_ + options_.delay, command};
}

void VehicleTracker::correct_last_command(const Vec3& applied) noexcept {
  commands_[newest_].value = on_flown_axes(applied);
}

VehicleState VehicleTracker::state_after_delay() const noexcept { return predict(options_.delay); }

VehicleState VehicleTracker::predict(double seconds) const noexcept {
  const double end = now_ + seconds;
  VehicleState state{state_.position + seconds * state_.velocity, state_.velocity};
  const auto push = [&](const Vec3& acceleration, double from, double until) {
    const Vec3 change = (until - from) * acceleration;
    state.velocity = state.velocity + change;
    state.position = state.position + (end - (from + until) / 2) * change;
  };
  push(wind_, now_, end);
  double until = end;
  for (std::size_t age = 0; age < commands_.size() && until > now_; ++age) {
    const Command& command = commands_[(newest_ + commands_.size() - age) % commands_.size()];
    const double from = std::clamp(command.acts_from, now_, until);
    push(command.value, from, until);
    until = from;
  }
  return state;
}

// A plain average at first, so that it settles quickly; then an exponential one.
void VehicleTracker::estimate_wind(double elapsed, const Vec3& velocity_surprise) noexcept {
  const double window = options_.prediction.wind_time;
  if (window == 0 || elapsed > kLongestWindSample) return;
  const double evidence = std::min(kCalmPrior + wind_evidence_, window) + elapsed;
  wind_evidence_ += elapsed;
  const double strongest = kStrongestWind * options_.vehicle.max_acceleration;
  wind_ = make_vec<3>([&](int axis) {
    return std::clamp(wind_[axis] + velocity_surprise[axis] / evidence, -strongest, strongest);
  });
}

Vec3 VehicleTracker::on_flown_axes(Vec3 vector) const noexcept {
  if (options_.axes == 2) vector[2] = 0;
  return vector;
}

}  // namespace berth::control
