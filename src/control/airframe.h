// The vehicle's model as the host uses it, in `double`.
#pragma once

#include <memory>
#include <span>

#include "berth/control/kernel/model.h"
#include "berth/control/kernel/steered.h"
#include "situation.h"

namespace berth::control {

using dynamics::FullState;

/// Commands are what the vehicle is sent.
class Airframe {
 public:
  Airframe() = default;
  Airframe(const Airframe&) = delete;
  Airframe& operator=(const Airframe&) = delete;
  virtual ~Airframe() = default;

  [[nodiscard]] virtual const ModelKernels& kernels() const noexcept = 0;
  /// Writes the `kernels().bytes` that the rollouts fly.
  virtual void write_model(const dynamics::Limits<double>& limits, const VehicleState& start,
                           std::byte* model) const noexcept = 0;

  /// s, of the model itself.
  [[nodiscard]] virtual double delay() const noexcept { return 0; }
  /// s lost, against a point mass, in reaching full acceleration.
  [[nodiscard]] virtual double lag() const noexcept { return 0; }
  /// m/s² that it may be asked for.
  [[nodiscard]] virtual double acceleration_limit() const noexcept { return kInfinity; }
  /// m/s² that it can keep up on its weakest axis.
  [[nodiscard]] virtual double most_acceleration() const noexcept { return kInfinity; }
  /// See `Problem::response_time`.
  [[nodiscard]] virtual double response_time() const noexcept = 0;

  virtual void advance(FullState& state, const Vec3& command, const Vec3& wind,
                       double seconds) const noexcept = 0;
  /// Gives the further states the values of steady flight, and returns the command that holds it.
  virtual Vec3 settle(FullState& /*state*/) const noexcept { return {}; }

  /// The command that gives `acceleration` in still air, if it is held for `seconds`.
  [[nodiscard]] virtual Vec3 command_for(const FullState& /*state*/, const Vec3& acceleration,
                                         double /*seconds*/) const noexcept {
    return acceleration;
  }
  /// In still air.
  [[nodiscard]] virtual Vec3 acceleration_of(const Vec3& command,
                                             const Vec3& /*velocity*/) const noexcept {
    return command;
  }
  /// The deceleration that commands make up for at this velocity.
  [[nodiscard]] virtual Vec3 drag_at(const Vec3& /*velocity*/) const noexcept { return {}; }
  /// See `Output::inputs`.
  virtual std::span<const double> inputs_for(const Situation& /*situation*/,
                                             const Vec3& /*command*/) noexcept {
    return {};
  }
};

/// `options` have no fault.
std::unique_ptr<Airframe> make_airframe(const Options& options);
std::unique_ptr<Airframe> make_airframe(const Options& options, const dynamics::LinearModel& model);
std::unique_ptr<Airframe> make_airframe(const Options& options, const OwnModel& model);

/// What identified and own models share: see steered.h.
class SteeredAirframe : public Airframe {
 public:
  void write_model(const dynamics::Limits<double>& limits, const VehicleState& start,
                   std::byte* model) const noexcept final;

 protected:
  explicit SteeredAirframe(const Options& options) : axes_(options.axes), step_(options.step) {}

  [[nodiscard]] virtual std::span<const std::byte> model_bytes() const noexcept = 0;

  int axes_;
  double step_;
};

}  // namespace berth::control
