#include "mock_autopilot.h"

#include <mavlink/common/mavlink.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace berth::testing {
namespace {

constexpr int kVelocityMask = 1479;

// In the order of Mode: LOITER, GUIDED, BRAKE, RTL; and Position, Offboard, Hold, Return.
constexpr std::array<std::uint32_t, 4> kArduCopterModes{5, 4, 17, 6};
constexpr std::array<std::uint32_t, 4> kPx4Modes{0x30000, 0x60000, 0x3040000, 0x5040000};

}  // namespace

struct MockAutopilot::Link {
  mavlink_message_t partial{};
  mavlink_message_t received{};
  mavlink_status_t reading{};
  mavlink_status_t writing{};
  std::string sent;

  template <class Fields, class Encode>
  void send(int system_id, const Fields& fields, const Encode& encode) {
    mavlink_message_t message{};
    encode(system_id, MAV_COMP_ID_AUTOPILOT1, &writing, &message, &fields);
    std::array<std::uint8_t, MAVLINK_MAX_PACKET_LEN> bytes{};
    sent.append(bytes.begin(), bytes.begin() + mavlink_msg_to_send_buffer(bytes.data(), &message));
  }
};

MockAutopilot::MockAutopilot(Make make, Response response)
    : setpoint_timeout(make == Make::px4 ? 1 : 3),
      make_(make),
      velocity_loop_(make_velocity_loop(response)),
      link_(std::make_unique<Link>()) {}

MockAutopilot::~MockAutopilot() = default;

void MockAutopilot::hover_at(const Vec3& position, Mode in_mode) {
  state = {position, {}};
  is_armed = true;
  mode = in_mode;
}

long MockAutopilot::count(int command) const {
  return std::count(commands.begin(), commands.end(), command);
}

void MockAutopilot::receive(std::string_view bytes) {
  const mavlink_message_t& message = link_->received;
  for (const char byte : bytes) {
    if (mavlink_frame_char_buffer(&link_->partial, &link_->reading, static_cast<std::uint8_t>(byte),
                                  &link_->received, nullptr) != MAVLINK_FRAMING_OK) {
      continue;
    }
    if (message.compid != 191) complaints.emplace_back("not from an onboard computer");
    if (message.msgid == MAVLINK_MSG_ID_SET_POSITION_TARGET_LOCAL_NED) take_setpoint();
    if (message.msgid == MAVLINK_MSG_ID_COMMAND_LONG) take_command();
    if (message.msgid == MAVLINK_MSG_ID_PARAM_SET) complaints.emplace_back("a parameter was set");
    if (message.msgid == MAVLINK_MSG_ID_PARAM_REQUEST_READ) {
      link_->send(system,
                  is_px4() ? mavlink_param_value_t{1, 1, 0, "COM_OF_LOSS_T", MAV_PARAM_TYPE_REAL32}
                           : mavlink_param_value_t{3, 1, 0, "GUID_TIMEOUT", MAV_PARAM_TYPE_REAL32},
                  mavlink_msg_param_value_encode_status);
    }
  }
}

void MockAutopilot::take_setpoint() {
  mavlink_set_position_target_local_ned_t target{};
  mavlink_msg_set_position_target_local_ned_decode(&link_->received, &target);
  const Vec3 velocity{target.vy, target.vx, -target.vz};
  if (target.target_system != system || target.coordinate_frame != MAV_FRAME_LOCAL_NED ||
      target.type_mask != kVelocityMask || target.yaw_rate != 0 || !std::isfinite(norm(velocity))) {
    complaints.emplace_back("a setpoint was not a finite velocity for this vehicle");
  }
  if (!has_setpoints()) stream_began_ = now_;
  setpoints.push_back({now_, velocity});
  takeoff_height_ = 0;
}

void MockAutopilot::take_command() {
  mavlink_command_long_t order{};
  mavlink_msg_command_long_decode(&link_->received, &order);
  if (order.target_system != system) complaints.emplace_back("a command was for another vehicle");
  commands.push_back(order.command);
  if (order.command != MAV_CMD_SET_MESSAGE_INTERVAL && commands_to_lose-- > 0) return;
  mavlink_command_ack_t ack{};
  ack.command = order.command;
  ack.result = obey(order.command, order.param1, order.param2, order.param3, order.param7)
                   ? MAV_RESULT_ACCEPTED
                   : MAV_RESULT_FAILED;
  link_->send(system, ack, mavlink_msg_command_ack_encode_status);
}

