#include "lane.h"

#include <algorithm>
#include <cmath>

namespace berth::control {
namespace {

constexpr double kInterval = 0.2;     // s between points
constexpr double kSlowStretch = 1.2;  // m before they are abreast
constexpr double kSlowing = 0.45;     // 1/s; relative speed allowed for each metre before that
constexpr double kLeaving = 1.5;      // 1/s; and for each metre past them
constexpr double kSideGain = 1.8;     // 1/s
constexpr double kSideShare = 0.9;    // of the speed limit
constexpr double kBrakingShare = 0.4;
constexpr double kWallEasing = 0.06;  // m farther from the wall, for each metre before that stretch
constexpr double kMostEasing = 0.2;   // m

}  // namespace

double peak_arousal(const arousal::Model& model, const Person& person, const Lane& lane,
                    double height) noexcept {
  const Vec2 velocity = person.velocity + lane.pace * lane.forward;
  double peak = 0;
  for (const double before : {-0.3, 0.0, 0.25, 0.5, 0.8, 1.2, 1.8, 2.6}) {  // m
    const Vec2 place =
        person.position + lane.beside - std::copysign(1.0, lane.pace) * before * lane.forward;
    peak = std::max(
        peak, model.felt_by(person, {{place[0], place[1], height}, {velocity[0], velocity[1], 0}}));
  }
  return peak;
}

Route follow_lane(const Lane& lane, const Person& person, const Vec3& start, const Vec2& goal,
                  double height, const dynamics::Limits<double>& limits,
                  LanePoints& points) noexcept {
  const double top_speed = limits.speed.horizontal;
  const double braking = kBrakingShare * limits.acceleration.horizontal;
  const auto approach = [&](double gain, double distance) {
    return std::min(gain * distance, std::sqrt(2 * braking * distance));
  };
  const Vec2 outward{-lane.forward[1], lane.forward[0]};
  const double offset = dot(lane.beside, outward);
  const double walk = dot(person.velocity, lane.forward);
  Vec3 place = start;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const double time = kInterval * static_cast<double>(i);
    points[i] = {time, place};
    const Vec2 from_them = horizontal(place) - person.position;
    const double to_meet =
        std::copysign(1.0, lane.pace) * (time * walk - dot(from_them, lane.forward));
    const double spare = std::max(to_meet - kSlowStretch, 0.0);

    const double easing = std::copysign(std::min(kWallEasing * spare, kMostEasing), offset);
    const double aside = offset - easing - dot(from_them, outward);
    const double across = std::copysign(
        std::min(approach(kSideGain, std::abs(aside)), kSideShare * top_speed), aside);

    const double haste =
        lane.pace > 0 ? approach(kSlowing, spare) + kLeaving * std::max(-to_meet, 0.0) : 0;
    const double to_goal = std::max(dot(goal - horizontal(place), lane.forward), 0.0);
    const double most = std::sqrt(squared(top_speed) - squared(across));
    const double along =
        std::clamp(std::min(walk + lane.pace + haste, approach(kSideGain, to_goal)), -most, most);
    const Vec2 velocity = across * outward + along * lane.forward;
    const double climb = std::clamp(height - place[2], -limits.speed.down, limits.speed.up);
    place = place + kInterval * Vec3{velocity[0], velocity[1], climb};
  }
  return points;
}

}  // namespace berth::control
