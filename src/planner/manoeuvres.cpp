#include "manoeuvres.h"

#include "field.h"
#include "prover.h"

namespace berth::planner {
namespace {

constexpr double kUsableShare = 1 - 1e-6;  // of a limit, which leaves room for rounding
constexpr double kBriefest = 0.02;         // s; control points any closer lose their derivatives

/// Straight, until the speed on the fastest axis is at most `speed`.
Flight brake(const Vehicle& vehicle, const VehicleState& start, double speed, int degree) {
  const double present = max_norm(start.velocity);
  const double rate = kUsableShare * vehicle.max_acceleration;
  const double duration = maximum((present - speed) / rate, kBriefest);
  const double loss = minimum(rate * duration, present);
  return at_constant_acceleration(start, (-loss / present / duration) * start.velocity, duration,
                                  degree);
}

/// Pushes one way for a time, as far as the speed limit lets it, and then brakes.
Flights swerve(const Vehicle& vehicle, const VehicleState& start, const Vec3& push, double duration,
               int degree) {
  const Vec3 acceleration = make_vec<3>([&](int axis) {
    const double reached =
        start.velocity[axis] + kUsableShare * vehicle.max_acceleration * push[axis] * duration;
    return (clamped(reached, -vehicle.max_speed, vehicle.max_speed) - start.velocity[axis]) /
           duration;
  });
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
  return brake(vehicle, start, kUsableShare * vehicle.max_speed, degree);
}

// The inner control points are evenly spaced, and the control polygon sets the duration.
Flight hop(const Vehicle& vehicle, const Vec3& from, const Vec3& to, int degree) {
  const double step = degree * max_norm(to - from) / (degree - 2) / kUsableShare;
  Flight flight{{degree},
                std::max({step / vehicle.max_speed,
                          std::sqrt((degree - 1) * step / vehicle.max_acceleration), kBriefest})};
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
  for (const double share : {0.25, 0.5, 0.75, 1.0}) {
    const double duration = maximum(share * straight.duration, kBriefest);
    for (int way = 0; way < 9; ++way) {
      const int row = way / 3;
      const double climb = start.velocity[2] / (duration * problem.vehicle.max_acceleration);
      const Vec3 push{way % 3 - 1.0, row - 1.0, clamped(-climb, -1.0, 1.0)};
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
