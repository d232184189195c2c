#include "launch.h"

#include <algorithm>

#include "berth/sim/notes.h"
#include "failsafes.h"

namespace berth::flight {
namespace {

constexpr double kProofOfLife = 1.2;   // s of setpoints before PX4 will accept OFFBOARD
constexpr double kFootingTime = 2.5;   // s in which an autopilot that can report its footing will
constexpr double kLeastHeight = 0.5;   // m
constexpr double kClimbShare = 0.85;   // of the height, after which the flight begins
constexpr double kSpoolUpTime = 15;    // s
constexpr double kSlowestClimb = 0.3;  // m/s

}  // namespace

Launch::Progress Launch::prepare(double now, Vec3 position, bool is_someone_near) {
  const Telemetry& telemetry = autopilot_.telemetry();
  const Footing stands = footing(now);
  if (stands == Footing::unknown) return {Stage::waiting, "the autopilot to say if it is flying"};
  const bool is_flying = stands == Footing::in_air;
  const bool may_ask = options_.engage || options_.takeoff;
  if (!may_ask && !(is_flying && telemetry.is_in_our_mode())) {
    autopilot_.events() = {};
    return {Stage::waiting, std::string("the pilot to ") + (is_flying ? "" : "take off and ") +
                                "select " + std::string(telemetry.dialect().mode_name)};
  }
  if (stands == Footing::taking_off) return {Stage::waiting, "the take-off to end"};
  if (!is_flying) position[2] = scenario_.start.position[2];
  if (std::string reason = objection(stands, position); !reason.empty()) {
    return {Stage::refused, reason};
  }
  if (!is_flying && is_someone_near) return {Stage::waiting, "people to stand clear"};
  if (!telemetry.is_in_our_mode()) return engage(now);
  return is_flying ? Progress{Stage::ready} : start_takeoff(now);
}

Footing Launch::footing(double now) const {
  const Telemetry& telemetry = autopilot_.telemetry();
  if (!telemetry.heartbeat.is_armed) return Footing::on_ground;
  if (telemetry.footing != Footing::unknown || autopilot_.seconds_known(now) < kFootingTime) {
    return telemetry.footing;
  }
  return telemetry.fix.state.position[2] > kLeastHeight ? Footing::in_air : Footing::on_ground;
}

std::string Launch::objection(Footing footing, const Vec3& position) const {
  const Telemetry& telemetry = autopilot_.telemetry();
  if (std::string takeover = find_takeover(telemetry); !takeover.empty()) return takeover;
  if (footing == Footing::landing) return "the vehicle is landing";
  if (footing == Footing::on_ground) {
    if (!options_.takeoff) return "the vehicle is on the ground, and --takeoff was not given";
    const double ground = telemetry.fix.state.position[2];
    if (position[2] < ground + kLeastHeight) {
      return "the scenario starts less than " + text_of(kLeastHeight) +
             " m above the ground, which is at z = " + sim::in_hundredths(ground);
    }
  }
  if (!scenario_.is_within_bounds(position)) return "the vehicle is outside the scenario's bounds";
  if (scenario_.obstacle_gap(position, position) <= 0) return "the vehicle is within an obstacle";
  return {};
}

Launch::Progress Launch::engage(double now) {
  const Dialect& dialect = autopilot_.telemetry().dialect();
  if (!dialect.lives_on_setpoints || autopilot_.seconds_known(now) >= kProofOfLife) {
    autopilot_.request_mode(now);
  }
  return {Stage::waiting, "the autopilot to enter " + std::string(dialect.mode_name)};
}

Launch::Progress Launch::start_takeoff(double now) {
  const Telemetry& telemetry = autopilot_.telemetry();
  if (!telemetry.heartbeat.is_armed) {
    if (!options_.arm) return {Stage::waiting, "the pilot to arm"};
    autopilot_.request_arming(now);
    return {Stage::waiting, "the autopilot to arm"};
  }
  ground_ = telemetry.fix.state.position[2];
  climb_began_ = now;
  return {Stage::climbing};
}

Launch::Stage Launch::climb(double now) {
  const Telemetry& telemetry = autopilot_.telemetry();
  const double height = scenario_.start.position[2] - ground_;
  const Footing stands = footing(now);
  if (stands == Footing::in_air &&
      telemetry.fix.state.position[2] - ground_ >= kClimbShare * height) {
    return Stage::ready;
  }
  const double slowest = std::min(kSlowestClimb, scenario_.controller.vehicle.climb_limit() / 2);
  if (now - climb_began_ > kSpoolUpTime + height / slowest) return Stage::refused;
  if (stands == Footing::on_ground && !telemetry.dialect().lives_on_setpoints) {
    autopilot_.request_takeoff(height, now);
  }
  return Stage::climbing;
}

}  // namespace berth::flight
