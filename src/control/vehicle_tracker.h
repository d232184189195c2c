#pragma once

#include <cstddef>
#include <vector>

#include "situation.h"

namespace berth::control {

/// Follows the vehicle from update to update: the commands still on their way, and the wind.
class VehicleTracker {
 public:
  explicit VehicleTracker(const Options& options);

  /// Moves on by `elapsed` seconds. A part of `measured` that is not usable is dead-reckoned, and
  /// makes this return false.
  bool observe(double elapsed, const VehicleState& measured) noexcept;
  void add_command(const Vec3& command) noexcept;
  void correct_last_command(const Vec3& applied) noexcept;

  /// Where the vehicle will be when a command given now starts to act.
  [[nodiscard]] VehicleState state_after_delay() const noexcept;
  [[nodiscard]] const Vec3& wind() const noexcept { return wind_; }
  [[nodiscard]] const Vec3& last_command() const noexcept { return commands_[newest_].value; }

 private:
  struct Command {
    double acts_from = -kInfinity;
    Vec3 value{};
  };

  [[nodiscard]] VehicleState predict(double seconds) const noexcept;
  void estimate_wind(double elapsed, const Vec3& velocity_surprise) noexcept;
  [[nodiscard]] Vec3 on_flown_axes(Vec3 vector) const noexcept;

  const Options& options_;
  std::vector<Command> commands_;  // a ring
  std::size_t newest_ = 0;
  double now_ = 0;
  VehicleState state_{};
  bool state_was_measured_ = false;
  Vec3 wind_{};
  double wind_evidence_ = 0;  // s
};

}  // namespace berth::control