bool MockAutopilot::obey(int command, double first, double second, double third, double last) {
  switch (command) {
    case MAV_CMD_SET_MESSAGE_INTERVAL:
      if (first == MAVLINK_MSG_ID_LOCAL_POSITION_NED) state_interval = second / 1e6;
      return true;
    case kSetMode: {
      const bool is_hold = is_px4() && second == 4 && third == 3;
      const bool is_external =
          is_px4() ? second == 6 && has_setpoints() && now_ - stream_began_ > 1 : second == 4;
      if (first != 1 || !(is_hold || is_external)) return false;
      mode = is_hold ? Mode::hold : Mode::external;
      return true;
    }
    case kArm:
      if (second != 0) complaints.emplace_back("arming was forced");
      if (refuses_to_arm) {
        link_->send(system, mavlink_statustext_t{MAV_SEVERITY_CRITICAL, "Arm: No GPS\x1b", 0, 0},
                    mavlink_msg_statustext_encode_status);
        return false;
      }
      is_armed = first == 1;
      return true;
    case kTakeOff:
      if (is_px4() || !is_armed || mode != Mode::external || !is_on_ground()) return false;
      takeoff_height_ = last;
      return true;
    default:
      complaints.push_back("unknown command " + std::to_string(command));
      return false;
  }
}

bool MockAutopilot::has_setpoints() const {
  return !setpoints.empty() && now_ - setpoints.back().time <= setpoint_timeout;
}

Vec3 MockAutopilot::wanted_velocity() const {
  if (!is_armed || mode != Mode::external) return {};
  if (takeoff_height_ > 0) return {0, 0, std::min(1.0, takeoff_height_ - state.position[2])};
  if (!has_setpoints()) return {};
  const Vec3& velocity = setpoints.back().velocity;
  return is_on_ground() && !(is_px4() && velocity[2] > 0) ? Vec3{} : velocity;
}

void MockAutopilot::move() {
  if (is_px4() && mode == Mode::external && !setpoints.empty() && !has_setpoints()) {
    mode = Mode::failsafe;
  }
  if (state.position[2] > 0.9 * takeoff_height_) takeoff_height_ = 0;
  velocity_loop_(state, wanted_velocity());
  now_ += kResponseStep;
  stamp_ += stamp_rate * kResponseStep;
}

std::string MockAutopilot::run_until(double time) {
  while (now_ + kResponseStep / 2 < time) move();
  // Only ArduCopter announces a change of mode at once.
  if (sends_heartbeats && (now_ - heartbeat_sent_ >= 1 || (!is_px4() && mode != mode_sent_))) {
    send_heartbeat();
  }
  if (sends_state && now_ - state_sent_ >= state_interval) send_state();
  return std::exchange(link_->sent, {});
}

void MockAutopilot::send_heartbeat() {
  heartbeat_sent_ = now_;
  mode_sent_ = mode;
  mavlink_heartbeat_t heartbeat{};
  heartbeat.type = type;
  heartbeat.autopilot = is_px4() ? MAV_AUTOPILOT_PX4 : MAV_AUTOPILOT_ARDUPILOTMEGA;
  heartbeat.base_mode = is_armed ? 129 : 1;
  heartbeat.custom_mode = (is_px4() ? kPx4Modes : kArduCopterModes)[static_cast<int>(mode)];
  link_->send(system, heartbeat, mavlink_msg_heartbeat_encode_status);
}

void MockAutopilot::send_state() {
  state_sent_ = now_;
  const auto p = take<float, 3>(state.position + position_error);
  const auto v = take<float, 3>(state.velocity);
  const auto stamp = static_cast<std::uint32_t>(std::lround(1000 * stamp_));
  link_->send(system, mavlink_local_position_ned_t{stamp, p[1], p[0], -p[2], v[1], v[0], -v[2]},
              mavlink_msg_local_position_ned_encode_status);
  if (sends_footing) {
    mavlink_extended_sys_state_t footing{};
    footing.landed_state = takeoff_height_ > 0 ? MAV_LANDED_STATE_TAKEOFF : MAV_LANDED_STATE_IN_AIR;
    if (is_on_ground()) footing.landed_state = MAV_LANDED_STATE_ON_GROUND;
    link_->send(system, footing, mavlink_msg_extended_sys_state_encode_status);
  }
  if (is_px4()) {
    mavlink_odometry_t odometry{};
    odometry.reset_counter = resets;
    link_->send(system, odometry, mavlink_msg_odometry_encode_status);
  }
}

}  // namespace berth::testing
