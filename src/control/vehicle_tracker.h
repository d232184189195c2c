#pragma once

#include <cstddef>
#include <vector>

#include "airframe.h"

namespace berth::control {

/// Follows the vehicle from update to update: the commands still on their way, the states that
/// nothing measures, the wind, and how much of its model's drag it lacks.
class VehicleTracker {
 public:
  VehicleTracker(const Options& options, const Airframe& airframe);

  /// Moves on by `elapsed` seconds. A part of `measured` that is not usable is dead-reckoned, and
  /// makes this return false.
  bool observe(double elapsed, const VehicleState& measured,
               std::span<const double> other_states) noexcept;
  void add_command(const Vec3& command) noexcept;
  void correct_last_command(const Vec3& applied) noexcept;

  /// Where the vehicle will be when a command given now starts to act, and the wind.
  void write(Situation& situation) const noexcept;
  [[nodiscard]] const Vec3& last_command() const noexcept { return commands_[newest_].value; }

 private:
  struct Command {
    double acts_from = -kInfinity;
    Vec3 value{};
  };

  [[nodiscard]] FullState predict(double seconds) const noexcept;
  [[nodiscard]] VehicleState body_of(const FullState& state) const noexcept;
  void settle() noexcept;
  void explain_surprise(double elapsed, const Vec3& velocity_surprise) noexcept;
  [[nodiscard]] Vec3 missing_drag(const FullState& state) const noexcept;
  [[nodiscard]] Vec3 on_flown_axes(Vec3 vector) const noexcept;

  const Options& options_;
  const Airframe& airframe_;
  std::vector<Command> commands_;  // a ring
  std::size_t newest_ = 0;
  double now_ = 0;
  FullState state_{};
  double altitude_ = 0;
  bool has_begun_ = false;
  bool state_was_measured_ = false;
  Vec3 wind_{};
  Vec3 missing_share_{};      // of the drag, from 0 to 1
  double wind_evidence_ = 0;  // s
};

}  // namespace berth::control
