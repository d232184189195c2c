#include "vehicle_tracker.h"

#include <algorithm>
#include <utility>

namespace berth::control {
namespace {

constexpr std::size_t kCommandsInFlight = 2048;  // a second's delay, at 2 kHz
constexpr double kCalmPrior = 0.1;               // s of still air that the estimate starts from
constexpr double kLongestWindSample = 2;         // s
constexpr double kStrongestWind = 0.9;           // of the acceleration limit; some must be left
constexpr double kDragTime = 0.4;     // s; the estimate must outrun the runaway that it prevents
constexpr double kTellingDrag = 0.5;  // m/s²; where it is more, drag is blamed before the wind

constexpr Range kStateRange{-1e12, 1e12};

}  // namespace

VehicleTracker::VehicleTracker(const Options& options, const Airframe& airframe)
    : options_(options),
      airframe_(airframe),
      commands_(options.delay > 0 ? kCommandsInFlight : 1) {}

bool VehicleTracker::observe(double elapsed, const VehicleState& measured,
                             std::span<const double> other_states) noexcept {
  const int axes = options_.axes;
  state_ = predict(elapsed);
  now_ += elapsed;
  const VehicleState expected = body_of(state_);
  const Vec3 velocity = on_flown_axes(measured.velocity);
  const bool has_position = kPositionRange.holds(measured.position);
  const bool has_velocity = kVelocityRange.holds(velocity);
  if (has_velocity && state_was_measured_) explain_surprise(elapsed, velocity - expected.velocity);
  dynamics::place(state_, axes, has_position ? measured.position : expected.position,
                  has_velocity ? velocity : expected.velocity);
  if (has_position) altitude_ = measured.position[2];
  state_was_measured_ = has_velocity;
  if (!std::exchange(has_begun_, true) || !kStateRange.holds(state_)) settle();

  const bool has_others = std::ssize(other_states) == airframe_.kernels().states - 2 * axes &&
                          std::all_of(other_states.begin(), other_states.end(),
                                      [](double value) { return kStateRange.holds(value); });
  if (has_others) std::copy(other_states.begin(), other_states.end(), &state_[2 * axes]);
  return has_position && has_velocity && (has_others || other_states.empty());
}

// At the start, and if a model has run away, the vehicle is taken to have been flying steadily.
void VehicleTracker::settle() noexcept {
  for (double& value : state_.values) value = kStateRange.holds(value) ? value : 0;
  commands_[newest_] = {-kInfinity, airframe_.settle(state_)};
}

void VehicleTracker::add_command(const Vec3& command) noexcept {
  newest_ = (newest_ + 1) % commands_.size();
  commands_[newest_] = {now_ + options_.delay, command};
}

void VehicleTracker::correct_last_command(const Vec3& applied) noexcept {
  commands_[newest_].value = on_flown_axes(applied);
}

void VehicleTracker::write(Situation& situation) const noexcept {
  situation.full_state = predict(options_.delay);
  situation.state = body_of(situation.full_state);
  situation.wind = wind_;
  situation.missing_drag = missing_drag(situation.full_state);
}

FullState VehicleTracker::predict(double seconds) const noexcept {
  const auto aged = [&](std::size_t age) -> const Command& {
    return commands_[(newest_ + commands_.size() - age) % commands_.size()];
  };
  std::size_t acting = 0;
  while (acting + 1 < commands_.size() && aged(acting).acts_from > now_) ++acting;

  FullState state = state_;
  double done = 0;
  for (std::size_t age = acting; done < seconds; --age) {
    const double until =
        age == 0 ? seconds : std::clamp(aged(age - 1).acts_from - now_, done, seconds);
    airframe_.advance(state, aged(age).value, wind_ + missing_drag(state), until - done);
    done = until;
  }
  return state;
}

VehicleState VehicleTracker::body_of(const FullState& state) const noexcept {
  VehicleState body{{0, 0, altitude_}, {}};
  dynamics::locate(state, options_.axes, body.position, body.velocity);
  return body;
}

// A plain average at first, so that it settles quickly; then an exponential one. Making up for drag
// that is not there would push harder the faster the vehicle went, until it could not brake.
void VehicleTracker::explain_surprise(double elapsed, const Vec3& velocity_surprise) noexcept {
  const double window = options_.prediction.wind_time;
  if (window == 0 || elapsed > kLongestWindSample) return;
  const double evidence = std::min(kCalmPrior + wind_evidence_, window) + elapsed;
  const double drag_evidence = std::min(evidence, kDragTime + elapsed);
  wind_evidence_ += elapsed;
  const double strongest = kStrongestWind * options_.vehicle.max_acceleration;
  const Vec3 drag = airframe_.drag_at(body_of(state_).velocity);
  for (int axis = 0; axis < options_.axes; ++axis) {
    const double surprise = velocity_surprise[axis];
    const double change =
        surprise / drag_evidence * drag[axis] / (squared(drag[axis]) + squared(kTellingDrag));
    const double before =
        std::exchange(missing_share_[axis], std::clamp(missing_share_[axis] + change, 0.0, 1.0));
    const double explained = (missing_share_[axis] - before) * drag[axis] * drag_evidence;
    wind_[axis] =
        std::clamp(wind_[axis] + (surprise - explained) / evidence, -strongest, strongest);
  }
}

Vec3 VehicleTracker::missing_drag(const FullState& state) const noexcept {
  const Vec3 drag = airframe_.drag_at(body_of(state).velocity);
  return make_vec<3>([&](int axis) { return missing_share_[axis] * drag[axis]; });
}

Vec3 VehicleTracker::on_flown_axes(Vec3 vector) const noexcept {
  if (options_.axes == 2) vector[2] = 0;
  return vector;
}

}  // namespace berth::control
