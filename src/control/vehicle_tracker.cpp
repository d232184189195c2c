#include "vehicle_tracker.h"

#include <algorithm>
#include <utility>

namespace berth::control {
namespace {

constexpr std::size_t kCommandsInFlight = 2048;  // a second's delay, at 2 kHz
constexpr double kCalmPrior = 0.1;               // s of still air that the estimate starts from
constexpr double kLongestWindSample = 2;         // s
constexpr double kStrongestWind = 0.9;           // of the acceleration limit; some must be left
constexpr double kQuickestWind = 0.4;            // of `wind_time`
constexpr double kDragTime = 0.4;     // s; the estimate must outrun the runaway that it prevents
constexpr double kTellingDrag = 0.5;  // m/s²; where it is more, drag is blamed before the wind

constexpr double kShortestSample = 1e-6;   // s
constexpr double kQuickestReaction = 0.1;  // s, besides the period and the lags
constexpr double kThrustSmoothing = 0.15;  // s

constexpr Range kStateRange{-1e12, 1e12};

VehicleState with_extra(const VehicleState& state, const Vec3& acceleration, double seconds) {
  return {state.position + (squared(seconds) / 2) * acceleration,
          state.velocity + seconds * acceleration};
}

}  // namespace

VehicleTracker::VehicleTracker(const Options& options, const Airframe& airframe)
    : options_(options),
      airframe_(airframe),
      commands_(options.delay > 0 ? kCommandsInFlight : 1),
      response_(options.vehicle.max_acceleration),
      disturbance_(options.axes) {}

bool VehicleTracker::observe(double elapsed, const VehicleState& measured,
                             std::span<const double> other_states) noexcept {
  const int axes = options_.axes;
  const Vec3 velocity_then = body_of(state_).velocity;
  state_ = predict(elapsed);
  now_ += elapsed;
  VehicleState expected = body_of(state_);
  const bool is_telling = elapsed > kShortestSample && elapsed <= kLongestWindSample &&
                          kVelocityRange.holds(expected.velocity - velocity_then);
  Vec3 promised{};
  Vec3 delivered{};
  if (is_telling) {
    promised = (1 / elapsed) * (expected.velocity - velocity_then) - wind_;
    delivered = response_.advance(promised, elapsed);
    expected = with_extra(expected, delivered - promised, elapsed);
  }
  const Vec3 velocity = on_flown_axes(measured.velocity);
  const bool has_position = kPositionRange.holds(measured.position);
  const bool has_velocity = kVelocityRange.holds(velocity);
  if (is_telling && has_velocity && state_was_measured_) {
    const Vec3 miss = has_position ? on_flown_axes(measured.position - expected.position) : Vec3{};
    learn(elapsed, {miss, velocity - expected.velocity}, promised, delivered);
  }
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
  situation.response = response_.response();
  situation.disturbance = disturbance_.estimate();
  const VehicleState now = body_of(state_);
  VehicleState then = body_of(situation.full_state);
  if (options_.delay > 0) {
    const Vec3 promised = (1 / options_.delay) * (then.velocity - now.velocity) - wind_;
    then = with_extra(then, (situation.response.gain - 1) * promised, options_.delay);
  }
  situation.state = response_.lead(then, wind_);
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

void VehicleTracker::learn(double elapsed, const VehicleState& surprise, const Vec3& promised,
                           const Vec3& delivered) noexcept {
  const Vec3 expected = delivered + wind_;
  const Vec3 measured = expected + (1 / elapsed) * surprise.velocity;
  acceleration_ =
      acceleration_ + (elapsed / (elapsed + kThrustSmoothing)) * (measured - acceleration_);
  // What it did without being asked shows nothing.
  shown_ = std::max(shown_, std::min(norm(horizontal(acceleration_)), norm(horizontal(expected))));
  disturbance_.observe(elapsed, surprise,
                       kQuickestReaction + period_of(options_) + options_.delay + airframe_.lag() +
                           response_.response().lag);
  if (options_.prediction.wind_time == 0) return;
  explain_surprise(elapsed, surprise.velocity);
  if (const auto revision =
          response_.learn(promised, measured, disturbance_.persistence() > 0, elapsed)) {
    wind_ = {revision->wind[0], revision->wind[1], wind_[2]};
    disturbance_.discount(revision->unexplained);
  }
  const double strongest = kStrongestWind * options_.vehicle.max_acceleration;
  wind_ = dynamics::Limit<double>{strongest, strongest, strongest, false}(wind_);
}

// A plain average at first, so that it settles quickly; then an exponential one. Making up for drag
// that is not there would push harder the faster the vehicle went, until it could not brake.
void VehicleTracker::explain_surprise(double elapsed, const Vec3& velocity_surprise) noexcept {
  // Gusts are followed sooner where noise does not hide them.
  const double window = options_.prediction.wind_time *
                        std::clamp(1 - disturbance_.persistence(), kQuickestWind, 1.0);
  const double evidence = std::min(kCalmPrior + wind_evidence_, window) + elapsed;
  const double drag_evidence = std::min(evidence, kDragTime + elapsed);
  wind_evidence_ += elapsed;
  const Vec3 drag = airframe_.drag_at(body_of(state_).velocity);
  for (int axis = 0; axis < options_.axes; ++axis) {
    const double surprise = velocity_surprise[axis];
    const double change =
        surprise / drag_evidence * drag[axis] / (squared(drag[axis]) + squared(kTellingDrag));
    const double before =
        std::exchange(missing_share_[axis], std::clamp(missing_share_[axis] + change, 0.0, 1.0));
    const double explained = (missing_share_[axis] - before) * drag[axis] * drag_evidence;
    wind_[axis] += (surprise - explained) / evidence;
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
