#include <algorithm>
#include <cmath>

#include "airframe.h"
#include "berth/dynamics/linear_motion.h"
#include "berth/dynamics/linear_step.h"

namespace berth::control {

extern const ModelKernels kLevelIdentified;
extern const ModelKernels kSpatialIdentified;
extern const ModelKernels kLevelCoupled;
extern const ModelKernels kSpatialCoupled;

namespace {

class IdentifiedAirframe final : public SteeredAirframe {
 public:
  IdentifiedAirframe(const Options& options, const dynamics::LinearModel& model)
      : SteeredAirframe(options),
        motion_(model, options.axes),
        takes_velocity_(model.command == dynamics::Command::velocity),
        max_acceleration_(std::min(options.vehicle.max_acceleration, rate_limited_acceleration())) {
    const dynamics::Limits<double> limits = limits_of(options, {});
    most_input_ = takes_velocity_ ? limits.speed : limits.acceleration;
    if (!takes_velocity_) hold_back_overshoot(options.vehicle.max_acceleration);
    if (motion_.has_separate_axes()) {
      axes_ == 2 ? resample<2, true>(kLevelIdentified) : resample<3, true>(kSpatialIdentified);
    } else {
      axes_ == 2 ? resample<2, false>(kLevelCoupled) : resample<3, false>(kSpatialCoupled);
    }
    for (int axis = 0; axis < axes_; ++axis) {
      lag_ = std::max(lag_, lag_of(axis));
      most_acceleration_ = std::min(
          most_acceleration_,
          takes_velocity_
              ? kept_over(axis, step_) * max_acceleration_
              : motion_.response(axis).gain * (axis < 2 ? most_input_.horizontal : most_input_.up));
      boost_[axis] = std::max(1.0, kept_over(axis, step_) / kept_over(axis, period_of(options)));
    }
  }

  [[nodiscard]] const ModelKernels& kernels() const noexcept override { return *kernels_; }
  [[nodiscard]] double delay() const noexcept override { return motion_.delay(); }
  [[nodiscard]] double lag() const noexcept override { return lag_; }
  [[nodiscard]] double acceleration_limit() const noexcept override { return max_acceleration_; }
  [[nodiscard]] double most_acceleration() const noexcept override { return most_acceleration_; }
  [[nodiscard]] double response_time() const noexcept override {
    constexpr double kLags = 2.5;  // feedback this much slower than the lag hardly overshoots
    return std::max(step_, kLags * lag_);
  }

  void advance(FullState& state, const Vec3& command, const Vec3& wind,
               double seconds) const noexcept override {
    motion_.advance(state, command, wind, seconds);
  }

  Vec3 settle(FullState& state) const noexcept override { return motion_.settle(state); }

  [[nodiscard]] Vec3 command_for(const FullState& state, const Vec3& acceleration,
                                 double seconds) const noexcept override {
    return steer(state, make_vec<3>([&](int axis) { return boost_[axis] * acceleration[axis]; }),
                 seconds);
  }

  [[nodiscard]] Vec3 acceleration_of(const Vec3& command,
                                     const Vec3& velocity) const noexcept override {
    return make_vec<3>([&](int axis) {
      return motion_.response(axis).acceleration_of(command[axis], velocity[axis]) / boost_[axis];
    });
  }

  [[nodiscard]] Vec3 drag_at(const Vec3& velocity) const noexcept override {
    if (takes_velocity_) return {};
    return make_vec<3>([&](int axis) { return motion_.response(axis).drag * velocity[axis]; });
  }

 private:
  [[nodiscard]] std::span<const std::byte> model_bytes() const noexcept override { return bytes_; }

  /// A velocity that is asked for can change only as fast as the rate limit, and so can the
  /// vehicle.
  [[nodiscard]] double rate_limited_acceleration() const noexcept {
    const double rate = motion_.model().input_rate_limit;
    return takes_velocity_ ? rate : kRiseTime * rate * motion_.response(0).gain;
  }

  template <class Scalar>
  [[nodiscard]] dynamics::Steering<Scalar> steering(double seconds) const noexcept {
    constexpr double kUnlimited = 1e6;
    const auto command_for = [&](double acceleration, double velocity) {
      return make_vec<3>([&](int axis) {
        return axis < axes_ ? motion_.response(axis).command_for(acceleration, velocity) : 0;
      });
    };
    const Vec3 at_rest = command_for(0, 0);
    return {take<Scalar, 3>(command_for(1, 0) - at_rest),
            take<Scalar, 3>(command_for(0, 1) - at_rest), take<Scalar, 3>(at_rest),
            most_input_.as<Scalar>(),
            static_cast<Scalar>(std::min(motion_.model().input_rate_limit * seconds, kUnlimited))};
  }

