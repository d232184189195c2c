#include "berth/planner/planner.h"

#include <numbers>

#include "cancelled.h"
#include "chain.h"
#include "curve_search.h"
#include "prover.h"
#include "travel.h"
#include "ways.h"

namespace berth::planner {
namespace {

Plan failed(Failure failure, Plan plan = {}) {
  plan.failure = failure;
  plan.reason = describe(failure);
  return plan;
}

/// The shortest route that also stays well away from those who stand still. It may go round the
/// far side of a building, which no detour from the shortest would.
Polyline wary_route(const Scene& scene, const Ends& ends) {
  constexpr double kWideBerth = 3;  // m
  const Problem& problem = scene.problem;
  std::vector<Disc> discs(problem.discs.begin(), problem.discs.end());
  for (std::size_t i = 0; i < problem.people.size(); ++i) {
    const Person& person = problem.people[i];
    if (!stands_still(person) || scene.field.crossing_of(i)) continue;
    const double room = minimum(norm(person.position - horizontal(ends[0].inner)),
                                norm(person.position - horizontal(ends[1].inner)));
    const double radius = minimum(kWideBerth, room / 2 - problem.vehicle.radius);
    if (radius > 0) discs.push_back({person.position, radius});
  }
  if (discs.size() == problem.discs.size()) return {Failure::no_route, {}};
  Problem wary = problem;
  wary.discs = discs;
  return find_way(wary, scene.options, ends).route;
}

/// One search, with the options as they are.
class Attempt {
 public:
  Attempt(const Problem& problem, const Options& options, Concession concession)
      : problem_(problem),
        options_(options),
        concession_(concession),
        leg_{problem.start, problem.goal},
        ends_(ends_of(problem)) {}

  Plan run() {
    const Vehicle& vehicle = problem_.vehicle;
    if (is_too_fast(vehicle, problem_.start.velocity)) {
      prelude_ = slow_down(vehicle, problem_.start, options_.degree);
      leg_.start = prelude_->end();
      leg_.start_time = prelude_->duration;
    }
    leg_.duration = {maximum(options_.min_duration - leg_.start_time, kShortestDuration),
                     options_.max_duration - leg_.start_time};

    const bool can_slow_down = !prelude_ || is_safe_prelude();
    if (!can_slow_down) leg_.start = {problem_.start.position, {}};
    Itinerary itinerary{find_stop(problem_, leg_.start, options_.degree),
                        {},
                        find_run_up(problem_, options_.degree)};
    const bool stops = itinerary.stop && !itinerary.stop->empty();
    const bool runs_up = itinerary.run_up && !itinerary.run_up->empty();
    if (stops) ends_[0].inner = itinerary.stop->back().end().position;
    if (runs_up) ends_[1].inner = itinerary.run_up->front().path.points[0];

    const std::vector<Way> ways = find_ways(problem_, options_, ends_);
    if (!ways.front().route.ok()) return failed(ways.front().route.failure);
    plan_.route = ways.front().route.points;
    if (!can_slow_down) return failed(Failure::cannot_stop, plan_);
    if (maximum(least_duration(), leg_.duration.low) > leg_.duration.high) {
      return failed(Failure::too_slow, plan_);
    }
    for (const Way& way : ways) {
      if (length_of(way.route.points) / top_speed() < rank_) follow(way, itinerary);
    }
    if (cancelled(options_)) return failed(Failure::cancelled);
    if (plan_.certificate.holds()) return plan_;
    if (overran_) return failed(Failure::too_slow, plan_);
    return failed(itinerary.stop ? Failure::not_found : Failure::cannot_stop, plan_);
  }

  [[nodiscard]] bool anyone_moves() const { return anyone_moves_; }
  [[nodiscard]] bool could_cross_more() const { return could_cross_more_; }

 private:
  /// m/s, in the best direction.
  [[nodiscard]] double top_speed() const {
    return problem_.vehicle.max_speed * std::numbers::sqrt2 /
           problem_.vehicle.horizontal_size({1, 1, 0});
  }

  [[nodiscard]] double least_duration() const {
    return problem_.vehicle.speed_share(leg_.goal.position - leg_.start.position);
  }

  void follow(const Way& way, Itinerary itinerary) {
    constexpr double kWorthRivalling = 1.03;  // times the least that any flight could take
    const Crowd crowd(problem_, options_.margin, way.field, concession_);
    const HeightBand band(problem_, options_.margin, ends_);
    const Scene scene{problem_, options_, way.field, crowd, band};
    could_cross_more_ = crowd.could_cross_more();
    anyone_moves_ = crowd.anyone_moves();
    way_ = &way;
    itinerary.vertices = band.lift(way.route.points, crowd);
    search(scene, itinerary);
    if (problem_.model == nullptr || itinerary.is_simple(problem_.vehicle) ||
        plan_.cost <= kWorthRivalling * least_duration()) {
      return;
    }
    const Polyline wary = wary_route(scene, ends_);
    if (!wary.ok() || wary.points == way.route.points) return;
    itinerary.vertices = band.lift(wary.points, crowd);
    search(scene, itinerary);
  }

  [[nodiscard]] bool is_safe_prelude() const {
    return Prover(problem_, kInfinity)
               .check(*prelude_, 0, limits_from(problem_.vehicle, problem_.start.velocity)) ==
           Violation::none;
  }

  /// One curve does not suit a long way past people, or one on which it must first level off, and
  /// is slow to find there.
  [[nodiscard]] bool prefers_a_chain(const Scene& scene, const Itinerary& itinerary) const {
    const Vehicle& vehicle = problem_.vehicle;
    const Range time = leg_.time_of(travel_length(vehicle, itinerary.vertices) / vehicle.max_speed);
    return itinerary.is_long(vehicle) &&
           (leg_.start.velocity[2] != 0 || leg_.goal.velocity[2] != 0 ||
            !scene.crowd.in_range_of(box_round(itinerary.vertices), time).empty());
  }

