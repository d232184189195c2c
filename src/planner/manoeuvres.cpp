#include "manoeuvres.h"

#include <numbers>

#include "passage.h"
#include "prover.h"

namespace berth::planner {
namespace {

constexpr double kUsableShare = 1 - 1e-6;  // of a limit, which leaves room for rounding
constexpr double kBriefest = 0.02;         // s; control points any closer lose their derivatives

/// Straight, until the velocity takes at most `share` of its limits.
Flight brake(const Vehicle& vehicle, const VehicleState& start, double share, int degree) {
  const double time_to_rest = vehicle.acceleration_share(start.velocity) / kUsableShare;
  const double duration =
      maximum((1 - share / vehicle.speed_share(start.velocity)) * time_to_rest, kBriefest);
  return at_constant_acceleration(start, (-1 / maximum(time_to_rest, duration)) * start.velocity,
                                  duration, degree);
}

/// Pushes one way for a time, as far as the speed limit lets it, and levels off; then brakes.
Flights swerve(const Vehicle& vehicle, const VehicleState& start, const Vec3& push, double duration,
               int degree) {
  const double change = kUsableShare * vehicle.max_acceleration * duration;
  Vec3 reached = start.velocity + change * push;
  reached = (1 / maximum(vehicle.horizontal_size(reached) / vehicle.max_speed, 1.0)) * reached;
  reached[2] = start.velocity[2] - clamped(start.velocity[2], -change, change);
  const Vec3 acceleration = (1 / duration) * (reached - start.velocity);
  Flights flights{at_constant_acceleration(start, acceleration, duration, degree)};
  const VehicleState after = flights.back().end();
  if (after.velocity != Vec3{}) flights.push_back(brake(vehicle, after, 0, degree));
  return flights;
}

}  // namespace

Flight at_constant_acceleration(const VehicleState& start, const Vec3& acceleration,
                                double duration, int degree) {
  Flight flight{{degree}, duration};
  for (int i = 0; i <= degree; ++i) {
    const double bend = squared(duration) * i * (i - 1) / (2 * degree * (degree - 1));
    flight.path.points[i] =
        start.position + ((duration * i / degree) * start.velocity + bend * acceleration);
  }
  return flight;
}

Flight slow_down(const Vehicle& vehicle, const VehicleState& start, int degree) {
  return brake(vehicle, start, kUsableShare, degree);
}

// The inner control points are evenly spaced, and the control polygon sets the duration.
Flight hop(const Vehicle& vehicle, const Vec3& from, const Vec3& to, int degree) {
  const Vec3 step = (degree / (degree - 2.0) / kUsableShare) * (to - from);
  Flight flight{{degree},
                std::max({vehicle.speed_share(step),
                          std::sqrt((degree - 1) * vehicle.acceleration_share(step)), kBriefest})};
  for (int i = 0; i <= degree; ++i) {
    flight.path.points[i] =
        i + 1 >= degree ? to : from + (std::max(i - 1, 0) / (degree - 2.0)) * (to - from);
  }
  return flight;
}

std::optional<Flights> find_stop(const Problem& problem, const VehicleState& start, int degree) {
  if (start.velocity == Vec3{}) return Flights{};
  std::vector<Person> standing;
  std::copy_if(problem.people.begin(), problem.people.end(), std::back_inserter(standing),
               stands_still);
  Problem still = problem;
  still.people = standing;
  still.tracks = {};
  const auto is_clear = [&](const Flight& flight) { return is_safe(still, flight, 0); };

  const Flight straight = brake(problem.vehicle, start, 0, degree);
  if (is_clear(straight)) return Flights{straight};
  std::vector<Vec3> pushes;
  const double bearing = std::atan2(start.velocity[1], start.velocity[0]);
  for (const int eighths : {4, 3, -3, 2, -2, 1, -1, 0}) {  // those that brake come first
    const double angle = bearing + eighths * std::numbers::pi / 4;
    const Vec3 push{std::cos(angle), std::sin(angle), 0};
    pushes.push_back((1 / problem.vehicle.horizontal_size(push)) * push);
  }
  pushes.emplace_back();
  for (const double share : {0.25, 0.5, 0.75, 1.0}) {
    const double duration = maximum(share * straight.duration, kBriefest);
    for (const Vec3& push : pushes) {
      Flights flights = swerve(problem.vehicle, start, push, duration, degree);
      if (std::all_of(flights.begin(), flights.end(), is_clear)) return flights;
    }
  }
  return std::nullopt;
}

std::optional<Flights> find_run_up(const Problem& problem, int degree) {
  auto flights = find_stop(problem, {problem.goal.position, -1 * problem.goal.velocity}, degree);
  if (!flights) return flights;
  std::reverse(flights->begin(), flights->end());
  for (Flight& flight : *flights) {
    std::reverse(flight.path.points.begin(), flight.path.points.begin() + degree + 1);
  }
  return flights;
}

}  // namespace berth::planner
