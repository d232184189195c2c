#include "route_finder.h"

#include <algorithm>
#include <cmath>

#include "berth/planner/planner.h"

namespace berth::pilot {
namespace {

constexpr double kPointSpacing = 0.1;       // s
constexpr double kAccelerationShare = 0.8;  // the rest is for corrections and for a smooth ride
constexpr double kExtraMargin = 0.1;        // m, beyond the controller's
constexpr double kLeastArousalWeight = 1000;
constexpr double kHasteKept = 0.6;
constexpr double kStraight = 0.2;       // m
constexpr double kGentle = 2;           // m; the controller finds so small a detour by itself
constexpr double kWorthPassing = 15;    // s saved by passing someone without the arousal margin
constexpr int kPatienceWithCrowds = 4;  // stalls
constexpr double kMostPoints = 20'000;

/// Whether `share` of what they feel is over their threshold.
bool alarms(const planner::Problem& problem, const Person& person, const VehicleState& drone,
            double share = 1) {
  return share * problem.model->felt_by(person, drone) >
         person.threshold.value_or(problem.threshold);
}

/// The problem's thresholds are `calm` times the true ones.
bool alarms_however_slowly(const planner::Problem& problem, Route route, double calm) {
  return std::any_of(route.begin(), route.end(), [&](const RoutePoint& point) {
    return std::any_of(problem.people.begin(), problem.people.end(), [&](const Person& person) {
      return alarms(problem, person, {point.position, {}}, calm);
    });
  });
}

bool alarms_nobody_on_a_straight_line(const planner::Problem& problem) {
  constexpr int kPlaces = 24;
  const Vec3 along = problem.goal.position - problem.start.position;
  const Vec3 direction = (1 / (norm(along) + 1e-9)) * along;
  const Vec3 velocity = (1 / (problem.vehicle.speed_share(direction) + 1e-9)) * direction;
  return std::all_of(problem.people.begin(), problem.people.end(), [&](const Person& person) {
    const double abreast =
        dot(person.position - horizontal(problem.start.position), horizontal(direction));
    for (int place = -kPlaces; place <= kPlaces; ++place) {
      const double metres = std::clamp(abreast + place * std::abs(place) * 0.03, 0.0, norm(along));
      const VehicleState drone{problem.start.position + metres * direction, velocity};
      if (alarms(problem, person, drone)) return false;
    }
    return true;
  });
}

/// How near a hovering drone can come to any of them, from any side, without alarming them.
double calm_distance(const planner::Problem& problem) {
  constexpr double kStep = 0.1;     // m
  constexpr double kFarthest = 10;  // m
  const auto alarms_at = [&](const Person& person, double distance) {
    const std::array<Vec2, 4> sides{{{distance, 0}, {0, distance}, {-distance, 0}, {0, -distance}}};
    return std::any_of(sides.begin(), sides.end(), [&](const Vec2& side) {
      return alarms(
          problem, person,
          {joined(person.position + side, Vec<double, 1>{problem.start.position[2]}), {}});
    });
  };
  double distance = problem.safety_distance;
  for (const Person& person : problem.people) {
    while (distance < kFarthest && alarms_at(person, distance)) distance += kStep;
  }
  return distance;
}

std::vector<RoutePoint> points_of(const planner::Trajectory& trajectory) {
  const double legs = std::max(std::ceil(trajectory.duration() / kPointSpacing), 1.0);
  const auto kept = static_cast<int>(std::min(legs, kMostPoints));
  std::vector<RoutePoint> points;
  points.reserve(kept + 1);
  for (int i = 0; i <= kept; ++i) {
    // The far part of a long flight is one straight leg, to be planned again if it is blocked.
    const double time = trajectory.duration() * (i < kept ? i : legs) / legs;
    points.push_back({time, trajectory.state_at(time).position});
  }
  return points;
}

/// With a stop at each corner, for when no smooth flight was found.
std::vector<RoutePoint> points_of(const std::vector<Vec2>& corners,
                                  const planner::Problem& problem) {
  planner::Trajectory legs;
  const auto point = [&](std::size_t i) {
    return Vec3{corners[i][0], corners[i][1], (i == 0 ? problem.start : problem.goal).position[2]};
  };
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Vec3 leg = point(i) - point(i - 1);
    const double duration =
        std::max({1.5 * problem.vehicle.speed_share(leg),
                  std::sqrt(6 * problem.vehicle.acceleration_share(leg)), kPointSpacing});
    legs.segments.push_back({duration, {point(i - 1), point(i - 1), point(i), point(i)}});
  }
  return points_of(legs);
}

/// From where the rest keeps within `tolerance` metres of a straight line.
std::size_t start_of_straight_end(Route route, double tolerance) {
  const auto is_straight = [&](Route rest) {
    const Vec3 along = rest.back().position - rest.front().position;
    return std::all_of(rest.begin(), rest.end(), [&](const RoutePoint& point) {
      const Vec3 offset = point.position - rest.front().position;
      const double share = std::clamp(dot(offset, along) / (squared_norm(along) + 1e-12), 0.0, 1.0);
      return norm(offset - share * along) < tolerance;
    });
  };
  return std::partition_point(route.begin(), route.end(),
                              [&](const RoutePoint& point) {
                                return !is_straight(route.subspan(&point - route.data()));
                              }) -
         route.begin();
}

/// From where it would alarm nobody even at top speed, short of the last stretch to the goal.
std::size_t start_of_calm_end(const planner::Problem& problem, Route route) {
  constexpr double kDocking = 3;  // m
  for (std::size_t i = route.size() - 1; i > 0; --i) {
    if (norm(route[i].position - route.back().position) < kDocking) continue;
    const Vec3 along = route[i].position - route[i - 1].position;
    const VehicleState drone{route[i].position,
                             (1 / (problem.vehicle.speed_share(along) + 1e-9)) * along};
    if (std::any_of(problem.people.begin(), problem.people.end(),
                    [&](const Person& person) { return alarms(problem, person, drone); }))
      return i + 1;
  }
  return 0;
}

Answer answer_to(const planner::Problem& problem, const planner::Options& options) {
  if (has_straight_route(problem, options) && alarms_nobody_on_a_straight_line(problem)) return {};
  const planner::Plan plan = planner::plan(problem, options);
  Answer answer;
  if (plan.ok()) {
    answer.route = points_of(plan.trajectory);
  } else if (plan.route.empty()) {
    return {plan.failure, {}};
  } else {
    // The plan's own route begins where the vehicle can stop, not where it is.
    const planner::Polyline corners = planner::find_route(problem, options);
    if (!corners.ok()) return {corners.failure, {}};
    answer.route = points_of(corners.points, problem);
  }
  // However straight it is, a route also sets the pace past people.
  const std::size_t calm_from = start_of_calm_end(problem, answer.route);
  answer.straight_from = std::max(start_of_straight_end(answer.route, kStraight), calm_from);
  answer.gentle_from = std::max(start_of_straight_end(answer.route, kGentle), calm_from);
  return answer;
}

/// Keeps as far from people as leaves a way through. The planner trades a little alarm for time and
/// the controller does not, so after a stall there is no trade.
Answer answer_past_people(planner::Problem problem, const planner::Options& options,
                          bool is_stalled, double calm) {
  const double least = problem.safety_distance;
  const double most = is_stalled ? calm_distance(problem) : least;
  for (const double share : {1.0, 0.7, 0.0}) {
    problem.safety_distance = std::lerp(least, most, share);
    Answer answer = answer_to(problem, options);
    const bool will_do = answer.failure == planner::Failure::none &&
                         !(is_stalled && alarms_however_slowly(problem, answer.route, calm));
    if (will_do || problem.people.empty()) return answer;
    if (most == least) break;
  }
  problem.people = {};  // They move on; the way past the walls still counts.
  return answer_to(problem, options);
}

/// Whether there is so much more of `route` than a straight flight that a slow pass may be better.
bool is_long_detour(const planner::Problem& problem, Route route) {
  const double straight =
      problem.vehicle.speed_share(problem.goal.position - problem.start.position);
  return !route.empty() && !problem.people.empty() && route.back().time > straight + kWorthPassing;
}

/// Where walkers will be is the controller's concern, but a crowd that keeps holding the vehicle up
/// is better flown round. The route gives everyone a wide berth, where they are now.
Answer answer_round_crowd(planner::Problem problem, const Request& request,
                          const planner::Options& options) {
  constexpr double kWideBerth = 3.5;   // m
  constexpr double kRoomAtEnds = 0.6;  // m
  std::vector<Person> crowd = request.people;
  crowd.insert(crowd.end(), request.walkers.begin(), request.walkers.end());
  for (Person& person : crowd) {
    const double room = std::min(norm(person.position - horizontal(problem.start.position)),
                                 norm(person.position - horizontal(problem.goal.position))) -
                        problem.vehicle.radius - kRoomAtEnds;
    person.distance =
        std::max(std::min(room, kWideBerth), person.distance.value_or(problem.safety_distance));
  }
  problem.people = crowd;
  return answer_to(problem, options);
}

}  // namespace

