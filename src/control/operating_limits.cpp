#include "operating_limits.h"

#include <algorithm>
#include <cmath>

namespace berth::control {
namespace {

constexpr double kDeviations = 2.5;     // of a disturbance, that are allowed for
constexpr double kOverspeed = 0.05;     // of a speed limit, that a gust may add
constexpr double kLeastSpeed = 0.4;     // of the limit, however gusty it is
constexpr double kLeastBraking = 0.15;  // of the limit, however windy it is
// Plans ask for this much at first, and then for this many times what the vehicle has shown.
constexpr double kFirstTry = 2.5;  // m/s²
constexpr double kLastResort = 1.5;
constexpr double kBoldness = 1.6;
constexpr double kLeastClearance = 0.01;  // m
// Anyone may turn towards the vehicle. The usual margin allows for one that is out of their way
// in this time, and each second more calls for this much more room.
constexpr double kUsualDodge = 0.8;     // s
constexpr double kDodgingRoom = 2;      // m/s
constexpr double kMostDodgingRoom = 3;  // m

double with_reserve(double limit, double reserve) {
  return std::clamp((1 + kOverspeed) * limit - reserve, kLeastSpeed * limit, limit);
}

/// From rest.
double time_to_move(double distance, double speed, double acceleration) {
  const double peak = std::min(speed, std::sqrt(2 * acceleration * distance)) + 1e-9;
  return distance / peak + peak / (2 * acceleration);
}

}  // namespace

dynamics::Limits<double> limits_of(const Options& options, const Situation& situation) noexcept {
  const Vehicle& vehicle = options.vehicle;
  const double thrust = situation.thrust.value_or(vehicle.max_acceleration);
  return {
      {std::min(usable_speed(options), situation.speed_limit),
       with_reserve(vehicle.climb_limit(), situation.speed_reserve),
       with_reserve(vehicle.descent_limit(), situation.speed_reserve), vehicle.limits_each_axis},
      {thrust, thrust, thrust, vehicle.limits_each_axis},
      situation.wind};
}

void set_operating_limits(const Options& options, const Airframe& airframe, double shown,
                          Situation& situation) noexcept {
  const Response& response = situation.response;
  const Disturbance& disturbance = situation.disturbance;
  const double asked = std::min({options.vehicle.max_acceleration, airframe.acceleration_limit(),
                                 response.saturation, kRiseTime * response.jerk});
  // Whatever it seems to lack, it is allowed to try to hold its place in the wind.
  const double wind = norm(horizontal(situation.wind));
  const double most = options.vehicle.max_acceleration;
  situation.acceleration_limit = std::min(std::max(response.gain * asked, 1.3 * wind), most);
  // What was learned may be wrong, so a stop that is in trouble may ask for more.
  situation.thrust = std::max(
      situation.acceleration_limit,
      response.gain * std::min({kLastResort * asked, most, airframe.acceleration_limit()}));
  if (options.safety.braking_share == 0) return;

  const double thrust = std::min(situation.acceleration_limit, airframe.most_acceleration());
  const double trusted = std::min(thrust, wind + std::max(shown, kAssumedAcceleration));
  situation.tried_acceleration = wind + std::max(kFirstTry, kBoldness * shown);
  situation.braking =
      std::max(options.safety.braking_share * (trusted - wind - disturbance.acceleration),
               kLeastBraking * trusted);
  situation.speed_reserve = kDeviations * disturbance.velocity;
  situation.speed_limit =
      std::min(usable_speed(options, thrust - wind, airframe.lag() + response.lag),
               with_reserve(options.vehicle.max_speed, situation.speed_reserve));
  // A path bows out between the ends of a step, and a lagging vehicle cuts the corners of its plan.
  const double bow = thrust * (squared(std::min(options.step, 0.1)) + squared(response.lag)) / 8;
  situation.clearance = kLeastClearance + bow + kDeviations * disturbance.position;

  const double dodge =
      options.delay + airframe.lag() + response.lag +
      time_to_move(options.vehicle.radius + options.safety.distance, situation.speed_limit,
                   std::max(thrust - wind, situation.braking));
  situation.dodging_room = std::clamp(kDodgingRoom * (dodge - kUsualDodge), 0.0, kMostDodgingRoom);
}

}  // namespace berth::control