  // The last input may be past the limit, if someone else sent it.
  [[nodiscard]] Vec3 steer(const FullState& state, const Vec3& acceleration,
                           double seconds) const noexcept {
    const auto part = [&](int first) {
      return make_vec<3>([&](int axis) { return axis < axes_ ? state[first + axis] : 0; });
    };
    return most_input_(steering<double>(seconds).input_for(acceleration, part(axes_),
                                                           part(motion_.model().states)));
  }

  /// The share of its first acceleration that a command gives on average, if it is held this long.
  [[nodiscard]] double kept_over(int axis, double seconds) const noexcept {
    const double decay = std::max(motion_.response(axis).drag * seconds, 1e-9);
    return -std::expm1(-decay) / decay;
  }

  /// Asks for `wanted` along an axis for a while, and shows `visit` the time and the acceleration.
  template <class Visit>
  void push(FullState& state, int axis, double wanted, const Visit& visit) const noexcept {
    constexpr double kLongestRise = 3;  // s
    Vec3 acceleration{};
    acceleration[axis] = wanted;
    for (int step = 1; step * step_ <= kLongestRise; ++step) {
      const double before = state[axes_ + axis];
      motion_.advance(state, steer(state, acceleration, step_), {}, step_);
      visit(step * step_, (state[axes_ + axis] - before) / step_);
    }
  }

  /// The limit is on what the vehicle does, and an autopilot overshoots most on a reversal.
  void hold_back_overshoot(double limit) noexcept {
    for (int axis = 0; axis < axes_; ++axis) {
      FullState state{};
      motion_.settle(state);
      double peak = 0;
      double most_used = 0;
      for (const double sense : {-1, 1}) {
        push(state, axis, sense * max_acceleration_, [&](double, double acceleration) {
          peak = std::max(peak, std::abs(acceleration));
          most_used = std::max(most_used, std::abs(state[motion_.model().states + axis]));
        });
      }
      if (peak <= 1.001 * limit) continue;
      const double most = 0.98 * most_used * limit / peak;
      if (axis < 2) {
        most_input_.horizontal = most;
      } else {
        most_input_.up = most_input_.down = most;
      }
    }
  }

  [[nodiscard]] double lag_of(int axis) const noexcept {
    FullState state{};
    motion_.settle(state);
    double peak = 0;
    double lag = 0;
    push(state, axis, max_acceleration_, [&](double time, double acceleration) {
      if (acceleration <= peak) return;
      peak = acceleration;
      lag = time - state[axes_ + axis] / peak;
    });
    return lag;
  }

  /// The model is linear, so its response to each unit state and input is a column.
  template <int Axes, bool Separate>
  void resample(const ModelKernels& kernels) {
    using Step = dynamics::LinearStep<Axes, Separate>;
    const auto after_a_step = [&](int unit) {
      FullState state{};
      state[unit] = 1;
      Vec3 command{};
      std::copy_n(&state[Step::kRows], Axes, command.values.begin());
      motion_.advance(state, command, {}, step_);
      return state;
    };
    FullState offset{};
    motion_.advance(offset, {}, {}, step_);
    const auto columns = make_vec<Step::kStates>(
        [&](int unit) { return take<float, Step::kRows>(after_a_step(unit) - offset); });

    const Step step{
        steering<float>(step_), make_vec<Step::kRows>([&](int row) {
          return typename Step::Row{
              make_vec<Step::kSources>([&](int i) { return columns[Step::source(row, i)][row]; }),
              make_vec<Step::kDrivers>(
                  [&](int i) { return columns[Step::kRows + Step::driver(row, i)][row]; }),
              static_cast<float>(offset[row])};
        })};
    const auto bytes = std::as_bytes(std::span(&step, 1));
    bytes_.assign(bytes.begin(), bytes.end());
    kernels_ = &kernels;
  }

  dynamics::LinearMotion motion_;
  bool takes_velocity_;
  double max_acceleration_;
  dynamics::Limit<double> most_input_{};
  const ModelKernels* kernels_ = nullptr;
  std::vector<std::byte> bytes_;
  double lag_ = 0;
  double most_acceleration_ = kInfinity;
  Vec3 boost_{1, 1, 1};  // rollouts renew a command at each step, but it is held for a period
};

}  // namespace

std::unique_ptr<Airframe> make_airframe(const Options& options,
                                        const dynamics::LinearModel& model) {
  return std::make_unique<IdentifiedAirframe>(options, model);
}

}  // namespace berth::control
