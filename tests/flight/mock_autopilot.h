// A stand-in for ArduCopter or PX4. It shares no code with the flight module but MAVLink's own.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "berth/world/world.h"
#include "response.h"

namespace berth::testing {

enum class Make { arducopter, px4 };

/// Positions and velocities here are east, north, up.
class MockAutopilot {
 public:
  enum class Mode { piloted, external, hold, failsafe };

  struct Setpoint {
    double time;
    Vec3 velocity;
  };

  static constexpr int kTakeOff = 22;
  static constexpr int kSetMode = 176;
  static constexpr int kArm = 400;

  /// It starts on the ground, disarmed, in the pilot's hands.
  explicit MockAutopilot(Make make, Response response = Response::prompt);
  ~MockAutopilot();

  void hover_at(const Vec3& position, Mode in_mode = Mode::external);
  void receive(std::string_view bytes);
  /// Flies on to `time`, and returns what it sent meanwhile.
  std::string run_until(double time);

  /// How many of this command it has been sent.
  [[nodiscard]] long count(int command) const;

  VehicleState state{};
  Mode mode = Mode::piloted;
  bool is_armed = false;
  int system = 7;
  int type = 2;             // a quadrotor
  double setpoint_timeout;  // s

  // Faults.
  Vec3 position_error{};
  int resets = 0;
  bool sends_heartbeats = true;
  bool sends_state = true;
  bool sends_footing = true;
  double stamp_rate = 1;      // of its clock
  double state_interval = 1;  // s; a request changes it
  int commands_to_lose = 0;   // of those that change the mode, arm or take off
  bool refuses_to_arm = false;

  std::vector<Setpoint> setpoints;
  std::vector<int> commands;
  std::vector<std::string> complaints;  // what a real autopilot would have misread

 private:
  struct Link;

  [[nodiscard]] bool is_px4() const { return make_ == Make::px4; }
  [[nodiscard]] bool is_on_ground() const { return state.position[2] <= 0; }
  [[nodiscard]] bool has_setpoints() const;
  [[nodiscard]] Vec3 wanted_velocity() const;
  void take_setpoint();
  void take_command();
  bool obey(int command, double first, double second, double third, double last);
  void move();
  void send_heartbeat();
  void send_state();

  Make make_;
  VelocityLoop velocity_loop_;
  std::unique_ptr<Link> link_;
  double now_ = 0;
  double stamp_ = 100;
  double heartbeat_sent_ = -1;
  double state_sent_ = -1;
  double stream_began_ = 0;
  double takeoff_height_ = 0;  // while ArduCopter is taking off
  Mode mode_sent_ = Mode::piloted;
};

}  // namespace berth::testing
