#include "telemetry.h"

#include <algorithm>
#include <cmath>

namespace berth::flight {
namespace {

constexpr Dialect kArduCopter{"GUIDED", 4, 0, "GUID_TIMEOUT", false};
constexpr Dialect kPx4{"OFFBOARD", 6, 16, "COM_OF_LOSS_T", true};

}  // namespace

const Dialect& Telemetry::dialect() const {
  return heartbeat.firmware == Firmware::px4 ? kPx4 : kArduCopter;
}

bool Telemetry::is_in_our_mode() const {
  return ((heartbeat.mode >> dialect().mode_shift) & 0xFFU) == dialect().mode;
}

VehicleState Telemetry::state_at(double now) const {
  return {fix.state.position + fix_freshness.age(now) * fix.state.velocity, fix.state.velocity};
}

void Telemetry::take(const Heartbeat& next, double now) {
  const bool change_matters = is_in_our_mode() || heartbeat.is_armed || mode_was_requested;
  const Heartbeat last = std::exchange(heartbeat, next);
  heartbeat_time = now;
  events.mode_changed |= change_matters && next.mode != last.mode && !is_in_our_mode();
  events.disarmed |= last.is_armed && !next.is_armed;
}

void Telemetry::take(const Fix& next, double now) {
  const bool is_first = std::isinf(fix_freshness.age(now));
  if (!kPositionRange.holds(next.state.position) || !kVelocityRange.holds(next.state.velocity) ||
      !fix_freshness.accept(next.stamp, now)) {
    return;
  }
  const Fix last = std::exchange(fix, next);
  if (is_first) return;
  fix_interval = std::max(next.stamp - last.stamp, 0.0);
  const Vec3 expected =
      last.state.position + (fix_interval / 2) * (last.state.velocity + next.state.velocity);
  events.largest_jump = std::max(events.largest_jump, norm(next.state.position - expected));
}

void Telemetry::take(Footing next, double /*now*/) { footing = next; }

void Telemetry::take(EstimatorResets next, double /*now*/) {
  events.estimator_reset |= resets && *resets != next.count;
  resets = next.count;
}

void Telemetry::take(Answer answer, double /*now*/) {
  if (answer.is_accepted) accepted.insert(answer.command);
}

void Telemetry::take(const Warning& next, double /*now*/) { warning = next.text; }

void Telemetry::take(const Parameter& parameter, double /*now*/) {
  if (parameter.name == dialect().timeout_name) setpoint_timeout = parameter.value;
}

}  // namespace berth::flight
