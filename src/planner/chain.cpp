// A window slides along the route. Each curve ends at rest on it, but only its first part is kept,
// and the next curve takes over from there. If none can, the rest of the last is flown after all,
// and from rest a straight hop to the next vertex is clear: so a route always yields a flight.
#include "chain.h"

#include "cancelled.h"
#include "curve_search.h"
#include "prover.h"
#include "travel.h"

namespace berth::planner {
namespace {

constexpr int kLeastSmoothDegree = 7;  // below it, a given acceleration leaves too little freedom
constexpr double kShortestStraight = 0.4;  // m
constexpr double kStraight = 1e-3;         // rad

// Radians of turning: what any bend counts as, what one curve follows well, what a window takes
// in, and what one curve can follow at all.
constexpr double kLeastTurn = 0.4;
constexpr double kSimpleTurn = 2;
constexpr double kWindowTurn = 3.5;
constexpr double kMostTurn = 6;

double window_length(const Vehicle& vehicle) {
  return maximum(30.0, 8 * squared(vehicle.max_speed) / vehicle.max_acceleration);
}

/// Negative to the right.
double turn_at(std::span<const Vec3> path, std::size_t vertex) {
  const Vec2 in = horizontal(path[vertex] - path[vertex - 1]);
  const Vec2 out = horizontal(path[vertex + 1] - path[vertex]);
  return std::copysign(angle_between(in, out), cross(in, out));
}

/// The last vertex that can be reached from `first` within a length and a total turn.
std::size_t furthest_within(const Vehicle& vehicle, std::span<const Vec3> path, std::size_t first,
                            double length, double turn) {
  constexpr double kFineTurn = 0.1;   // rad
  constexpr double kFineSpacing = 3;  // m
  std::size_t last = first;
  std::size_t last_corner = 0;
  for (; last + 1 < path.size(); ++last) {
    length -= travel_length(vehicle, path[last + 1] - path[last]);
    const double corner = last > 0 ? turn_at(path, last) : 0;
    if (std::abs(corner) > kStraight) {
      // However slight, a bend takes some of a curve's freedom; a finely drawn one, only once.
      const bool goes_on = last_corner > 0 && corner * turn_at(path, last_corner) > 0 &&
                           std::abs(corner) < kFineTurn &&
                           norm(path[last] - path[last_corner]) < kFineSpacing;
      turn -= maximum(std::abs(corner), goes_on ? 0 : kLeastTurn);
      last_corner = last;
    }
    if (length < 0 || turn < 0) break;
  }
  return last;
}

void add_samples(const Flights& flights, std::vector<Vec3>& line) {
  constexpr int kSteps = 8;
  for (const Flight& flight : flights) {
    for (int i = 0; i <= kSteps; ++i) line.push_back(flight.path.at(i / double{kSteps}));
  }
}

/// With vertices added along the straights, which are better places than corners for a window to
/// end.
std::vector<Vec3> in_steps(const Vehicle& vehicle, std::span<const Vec3> path, double step) {
  constexpr double kMostSteps = 1000;
  std::vector<Vec3> result{path.front()};
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec3 along = path[i] - path[i - 1];
    const double length = travel_length(vehicle, along);
    const double least = length > kShortestStraight ? 2 : 1;
    const auto steps = static_cast<int>(clamped(std::ceil(length / step), least, kMostSteps));
    for (int k = 1; k < steps; ++k) result.push_back(path[i - 1] + (k / (steps + 0.0)) * along);
    result.push_back(path[i]);
  }
  return result;
}

class Chain {
 public:
  Chain(const Scene& scene, const Leg& leg, const Itinerary& itinerary)
      : scene_(scene),
        leg_(leg),
        run_up_(itinerary.run_up),
        window_(window_length(scene.problem.vehicle)),
        vertices_(in_steps(scene.problem.vehicle, itinerary.vertices, window_ / 8)),
        backup_(itinerary.stop),
        state_(leg.start),
        time_(leg.start_time) {}

  std::optional<Flights> build() {
    while (!arrived_) {
      if (cancelled(scene_.options) || time_ > leg_.start_time + leg_.duration.high) break;
      if (!slide() && !fall_back()) return std::nullopt;
    }
    return cancelled(scene_.options) ? std::nullopt : std::optional(flights_);
  }

 private:
  [[nodiscard]] int degree() const { return scene_.options.degree; }

  void fly(const Flight& flight) {
    flights_.push_back(flight);
    state_ = flight.end();
    time_ += flight.duration;
  }

  /// Flies them if they are safe from here on, which depends on who walks by.
  bool try_to_fly(const Flights& flights) {
    double time = time_;
    for (const Flight& flight : flights) {
      if (!is_safe(scene_.problem, flight, time, scene_.crowd.kept_away())) return false;
      time += flight.duration;
    }
    for (const Flight& flight : flights) fly(flight);
    acceleration_.reset();
    return true;
  }

  /// A curve that has too much to get round makes up for it by crawling.
  [[nodiscard]] bool crawls(const Flight& flight, std::span<const Vec3> guide) const {
    const Vehicle& vehicle = scene_.problem.vehicle;
    return flight.duration > 1.5 * travel_length(vehicle, guide) / vehicle.max_speed +
                                 3 * vehicle.max_speed / vehicle.max_acceleration;
  }

