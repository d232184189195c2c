// What an autopilot has said of itself.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "freshness.h"
#include "wire.h"

namespace berth::flight {

/// Where the two autopilots differ.
struct Dialect {
  std::string_view mode_name;  // of the mode that obeys setpoints
  std::uint32_t mode;
  int mode_shift;  // where the heartbeat has it
  std::string_view timeout_name;
  /// It enters the mode only while setpoints flow, takes off on them, and fails safe without them.
  bool lives_on_setpoints;
};

/// What has happened since they were last cleared, even if it has passed.
struct Events {
  bool mode_changed = false;  // away from ours; or to another, while armed or after we asked
  bool disarmed = false;
  bool estimator_reset = false;
  double largest_jump = 0;  // m
};

struct Telemetry {
  static constexpr double kHeartbeatTimeout = 3.5;  // s

  Heartbeat heartbeat{};
  double heartbeat_time = -kInfinity;
  Fix fix{};
  Freshness fix_freshness{};
  double fix_interval = kInfinity;  // s between the last two
  Footing footing = Footing::unknown;
  std::optional<int> resets{};
  std::set<Command> accepted{};
  std::string warning{};  // the last one
  std::optional<double> setpoint_timeout{};
  bool mode_was_requested = false;
  Events events{};

  [[nodiscard]] const Dialect& dialect() const;
  [[nodiscard]] bool is_in_our_mode() const;
  /// The last state, carried on to `now`.
  [[nodiscard]] VehicleState state_at(double now) const;

  void take(const Heartbeat& next, double now);
  void take(const Fix& next, double now);
  void take(Footing next, double now);
  void take(EstimatorResets next, double now);
  void take(Answer answer, double now);
  void take(const Warning& next, double now);
  void take(const Parameter& parameter, double now);
};

}  // namespace berth::flight
