#include "berth/planner/planner.h"

#include "cancelled.h"
#include "chain.h"
#include "curve_search.h"
#include "prover.h"
#include "seeds.h"
#include "tangent_search.h"

namespace berth::planner {
namespace {

Plan failed(Failure failure, Plan plan = {}) {
  plan.failure = failure;
  plan.reason = describe(failure);
  return plan;
}

/// The height changes evenly along the way.
std::vector<Vec3> lifted(std::span<const Vec2> route, double first_height, double last_height) {
  std::vector<double> along{0};
  for (std::size_t i = 1; i < route.size(); ++i) {
    along.push_back(along.back() + norm(route[i] - route[i - 1]));
  }
  std::vector<Vec3> vertices;
  for (std::size_t i = 0; i < route.size(); ++i) {
    const double share = along[i] > 0 ? along[i] / along.back() : 0;
    vertices.push_back({route[i][0], route[i][1], std::lerp(first_height, last_height, share)});
  }
  vertices.back()[2] = last_height;
  return vertices;
}

/// The shortest route that also stays well away from those who stand still. It may go round the
/// far side of a building, which no detour from the shortest would.
Polyline wary_route(const Problem& problem, const Options& options, const Vec2& from,
                    const Vec2& to) {
  constexpr double kWideBerth = 3;  // m
  std::vector<Disc> discs(problem.discs.begin(), problem.discs.end());
  for (const Person& person : problem.people) {
    const double room = minimum(norm(person.position - from), norm(person.position - to));
    const double radius = minimum(kWideBerth, room / 2 - problem.vehicle.radius);
    if (stands_still(person) && radius > 0) discs.push_back({person.position, radius});
  }
  if (discs.size() == problem.discs.size()) return {Failure::no_route, {}};
  Problem wary = problem;
  wary.discs = discs;
  return shortest_path(Field(wary, options.margin, from, to), from, to, options);
}

/// One search, with the options as they are.
class Attempt {
 public:
  Attempt(const Problem& problem, const Options& options)
      : problem_(problem),
        options_(options),
        crowd_(problem, options.margin),
        leg_{problem.start, problem.goal} {}

  Plan run() {
    if (crowd_.blocks_start()) return failed(Failure::start_blocked);
    const Vehicle& vehicle = problem_.vehicle;
    if (max_norm(problem_.start.velocity) > vehicle.max_speed) {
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
    const Vec3 from = stops ? itinerary.stop->back().end().position : leg_.start.position;
    const Vec3 to = runs_up ? itinerary.run_up->front().path.points[0] : leg_.goal.position;

    const Field field(problem_, options_.margin, horizontal(from), horizontal(to));
    const Polyline route = shortest_path(field, horizontal(from), horizontal(to), options_);
    if (!route.ok()) return failed(route.failure);
    plan_.route = route.points;
    if (!can_slow_down) return failed(Failure::cannot_stop, plan_);
    const double least_duration =
        max_norm(leg_.goal.position - leg_.start.position) / vehicle.max_speed;
    if (maximum(least_duration, leg_.duration.low) > leg_.duration.high) {
      return failed(Failure::too_slow, plan_);
    }
    itinerary.vertices = lifted(route.points, from[2], to[2]);
    const Scene scene{problem_, options_, field, crowd_};
    search(scene, itinerary);
    constexpr double kWorthRivalling = 1.03;  // times the least that any flight could take
    if (problem_.model != nullptr && !itinerary.is_simple(vehicle) &&
        plan_.cost > kWorthRivalling * least_duration) {
      search_warily(scene, itinerary);
    }
    if (cancelled(options_)) return failed(Failure::cancelled);
    if (plan_.certificate.holds()) return plan_;
    if (overran_) return failed(Failure::too_slow, plan_);
    return failed(itinerary.stop ? Failure::not_found : Failure::cannot_stop, plan_);
  }

 private:
  [[nodiscard]] bool is_safe_prelude() const {
    return Prover(problem_, kInfinity).check(*prelude_, 0, max_norm(problem_.start.velocity)) ==
           Violation::none;
  }

  /// One curve does not suit a long way past people, and is slow to find there.
  [[nodiscard]] bool passes_people_on_a_long_way(const Itinerary& itinerary) const {
    const Range time = leg_.time_of(axis_length(itinerary.vertices) / problem_.vehicle.max_speed);
    return itinerary.is_long(problem_.vehicle) &&
           !crowd_.in_range_of(box_round(itinerary.vertices), time).empty();
  }

  void try_one_curve(const Scene& scene, const Itinerary& itinerary) {
    if (!itinerary.is_within_one_curve(problem_.vehicle)) return;
    const auto single =
        find_curve(scene, leg_, itinerary.guide(), Breadth::whole, &plan_.alternatives);
    if (single) consider({*single});
  }

  void try_chain(const Scene& scene, const Itinerary& itinerary) {
    if (const auto chain = find_chain(scene, leg_, itinerary)) consider(*chain);
  }

  void search(const Scene& scene, const Itinerary& itinerary) {
    if (passes_people_on_a_long_way(itinerary)) {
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

  void search_warily(const Scene& scene, Itinerary itinerary) {
    const Vec3 from = itinerary.vertices.front();
    const Vec3 to = itinerary.vertices.back();
    const Polyline route = wary_route(problem_, options_, horizontal(from), horizontal(to));
    if (!route.ok() || route.points == plan_.route) return;
    itinerary.vertices = lifted(route.points, from[2], to[2]);
    search(scene, itinerary);
  }

  /// Every flight that is returned comes through here, and so through the certificate.
  void consider(const Flights& flights) {
    Alternative entry;
    if (prelude_) entry.trajectory.segments.push_back(prelude_->curve());
    for (const Flight& flight : flights) entry.trajectory.segments.push_back(flight.curve());
    double time = 0;
    for (const Curve& curve : entry.trajectory.segments) {
      entry.cost += curve.duration + options_.arousal_weight * crowd_.alarm(time, curve);
      time += curve.duration;
    }
    if (time > options_.max_duration * (1 + 1e-12)) {
      overran_ = true;
      return;
    }
    const Certificate certificate = certify(problem_, entry.trajectory);
    entry.certified = certificate.holds();
    if (entry.certified && entry.cost < plan_.cost) {
      std::swap(plan_.trajectory, entry.trajectory);
      std::swap(plan_.cost, entry.cost);
      plan_.certificate = certificate;
    }
    if (!entry.trajectory.segments.empty()) plan_.alternatives.push_back(std::move(entry));
  }

  const Problem& problem_;
  const Options& options_;
  Crowd crowd_;
  Leg leg_;
  std::optional<Flight> prelude_;  // brings a start that is too fast within the limit
  Plan plan_;
  bool overran_ = false;
};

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
  if (const Failure failure = check_ends(flown); failure != Failure::none) return failed(failure);

  Plan result = Attempt(flown, options).run();
  const bool may_be_the_margin = result.failure == Failure::not_found ||
                                 result.failure == Failure::cannot_stop ||
                                 result.failure == Failure::too_slow;
  if (options.margin == 0 || !may_be_the_margin) return result;
  Options without_margin = options;
  without_margin.margin = 0;
  return Attempt(flown, without_margin).run();
}

}  // namespace berth::planner