  /// If it is `choosy`, there is a shorter window still to try.
  bool slide_to(std::size_t target, bool smooth, bool choosy) {
    const bool is_last = target + 1 == vertices_.size();
    std::vector<Vec3> guide{state_.position};
    add_samples(backup_.value_or(Flights{}), guide);
    for (std::size_t i = reached_; i <= target; ++i) guide.push_back(vertices_[i]);
    Leg leg{state_, {vertices_[target], {}}, time_, smooth ? acceleration_ : std::nullopt};
    if (is_last) {
      add_samples(run_up_.value_or(Flights{}), guide);
      leg.goal = leg_.goal;
      leg.duration.low = maximum(leg.duration.low, leg_.start_time + leg_.duration.low - time_);
    }
    const std::optional<Flight> found = find_curve(scene_, leg, guide, Breadth::window);
    if (!found || (choosy && crawls(*found, guide))) return false;
    arrived_ = is_last;
    if (is_last) {
      fly(*found);
      return true;
    }
    constexpr double kKept = 0.625;
    const auto [kept, rest] = found->path.split(kKept);
    const Flight flown{kept, kKept * found->duration};
    fly(flown);
    backup_ = Flights{{rest, found->duration - flown.duration}};
    reached_ = target;
    if (degree() >= kLeastSmoothDegree) {
      acceleration_ = kept.derivative(flown.duration).derivative(flown.duration).hull().back();
    }
    return true;
  }

  [[nodiscard]] bool is_corner(std::size_t vertex) const {
    return vertex > 0 && vertex + 1 < vertices_.size() &&
           std::abs(turn_at(vertices_, vertex)) > kStraight;
  }

  /// Tries shorter and shorter windows.
  bool slide() {
    std::size_t nearest = std::min(reached_ + 1, vertices_.size() - 1);
    while (is_corner(nearest)) ++nearest;
    // After the first, a window also holds what is left of the one before.
    const double scale = (flights_.empty() ? 1.0 : 0.6) * degree() / 9;
    std::size_t tried = vertices_.size();
    for (const double share : {scale, scale / 2, 0.0}) {
      std::size_t target =
          std::max(nearest, furthest_within(scene_.problem.vehicle, vertices_, reached_,
                                            share * window_, share * kWindowTurn));
      while (is_corner(target)) --target;
      if (target < tried && slide_to(target, true, target > nearest)) return true;
      tried = target;
    }
    return acceleration_ && slide_to(nearest, false, false);
  }

  /// Comes to rest; or, from rest, hops to the next vertex or waits for people to pass.
  bool fall_back() {
    constexpr double kWait = 1;  // s
    constexpr int kMostWaits = 60;
    if (!backup_) return false;
    if (!backup_->empty()) {
      if (!try_to_fly(*backup_)) return false;
      backup_->clear();
      state_ = {vertices_[reached_], {}};
      return true;
    }
    if (reached_ + 1 == vertices_.size()) {
      arrived_ = run_up_ && try_to_fly(*run_up_);
      if (arrived_) return true;
    } else if (try_to_fly({hop(scene_.problem.vehicle, vertices_[reached_], vertices_[reached_ + 1],
                               degree())})) {
      ++reached_;
      arrived_ = reached_ + 1 == vertices_.size() && leg_.goal.velocity == Vec3{} &&
                 time_ >= leg_.start_time + leg_.duration.low;
      return true;
    }
    return scene_.crowd.anyone_moves() && ++waits_ <= kMostWaits &&
           try_to_fly({at_constant_acceleration(state_, {}, kWait, degree())});
  }

  const Scene& scene_;
  const Leg& leg_;
  const std::optional<Flights>& run_up_;
  double window_;
  std::vector<Vec3> vertices_;
  std::optional<Flights> backup_;  // from `state_` to rest at the vertex `reached_`
  std::size_t reached_ = 0;
  Flights flights_;
  VehicleState state_;
  std::optional<Vec3> acceleration_;
  double time_;
  int waits_ = 0;
  bool arrived_ = false;
};

}  // namespace

bool Itinerary::is_simple(const Vehicle& vehicle) const {
  return furthest_within(vehicle, vertices, 0, window_length(vehicle), kSimpleTurn) + 1 ==
         vertices.size();
}

bool Itinerary::is_within_one_curve(const Vehicle& vehicle) const {
  return vertices.size() == 2 ||
         (!is_long(vehicle) &&
          furthest_within(vehicle, vertices, 0, kInfinity, kMostTurn) + 1 == vertices.size());
}

bool Itinerary::is_long(const Vehicle& vehicle) const {
  return travel_length(vehicle, vertices) > 4 * window_length(vehicle);
}

std::vector<Vec3> Itinerary::guide() const {
  std::vector<Vec3> line;
  add_samples(stop.value_or(Flights{}), line);
  line.insert(line.end(), vertices.begin(), vertices.end());
  add_samples(run_up.value_or(Flights{}), line);
  return line;
}

std::optional<Flights> find_chain(const Scene& scene, const Leg& leg, const Itinerary& itinerary) {
  return Chain(scene, leg, itinerary).build();
}

}  // namespace berth::planner
