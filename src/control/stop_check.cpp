#include "stop_check.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "berth/dynamics/linear_model.h"

namespace berth::control {
namespace {

constexpr double kLongestPiece = 0.1;  // s of a stop that counts as straight
constexpr int kMostPieces = 2000;
constexpr double kAtRest = 0.02;  // m/s
constexpr double kSwerve = 0.6;   // rad between the braking and straight back
// The costs keep the whole clearance, so that noise alone seldom trips the check.
constexpr double kClearanceShare = 0.75;
constexpr float kRounding = 1e-4F;  // m
constexpr int kDirections = 8;
constexpr int kHalvings = 4;

Vec3 turned(const Vec3& vector, double angle) {
  return seen_along(Vec2{std::cos(angle), -std::sin(angle)}, vector);
}

template <int Axes>
Exposure<float> exposure_to_what_stands(const Problem& problem, const Vec3& from, const Vec3& to,
                                        int step) {
  const Move<float, Axes> move{step, 0, 0, take<float, 2>(from), take<float, Axes>(to), {}};
  Exposure<float> exposure;
  expose_to_obstacles(problem, move, true, exposure);
  for (const PersonHazard& person :
       std::span(problem.at(problem.crowd), problem.at(problem.schedule)[step].people)) {
    if (squared_norm(horizontal(move.to) - person.position) > person.squared_near) continue;
    // Someone who walks away may halt. Braking is no answer to someone who comes nearer.
    if (dot(person.position, person.velocity) < 0 &&
        !Person{.velocity = take<double, 2>(person.velocity)}.is_standing())
      continue;
    expose_to_body(problem, person, disc_gap(move.from, horizontal(move.to), person.position, 0.0F),
                   move.to, exposure);
  }
  return exposure;
}

}  // namespace

Vec3 feasible_acceleration(const dynamics::Limits<double>& limits, const Response& response,
                           double response_time, const Vec3& net, const Vec3& last,
                           const Vec3& velocity, double seconds) noexcept {
  const Vec3 limited = limits.within_both(net, velocity, 1 / std::max(response_time, seconds));
  if (response.jerk == kInfinity) return limited;
  return dynamics::rate_limited(last, limited, response.gain * response.jerk * seconds);
}

StopCheck::StopCheck(const Options& options, const Airframe& airframe, const Situation& situation,
                     const Problem& problem) noexcept
    : options_(options),
      airframe_(airframe),
      situation_(situation),
      problem_(problem),
      limits_(limits_of(options, situation)),
      needed_(room_along({}, {}, 0)) {
  needed_ = {std::min(needed_.obstacles - kRounding,
                      static_cast<float>(kClearanceShare * situation.clearance)),
             std::min(needed_.people - kRounding, 0.0F)};
}

StopCheck::Room StopCheck::room_along(const Vec3& from, const Vec3& to,
                                      double seconds) const noexcept {
  const int step = std::min(static_cast<int>(seconds / options_.step) + 1, problem_.steps - 1);
  const Exposure<float> exposure = options_.axes == 2
                                       ? exposure_to_what_stands<2>(problem_, from, to, step)
                                       : exposure_to_what_stands<3>(problem_, from, to, step);
  return {exposure.obstacle_gap, exposure.person_gap};
}

// It holds `first` for a period, and then brakes at the angle `turn` to its motion.
StopCheck::Shortfall StopCheck::fly_stop(const Vec3& first, double braking,
                                         double turn) const noexcept {
  const double longest = std::min(options_.step, kLongestPiece);
  const double period = std::max(period_of(options_), longest);
  const int pieces = static_cast<int>(std::ceil(period / longest - 1e-6));
  const double response_time = airframe_.response_time();
  // Braking that could not fade out in time would turn the vehicle back.
  const double fading = std::max({response_time, period, braking / situation_.response.jerk});
  const Vec2 sense{std::cos(turn), std::sin(turn)};

  VehicleState body{{}, situation_.state.velocity};
  FullState state = situation_.full_state;
  dynamics::place(state, options_.axes, body.position, body.velocity);
  Vec3 acceleration = situation_.last_acceleration;
  Shortfall shortfall;
  double fades_at = 0;  // s
  for (int piece = 0; piece < kMostPieces;) {
    const double speed = norm(body.velocity);
    if (piece > 0 && speed < kAtRest && norm(acceleration) * fading < 5 * kAtRest) break;
    Vec3 wanted = first;
    if (piece > 0) {
      const bool is_fading = speed < braking * fading;
      wanted = is_fading ? (-1 / fading) * body.velocity
                         : seen_along(sense, (-braking / speed) * body.velocity);
    }
    acceleration = feasible_acceleration(limits_, situation_.response, response_time, wanted,
                                         acceleration, body.velocity, period);
    const Vec3 command = airframe_.command_for(state, acceleration - situation_.wind, period);
    for (const int last = piece + pieces; piece < last; ++piece) {
      const Vec3 from = body.position;
      airframe_.advance(state, command, situation_.wind, period / pieces);
      dynamics::locate(state, options_.axes, body.position, body.velocity);
      const Room room = room_along(from, body.position, (piece + 1) * period / pieces);
      if (room.obstacles < std::min(needed_.obstacles, 0.0F))
        return {norm(body.velocity) + kAtRest, 0, 0};
      shortfall.obstacles =
          std::max<double>(shortfall.obstacles, needed_.obstacles - room.obstacles);
      shortfall.people = std::max<double>(shortfall.people, needed_.people - room.people);
    }
    // What is left after the braking has faded is only the drift of a steering law.
    if (speed > braking * fading) fades_at = piece * period / pieces;
    if (piece * period / pieces > fades_at + period + 4 * fading) break;
  }
  return shortfall;
}

StopCheck::Shortfall StopCheck::best_stop(const Vec3& first, double braking) const noexcept {
  Shortfall best = fly_stop(first, braking, 0);
  for (const double turn : {kSwerve, -kSwerve}) {
    if (!best.is_clear()) best = std::min(best, fly_stop(first, braking, turn));
  }
  return best;
}

// A bound on the length of any stop, which most updates need go no further than.
bool StopCheck::is_far_from_all() const noexcept {
  const double thrust = limits_.acceleration.horizontal + norm(situation_.wind);
  const double reaction = std::max(period_of(options_), kLongestPiece) + 2 * airframe_.lag() +
                          2 * thrust / situation_.response.jerk;
  const double speed = norm(situation_.state.velocity) + 1.5 * thrust * reaction;
  const double length =
      speed * (reaction + airframe_.response_time() + speed / (2 * situation_.braking));
  const auto within = static_cast<float>(length + situation_.clearance);
  const float reach = within + problem_.vehicle_radius;
  const Vec<float, 2> here{};
  const auto none = [&](const auto& slice, const auto& is_near) {
    return std::none_of(problem_.at(slice), problem_.at(slice) + slice.count, is_near);
  };
  const float below =
      options_.axes == 3 ? std::min(-problem_.fence_min[2], problem_.fence_max[2]) : within;
  return std::min(below, fence_gap(here, problem_.fence_min, problem_.fence_max)) >= within &&
         none(problem_.crowd,
              [&](const PersonHazard& person) {
                return norm(person.position) < within + person.keep_out;
              }) &&
         none(problem_.discs,
              [&](const DiscHazard& disc) { return norm(disc.center) < reach + disc.radius; }) &&
         none(problem_.polygons, [&](const PolygonHazard& polygon) {
           return fence_gap(here, polygon.near_min, polygon.near_max) > -within;
         });
}

std::optional<Vec3> StopCheck::replacement(const Vec3& wanted, bool escapes) const noexcept {
  const double braking = situation_.braking;
  if (braking == 0 || is_far_from_all()) return std::nullopt;
  const Shortfall as_wanted = best_stop(wanted, braking);
  if (as_wanted.is_clear()) return std::nullopt;

  // Straight back, and then all round, as hard as it can. Each also stops a climb or a descent.
  const double thrust = limits_.acceleration.horizontal;
  const Vec3& velocity = situation_.state.velocity;
  const Vec3 halt = (-1 / std::max(airframe_.response_time(), period_of(options_))) * velocity;
  const double back = std::atan2(-velocity[1], -velocity[0]);
  std::array<Vec3, kDirections + 2> ways{limits_.within_thrust(halt)};
  ways[1] = {wanted[0], wanted[1], ways[0][2]};
  for (int i = 0; i < kDirections; ++i) {
    const Vec3 push =
        turned({2 * thrust, 0, halt[2]}, back + 2 * std::numbers::pi * i / kDirections);
    ways[2 + i] = limits_.within_thrust(push);
  }
  const Vec3 straight_back = ways[0];
  std::sort(ways.begin(), ways.end(), [&](const Vec3& a, const Vec3& b) {
    return squared_norm(a - wanted) < squared_norm(b - wanted);
  });

  std::pair best{as_wanted, wanted};
  for (const Vec3& way : ways) {
    const Shortfall shortfall = best_stop(way, braking);
    if (shortfall < best.first) best = {shortfall, way};
    if (shortfall.is_clear()) break;
  }
  if (best.first.is_clear()) {
    Vec3 unsafe = wanted;
    for (int i = 0; i < kHalvings; ++i) {
      const Vec3 middle = 0.5 * (best.second + unsafe);
      (best_stop(middle, braking).is_clear() ? best.second : unsafe) = middle;
    }
  } else if (best.first.impact > 0) {  // The reserve is for this.
    if (best_stop(best.second, situation_.acceleration_limit).impact == 0) return best.second;
    if (best_stop(straight_back, thrust).impact == 0) return straight_back;
    if (escapes) return std::nullopt;
  }
  return best.second == wanted ? std::nullopt : std::optional(best.second);
}

}  // namespace berth::control
