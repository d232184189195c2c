#include "response.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "berth/dynamics/linear_motion.h"
#include "berth/io/dynamics_file.h"

namespace berth::testing {
namespace {

Vec3 no_longer_than(const Vec3& vector, double length) {
  return (1 / std::max(1.0, norm(vector) / length)) * vector;
}

/// One step of a first-order lag.
void follow(Vec3& value, const Vec3& target, double lag) {
  value = value + (1 - std::exp(-kResponseStep / lag)) * (target - value);
}

void accelerate(VehicleState& state, const Vec3& acceleration) {
  state.velocity = state.velocity + kResponseStep * acceleration;
  state.position = state.position + kResponseStep * state.velocity;
}

void answer_promptly(VehicleState& state, const Vec3& setpoint) {
  accelerate(state, no_longer_than(2.0 * (setpoint - state.velocity), 2.5));
}

// The model takes its own, longer steps, and each one's change of velocity is spread over it.
class IdentifiedLoop {
 public:
  void operator()(VehicleState& state, const Vec3& setpoint) {
    const double step = motion_.model().step;
    if (calls_++ % std::lround(step / kResponseStep) == 0) {
      delayed_.push_back(setpoint);
      VehicleState next;
      dynamics::place(full_state_, 3, state.position, state.velocity);
      motion_.advance(full_state_, delayed_.front(), {}, step);
      dynamics::locate(full_state_, 3, next.position, next.velocity);
      delayed_.pop_front();
      acceleration_ = (1 / step) * (next.velocity - state.velocity);
    }
    accelerate(state, acceleration_);
  }

 private:
  dynamics::LinearMotion motion_{
      io::read_dynamics_model(BERTH_SOURCE_DIR "/models/arducopter_velocity.yaml"), 3};
  dynamics::FullState full_state_{};
  std::deque<Vec3> delayed_ = std::deque<Vec3>(motion_.model().input_delay);
  Vec3 acceleration_{};
  long calls_ = 0;
};

// The derivative is of the velocity, not of the error. The integrator is held back only when the
// thrust saturates, which these flights do not reach.
class Px4Loop {
 public:
  void operator()(VehicleState& state, const Vec3& setpoint) {
    constexpr Vec3 kP{1.8, 1.8, 4};
    constexpr Vec3 kI{0.4, 0.4, 2};
    constexpr Vec3 kD{0.2, 0.2, 0};
    constexpr double kAtFullTilt = 9.81;   // m/s², at 45°
    constexpr double kAttitudeLag = 0.15;  // s; 1 / MC_ROLL_P
    constexpr double kRateLag = 0.05;      // s, of the rate loop and the motors
    Vec3 wanted{};
    for (int axis = 0; axis < 3; ++axis) {
      const double error = setpoint[axis] - state.velocity[axis];
      wanted[axis] = kP[axis] * error + integral_[axis] - kD[axis] * acceleration_[axis];
      integral_[axis] += kI[axis] * error * kResponseStep;
    }
    follow(attitude_, no_longer_than(wanted, kAtFullTilt), kAttitudeLag);
    follow(acceleration_, attitude_, kRateLag);
    accelerate(state, acceleration_);
  }

 private:
  Vec3 integral_{};
  Vec3 attitude_{};  // as an acceleration
  Vec3 acceleration_{};
};

// The setpoint is shaped into a target velocity, which the vehicle tracks. The shaping is a
// square-root controller of gain jerk / acceleration. Its root begins just where the acceleration
// is capped, so only the linear part shows.
class SlowArduCopterLoop {
 public:
  void operator()(VehicleState& state, const Vec3& setpoint) {
    constexpr double kAcceleration = 1;    // m/s²; WPNAV_ACCEL
    constexpr double kJerk = 5;            // m/s³; PSC_JERK_XY
    constexpr double kTrackingGain = 2;    // per second; PSC_VELXY_P
    constexpr double kAttitudeLag = 0.12;  // s
    const Vec3 wanted =
        no_longer_than((kJerk / kAcceleration) * (setpoint - target_), kAcceleration);
    shaped_ = shaped_ + no_longer_than(wanted - shaped_, kJerk * kResponseStep);
    target_ = target_ + kResponseStep * shaped_;
    follow(acceleration_, shaped_ + kTrackingGain * (target_ - state.velocity), kAttitudeLag);
    accelerate(state, acceleration_);
  }

 private:
  Vec3 target_{};  // m/s
  Vec3 shaped_{};  // the target's acceleration
  Vec3 acceleration_{};
};

}  // namespace

VelocityLoop make_velocity_loop(Response response) {
  if (response == Response::identified) return IdentifiedLoop{};
  if (response == Response::px4_pid) return Px4Loop{};
  if (response == Response::slow_arducopter) return SlowArduCopterLoop{};
  return answer_promptly;
}

}  // namespace berth::testing