  void try_one_curve(const Scene& scene, const Itinerary& itinerary) {
    if (!itinerary.is_within_one_curve(problem_.vehicle)) return;
    const auto single =
        find_curve(scene, leg_, itinerary.guide(), Breadth::whole, &plan_.alternatives);
    if (single) consider(scene, {*single});
  }

  void try_chain(const Scene& scene, const Itinerary& itinerary) {
    if (const auto chain = find_chain(scene, leg_, itinerary)) consider(scene, *chain);
  }

  void search(const Scene& scene, const Itinerary& itinerary) {
    if (prefers_a_chain(scene, itinerary)) {
      try_chain(scene, itinerary);
      if (!plan_.certificate.holds()) try_one_curve(scene, itinerary);
      return;
    }
    try_one_curve(scene, itinerary);
    // A straight flight that alarms nobody stays one curve, however long it is.
    const bool is_plain =
        itinerary.vertices.size() == 2 && plan_.cost < 1.001 * plan_.trajectory.duration();
    if (plan_.certificate.holds() && (is_plain || itinerary.is_simple(problem_.vehicle))) return;
    try_chain(scene, itinerary);
  }

  /// Every flight that is returned comes through here, and so through the certificate.
  void consider(const Scene& scene, const Flights& flights) {
    Alternative entry;
    if (prelude_) entry.trajectory.segments.push_back(prelude_->curve());
    for (const Flight& flight : flights) entry.trajectory.segments.push_back(flight.curve());
    double time = 0;
    for (const Curve& curve : entry.trajectory.segments) {
      entry.cost += curve.duration + options_.arousal_weight * scene.crowd.alarm(time, curve);
      time += curve.duration;
    }
    if (time > options_.max_duration * (1 + 1e-12)) {
      overran_ = true;
      return;
    }
    const Certificate certificate = certify(problem_, entry.trajectory);
    entry.certified = certificate.holds();
    const double rank = entry.cost + way_->toll / problem_.vehicle.max_speed;
    if (entry.certified && rank < rank_) {
      rank_ = rank;
      plan_.route = way_->route.points;
      std::swap(plan_.trajectory, entry.trajectory);
      std::swap(plan_.cost, entry.cost);
      plan_.certificate = certificate;
    }
    if (!entry.trajectory.segments.empty()) plan_.alternatives.push_back(std::move(entry));
  }

  const Problem& problem_;
  const Options& options_;
  Concession concession_;
  Leg leg_;
  Ends ends_;
  const Way* way_ = nullptr;       // the one being followed
  std::optional<Flight> prelude_;  // brings a start that is too fast within the limit
  Plan plan_;
  double rank_ = kInfinity;  // s: the plan's cost and its way's toll
  bool overran_ = false;
  bool anyone_moves_ = false;
  bool could_cross_more_ = false;
};

/// Whether a search that asks for less might succeed.
bool is_worth_retrying(const Plan& plan) {
  return plan.failure == Failure::not_found || plan.failure == Failure::cannot_stop ||
         plan.failure == Failure::too_slow;
}

/// Whether it flies far further than its route, as when a walker drives it out of a hall.
bool takes_a_long_detour(const Plan& plan, const Problem& problem, const Options& options) {
  constexpr int kChords = 100;
  const Trajectory& flight = plan.trajectory;
  std::vector<Vec2> path;
  for (int i = 0; i <= kChords; ++i)
    path.push_back(horizontal(flight.state_at(flight.duration() * i / kChords).position));
  const double toll = kDetourPerMargin * 2 * options.margin;
  const double turning = squared(problem.vehicle.max_speed) / problem.vehicle.max_acceleration;
  return length_of(path) > 1.5 * length_of(plan.route) + toll + turning;
}

/// Gives up the least that will do: the margin from walkers, then all of the margin, and only then
/// the horizontal distance from walkers who are at another height.
Plan best_plan(const Problem& problem, const Options& options, bool crosses_walkers) {
  constexpr double kWorthTheMargin = 1.5;  // times the cost without it
  Attempt attempt(problem, options, {.crossing = crosses_walkers});
  Plan best = attempt.run();
  for (const double margin : {options.margin, 0.0}) {
    if (options.margin == 0 || (margin > 0 && !attempt.anyone_moves())) continue;
    const bool is_driven_off =
        best.ok() && attempt.anyone_moves() && takes_a_long_detour(best, problem, options);
    if (!is_worth_retrying(best) && !is_driven_off) break;
    Options relaxed = options;
    relaxed.margin = margin;
    Plan other = Attempt(problem, relaxed, {.margin = true, .crossing = crosses_walkers}).run();
    if (!best.ok() || other.failure == Failure::cancelled ||
        kWorthTheMargin * other.cost < best.cost)
      best = std::move(other);
  }
  return is_worth_retrying(best) && attempt.could_cross_more() ? best_plan(problem, options, true)
                                                               : best;
}

}  // namespace

Plan plan(const Problem& problem, const Options& options) {
  for (const std::string& fault : {find_fault(options), find_fault(problem)}) {
    if (fault.empty()) continue;
    Plan refusal = failed(Failure::bad_input);
    refusal.reason = fault;
    return refusal;
  }
  Problem flown = problem;
  if (problem.axes == 2) {
    flown.goal.position[2] = problem.start.position[2];
    flown.start.velocity[2] = flown.goal.velocity[2] = 0;
  }
  if (starts_too_near(flown)) return failed(Failure::start_blocked);
  if (const Failure failure = check_ends(flown); failure != Failure::none) return failed(failure);
  return best_plan(flown, options, false);
}

}  // namespace berth::planner
