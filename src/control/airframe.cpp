#include "airframe.h"

#include <algorithm>
#include <cstring>
#include <new>

namespace berth::control {

extern const ModelKernels kLevelFlight;
extern const ModelKernels kSpatialFlight;

namespace {

class PointMass final : public Airframe {
 public:
  explicit PointMass(const Options& options)
      : axes_(options.axes),
        step_(options.step),
        period_(period_of(options)),
        max_speed_(usable_speed(options)),
        limit_(options.vehicle.max_acceleration),
        integration_(options.prediction.integration) {}

  [[nodiscard]] const ModelKernels& kernels() const noexcept override {
    return axes_ == 2 ? kLevelFlight : kSpatialFlight;
  }

  void write_model(const Situation& situation, std::byte* model) const noexcept override {
    if (axes_ == 2) {
      new (model) auto(in_wind<2, float>(step_, situation));
    } else {
      new (model) auto(in_wind<3, float>(step_, situation));
    }
  }

  [[nodiscard]] double response_time() const noexcept override { return step_; }

  void advance(FullState& state, const Vec3& command, const Vec3& wind,
               double seconds) const noexcept override {
    dynamics::coast(state, axes_, command + wind, seconds);
  }

  [[nodiscard]] Vec3 command_for(const Situation& situation,
                                 Vec3 acceleration) const noexcept override {
    in_wind<3, double>(period_, situation)
        .step(joined(Vec3{}, situation.state.velocity), acceleration);
    return make_vec<3>([&](int axis) {
      return std::clamp(acceleration[axis] - situation.wind[axis], -limit_, limit_);
    });
  }

 private:
  template <int Axes, class Scalar>
  [[nodiscard]] dynamics::DoubleIntegrator<Axes, Scalar> in_wind(double seconds,
                                                                 const Situation& situation) const {
    const Vec3 limits{limit_, limit_, limit_};
    return {seconds, integration_, std::min(max_speed_, situation.speed_limit),
            situation.wind - limits, situation.wind + limits};
  }

  int axes_;
  double step_;
  double period_;
  double max_speed_;
  double limit_;
  dynamics::Integration integration_;
};

}  // namespace

std::unique_ptr<Airframe> make_airframe(const Options& options) {
  if (const auto* model = std::get_if<dynamics::LinearModel>(&options.dynamics)) {
    return make_airframe(options, *model);
  }
  if (const auto* model = std::get_if<OwnModel>(&options.dynamics))
    return make_airframe(options, *model);
  return std::make_unique<PointMass>(options);
}

SteeredAirframe::SteeredAirframe(const Options& options)
    : axes_(options.axes),
      step_(options.step),
      period_(period_of(options)),
      max_speed_(usable_speed(options)),
      max_acceleration_(options.vehicle.max_acceleration) {}

template <class Scalar>
Envelope<Scalar> SteeredAirframe::envelope(const Situation& situation,
                                           double seconds) const noexcept {
  return {static_cast<Scalar>(seconds),
          static_cast<Scalar>(std::min(max_speed_, situation.speed_limit)),
          static_cast<Scalar>(max_acceleration_),
          static_cast<Scalar>(1 / std::max(response_time(), seconds)),
          take<Scalar, 3>(situation.wind),
          take<Scalar, 3>(situation.state.position)};
}

void SteeredAirframe::write_model(const Situation& situation, std::byte* model) const noexcept {
  new (model) auto(envelope<float>(situation, step_));
  std::memcpy(model + sizeof(Envelope<float>), model_bytes().data(), model_bytes().size());
}

Vec3 SteeredAirframe::own_share_of(const Vec3& acceleration,
                                   const Situation& situation) const noexcept {
  const auto limits = envelope<double>(situation, period_);
  return make_vec<3>([&](int axis) {
    const double net = limits.limited(axis, acceleration[axis], situation.state.velocity[axis]);
    return std::clamp(net - situation.wind[axis], -max_acceleration_, max_acceleration_);
  });
}

}  // namespace berth::control
