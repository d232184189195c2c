#include <algorithm>
#include <cmath>

#include "airframe.h"

namespace berth::control {
namespace {

class OwnAirframe final : public SteeredAirframe {
 public:
  OwnAirframe(const Options& options, OwnModel model)
      : SteeredAirframe(options), model_(std::move(model)) {}

  [[nodiscard]] const ModelKernels& kernels() const noexcept override { return *model_.kernels; }
  [[nodiscard]] double lag() const noexcept override { return response_time() / 3; }
  [[nodiscard]] double response_time() const noexcept override {
    return std::max(model_.response_time, step_);
  }

  // No piece is longer than the step that the model was written to be stable at.
  void advance(FullState& state, const Vec3& command, const Vec3& wind,
               double seconds) const noexcept override {
    const double pieces = std::ceil(seconds / step_ - 1e-6);
    for (int piece = 0; piece < pieces; ++piece) {
      model_.step(model_.bytes.data(), state, model_.steer(model_.bytes.data(), state, command),
                  seconds / pieces);
      dynamics::blow(state, axes_, wind, seconds / pieces);
    }
  }

  Vec3 settle(FullState& state) const noexcept override {
    const std::vector<double>& at_rest = model_.other_states_at_rest;
    std::fill(std::copy(at_rest.begin(), at_rest.end(), state.values.begin() + 2 * axes_),
              state.values.end(), 0.0);
    return {};
  }

  // Where the steering law fails, the last inputs that it gave stand.
  std::span<const double> inputs_for(const Situation& situation,
                                     const Vec3& command) noexcept override {
    const OwnModel::Inputs inputs =
        model_.steer(model_.bytes.data(), situation.full_state, command);
    if (std::isfinite(squared_norm(inputs))) inputs_ = inputs;
    return std::span(inputs_.values).first(model_.inputs);
  }

 private:
  [[nodiscard]] std::span<const std::byte> model_bytes() const noexcept override {
    return model_.bytes;
  }

  OwnModel model_;
  OwnModel::Inputs inputs_{};
};

}  // namespace

std::unique_ptr<Airframe> make_airframe(const Options& options, const OwnModel& model) {
  return std::make_unique<OwnAirframe>(options, model);
}

}  // namespace berth::control
