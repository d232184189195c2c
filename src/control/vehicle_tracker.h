#pragma once

#include <cstddef>
#include <vector>

#include "airframe.h"
#include "disturbance_estimator.h"
#include "response_estimator.h"

namespace berth::control {

/// Follows the vehicle from update to update: the commands still on their way, the states that
/// nothing measures, the wind and its gusts, and how the vehicle differs from its model.
class VehicleTracker {
 public:
  VehicleTracker(const Options& options, const Airframe& airframe);

  /// Moves on by `elapsed` seconds. A part of `measured` that is not usable is dead-reckoned, and
  /// makes this return false.
  bool observe(double elapsed, const VehicleState& measured,
               std::span<const double> other_states) noexcept;
  void add_command(const Vec3& command) noexcept;
  void correct_last_command(const Vec3& applied) noexcept;

  /// Where the vehicle will be when a command given now starts to act, and all that is estimated.
  void write(Situation& situation) const noexcept;
  /// m/s²; the most that it has been seen to deliver.
  [[nodiscard]] double shown_acceleration() const noexcept { return shown_; }
  [[nodiscard]] const Vec3& last_command() const noexcept { return commands_[newest_].value; }

 private:
  struct Command {
    double acts_from = -kInfinity;
    Vec3 value{};
  };

  [[nodiscard]] FullState predict(double seconds) const noexcept;
  [[nodiscard]] VehicleState body_of(const FullState& state) const noexcept;
  void settle() noexcept;
  void learn(double elapsed, const VehicleState& surprise, const Vec3& promised,
             const Vec3& delivered) noexcept;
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
  ResponseEstimator response_;
  DisturbanceEstimator disturbance_;
  Vec3 acceleration_{};  // m/s², as measured and smoothed
  double shown_ = 0;
};

}  // namespace berth::control