Answer find_route(const Request& request, const control::Options& controller,
                  planner::Options options) {
  const std::vector<Polygon> polygons = request.polygons();
  const double calm = 1 - controller.costs.arousal.margin;
  std::vector<Person> people = request.people;
  for (Person& person : people) {
    if (person.threshold) *person.threshold *= calm;
  }
  // A slower route is easier to follow.
  const double haste = std::pow(kHasteKept, request.caution.slowdowns);
  constexpr double kLeastLimit = 0.01;
  Vehicle vehicle = controller.vehicle;
  vehicle.max_climb = vehicle.climb_limit();
  vehicle.max_descent = vehicle.descent_limit();
  vehicle.max_speed = std::max(haste * request.caution.speed, kLeastLimit);
  vehicle.max_acceleration =
      std::max(squared(haste) * kAccelerationShare * request.caution.acceleration, kLeastLimit);
  planner::Problem problem{.axes = controller.axes,
                           .vehicle = vehicle,
                           .start = request.start,
                           .goal = {request.goal, {}},
                           .people = people,
                           .discs = request.discs,
                           .polygons = polygons,
                           .bounds = request.bounds,
                           .model = &controller.safety.model,
                           .threshold = calm * request.threshold,
                           .safety_distance = controller.safety.distance,
                           .overhead = controller.safety.overhead};
  if (controller.axes == 2) {
    problem.goal.position[2] = problem.start.position[2];
    problem.start.velocity[2] = 0;
  }
  options.arousal_weight = std::max(options.arousal_weight, kLeastArousalWeight);
  options.margin = std::max(options.margin, controller.costs.obstacles.margin + kExtraMargin);
  if (request.caution.crowd_setbacks >= kPatienceWithCrowds && !request.walkers.empty()) {
    Answer round = answer_round_crowd(problem, request, options);
    if (!round.route.empty()) return round;
  }
  Answer answer = answer_past_people(problem, options, request.caution.after_setback, calm);
  if (!is_long_detour(problem, answer.route)) return answer;

  const bool keeps_margin = !alarms_however_slowly(problem, answer.route, 1);
  problem.people = request.people;
  problem.threshold = request.threshold;
  Answer pass = answer_to(problem, options);
  const bool is_better = !pass.route.empty() &&
                         pass.route.back().time + kWorthPassing < answer.route.back().time &&
                         !alarms_however_slowly(problem, pass.route, 1);
  if (is_better) return pass;
  if (keeps_margin) return answer;
  // Its slowness buys no calm, so the controller is left to find the way past them.
  problem.people = {};
  return answer_to(problem, options);
}

}  // namespace berth::pilot
