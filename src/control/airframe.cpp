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
      : axes_(options.axes), step_(options.step), integration_(options.prediction.integration) {}

  [[nodiscard]] const ModelKernels& kernels() const noexcept override {
    return axes_ == 2 ? kLevelFlight : kSpatialFlight;
  }

  void write_model(const dynamics::Limits<double>& limits, const VehicleState& start,
                   std::byte* model) const noexcept override {
    const auto flown = limits.for_start_at(start.velocity, step_);
    if (axes_ == 2) {
      new (model) dynamics::DoubleIntegrator<2>(step_, integration_, flown);
    } else {
      new (model) dynamics::DoubleIntegrator<3>(step_, integration_, flown);
    }
  }

  [[nodiscard]] double response_time() const noexcept override { return step_; }

  void advance(FullState& state, const Vec3& command, const Vec3& wind,
               double seconds) const noexcept override {
    dynamics::coast(state, axes_, command + wind, seconds);
  }

 private:
  int axes_;
  double step_;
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

void SteeredAirframe::write_model(const dynamics::Limits<double>& limits, const VehicleState& start,
                                  std::byte* model) const noexcept {
  new (model) Envelope{static_cast<float>(step_), static_cast<float>(response_time()),
                       static_cast<float>(1 / response_time()),
                       limits.for_start_at(start.velocity, response_time()).as<float>(),
                       take<float, 3>(start.position)};
  std::memcpy(model + sizeof(Envelope), model_bytes().data(), model_bytes().size());
}

}  // namespace berth::control
