#include "seeds.h"

#include <numbers>

#include "rings.h"
#include "travel.h"

namespace berth::planner {
namespace {

constexpr std::size_t kStride = 2;  // sketches are judged at every other node

/// Speeds up, cruises and slows down, each as hard as it may.
class SpeedProfile {
 public:
  SpeedProfile(const Vehicle& vehicle, double length, double entry, double exit)
      : rate_(vehicle.max_acceleration),
        entry_(entry),
        exit_(exit),
        peak_(clamped(std::sqrt(rate_ * length + (squared(entry) + squared(exit)) / 2),
                      maximum(entry, exit), vehicle.max_speed)) {
    const double ramps = (2 * squared(peak_) - squared(entry) - squared(exit)) / (2 * rate_);
    duration_ =
        (2 * peak_ - entry - exit) / rate_ + (length > ramps ? (length - ramps) / peak_ : 0);
  }

  [[nodiscard]] double duration() const { return duration_; }

  /// The share of the way that is done after a share of the time.
  [[nodiscard]] double progress(double share) const {
    const double whole = distance(duration_);
    return whole > 0 ? distance(share * duration_) / whole : share;
  }

 private:
  [[nodiscard]] double distance(double time) const {
    const double rise = (peak_ - entry_) / rate_;
    const double fall_start = duration_ - (peak_ - exit_) / rate_;
    return peak_ * time - rate_ / 2 *
                              (squared(rise) - squared(maximum(rise - time, 0.0)) +
                               squared(maximum(time - fall_start, 0.0)));
  }

  double rate_;
  double entry_;
  double exit_;
  double peak_;
  double duration_;
};

/// A path that lingers at its corners, as the vehicle must: each radian counts as some distance.
class PacedPath {
 public:
  PacedPath(const Vehicle& vehicle, std::span<const Vec3> path, double per_radian)
      : points_{path.front()} {
    Vec2 heading{};
    for (const Vec3& point : path) {
      const Vec3 step = point - points_.back();
      if (norm(step) < 1e-6) continue;
      add(points_.back(), per_radian * angle_between(heading, horizontal(step)));
      add(point, travel_length(vehicle, step));
      heading = horizontal(step);
    }
  }

  [[nodiscard]] double length() const { return distances_.back(); }

  [[nodiscard]] Vec3 at(double progress) const {
    const double distance = progress * length();
    const auto next = std::upper_bound(distances_.begin() + 1, distances_.end(), distance);
    if (next == distances_.end()) return points_.back();
    const auto i = next - distances_.begin();
    const double share = (distance - distances_[i - 1]) / (distances_[i] - distances_[i - 1]);
    return points_[i - 1] + share * (points_[i] - points_[i - 1]);
  }

 private:
  void add(Vec3 point, double distance) {
    points_.push_back(point);
    distances_.push_back(length() + distance);
  }

  std::vector<Vec3> points_;
  std::vector<double> distances_{0};
};

/// Points that fill [-1, 1]⁴ evenly however many are taken: multiples of the powers of 1/φ, where
/// φ⁵ = φ + 1.
Vec<double, 4> evenly_spread(int index) {
  constexpr double kPhi = 1.1673039782614187;
  double step = 1;
  return make_vec<4>([&](int) {
    step /= kPhi;
    return 2 * std::fmod(0.5 + index * step, 1.0) - 1;
  });
}

/// Holds a point of the flight a little more than `reach` from `foot`, along `away`.
void add_spring(const Variables& variables, const Flight& flight, const Weights& basis,
                const Vec2& foot, const Vec2& away, double reach, QuadraticProgram& program) {
  constexpr double kRoom = 0.2;  // m
  constexpr double kCompliance = 0.3;
  const double depth = reach + kRoom - dot(away, horizontal(flight.path.weighted(basis)) - foot);
  variables.add_gradient(program.add_row(depth, kCompliance), basis, {-away[0], -away[1], 0}, 0);
}

}  // namespace

Seeds::Seeds(const Scene& scene, const Leg& leg, const Grid& grid, std::span<const Vec3> guide)
    : scene_(scene), leg_(leg), grid_(grid), length_(travel_length(scene_.problem.vehicle, guide)) {
  constexpr double kSlack = 1.15;  // a polynomial is slower than the profile
  constexpr double kLingering = 0.25;
  const Vehicle& vehicle = scene.problem.vehicle;
  const double turning_radius =
      minimum(squared(vehicle.max_speed) / vehicle.max_acceleration, length_);
  const PacedPath path(vehicle, guide, kLingering * turning_radius);
  const SpeedProfile profile(vehicle, path.length(), travel_length(vehicle, leg.start.velocity),
                             travel_length(vehicle, leg.goal.velocity));
  guide_.duration = clamped(kSlack * profile.duration(), leg.duration.low, leg.duration.high);
  for (const Grid::Node& node : grid.nodes) {
    const double progress = maximum(profile.progress(node.share), 0.0);
    guide_.points.push_back(path.at(progress));
    waves_.push_back(
        make_vec<3>([&](int i) { return std::sin((i + 1) * std::numbers::pi * progress); }));
  }
  const Vec2 chord = horizontal(leg.goal.position - leg.start.position);
  if (norm(chord) > 0) sideways_ = (1 / norm(chord)) * left_of(chord);
  if (scene.crowd.anyone_moves()) find_meetings();
}

// From a flight straight through someone, the way out is as much along the path as across it, and
// the optimiser would flee ahead of them. So a seed picks its side first.
void Seeds::find_meetings() {
  for (const Walker* walker :
       scene_.crowd.in_reach_of(box_round(guide_.points), leg_.time_of(guide_.duration))) {
    if (!walker->must_be_dodged()) continue;
    const auto time_at = [&](std::size_t node) {
      return leg_.start_time + grid_.nodes[node].share * guide_.duration;
    };
    const auto place_at = [&](std::size_t node) { return walker->at(time_at(node)).position; };
    const auto offset_at = [&](std::size_t node) {
      return horizontal(guide_.points[node]) - place_at(node);
    };
    std::optional<Vec2> aside;  // the same throughout one meeting
    for (std::size_t k = 1; k + 1 < guide_.points.size(); ++k) {
      const Vec2 before = offset_at(k - 1);
      const Vec2 after = offset_at(k + 1);
      if (!walker->presence.holds(time_at(k)) ||
          disc_gap(before, after, Vec2{}, walker->reach()) > 0) {
        aside.reset();
        continue;
      }
      if (!aside) {
        const Vec2 left = left_of(unit(after - before));
        aside = dot(left, offset_at(k)) > kTouching ? left : -1 * left;
      }
      meetings_.push_back({k, place_at(k), *aside, walker->reach()});
    }
  }
}

std::optional<Flight> Seeds::past_walkers_the_other_way() const {
  return meetings_.empty() ? std::nullopt : std::optional(fit(guide_, -1));
}

// Each thing near a point of the guide gets a spring that holds the flight on the guide's side.
void Seeds::add_springs(const Variables& variables, const Flight& flight, std::size_t node,
                        QuadraticProgram& program) const {
  constexpr double kNear = 1.5;  // m
  const Weights& basis = grid_.nodes[node].basis.position;
  const Vec2 anchor = horizontal(guide_.points[node]);
  Box box;
  box.include(anchor, kNear);
  scene_.field.tree().for_each_near(box, [&](int index) {
    const Capsule& capsule = scene_.field.capsules()[index];
    const Vec2 foot = nearest_on(capsule.core, anchor);
    if (foot == anchor || norm(anchor - foot) > capsule.reach() + kNear) return;
    add_spring(variables, flight, basis, foot, unit(anchor - foot), capsule.reach(), program);
  });
}

// Least squares for the inner control points; the duration stays as it is.
Flight Seeds::fit(const Sketch& sketch, int side) const {
  const Variables variables(leg_, scene_.options.degree, scene_.band.free_axes());
  Flight flight{{}, sketch.duration};
  flight.path.points.fill(leg_.start.position);
  variables.pin_ends(flight);

  QuadraticProgram program;
  program.reset(variables.count());
  program.hessian.back() = 1;
  for (std::size_t k = 1; k + 1 < grid_.nodes.size(); ++k) {
    const Grid::Node& node = grid_.nodes[k];
    const Weights& basis = node.basis.position;
    variables.add_squares(program.hessian, basis, node.weight);
    variables.add_gradient(program.gradient, basis,
                           node.weight * (flight.path.weighted(basis) - sketch.points[k]), 0);
    if (side != 0) add_springs(variables, flight, k, program);
  }
  for (const Meeting& meeting : std::span(meetings_).first(side == 0 ? 0 : meetings_.size())) {
    const Weights& basis = grid_.nodes[meeting.node].basis.position;
    add_spring(variables, flight, basis, meeting.place, side * meeting.aside, meeting.reach,
               program);
  }
  return variables.moved(flight, QuadraticSolver().solve(program, program.hessian, 0), 1);
}

Seeds::Sketch Seeds::detour(int index) const {
  constexpr Vec3 kWidest{0.5, 0.16, 0.07};  // each harmonic, as a share of the length
  const Vec<double, 4> draw = evenly_spread(index);
  const Vec3 amplitudes = make_vec<3>([&](int i) { return length_ * kWidest[i] * draw[i]; });
  // The last draw lets people walk by.
  const double slowing = scene_.crowd.anyone_moves() ? 1 + 1.5 * squared(maximum(draw[3], 0.0)) : 1;

  Sketch sketch = guide_;
  const Bounds& bounds = scene_.problem.bounds;
  for (std::size_t k = 0; k < waves_.size(); ++k) {
    const Vec2 shift = dot(amplitudes, waves_[k]) * sideways_;
    Vec3& point = sketch.points[k];
    point = point + Vec3{shift[0], shift[1], 0};
    for (int axis = 0; axis < 2; ++axis) {
      point[axis] = clamped(point[axis], bounds.min[axis], bounds.max[axis]);
    }
  }
  const double added = maximum(travel_length(scene_.problem.vehicle, sketch.points) - length_, 0.0);
  sketch.duration = minimum(slowing * (sketch.duration + added / scene_.problem.vehicle.max_speed),
                            leg_.duration.high);
  return sketch;
}

double Seeds::rough_cost(const Sketch& sketch) const {
  constexpr double kPerBlockedStep = 0.02;
  const Box place = box_round(sketch.points);
  const Walkers in_range = scene_.crowd.in_range_of(place, leg_.time_of(sketch.duration));
  Walkers in_reach = scene_.crowd.in_reach_of(place, leg_.time_of(sketch.duration));
  std::erase_if(in_reach, [](const Walker* walker) { return !walker->must_be_dodged(); });
  double alarm = 0;
  int blocked = 0;
  for (std::size_t k = kStride; k < sketch.points.size(); k += kStride) {
    const Vec3& from = sketch.points[k - kStride];
    const Vec3& to = sketch.points[k];
    const double begin = leg_.start_time + grid_.nodes[k - kStride].share * sketch.duration;
    const double end = leg_.start_time + grid_.nodes[k].share * sketch.duration;
    alarm +=
        (end - begin) * scene_.crowd.alarm(in_range, (begin + end) / 2,
                                           {0.5 * (from + to), (1 / (end - begin)) * (to - from)});
    const auto is_met = [&](const Walker* walker) {
      return walker->presence.holds(end) &&
             disc_gap(horizontal(from) - walker->at(begin).position,
                      horizontal(to) - walker->at(end).position, Vec2{}, walker->volume.radius) < 0;
    };
    if (!scene_.field.is_clear(horizontal(from), horizontal(to)) ||
        std::any_of(in_reach.begin(), in_reach.end(), is_met)) {
      ++blocked;
    }
  }
  // The optimiser will remove most of the alarm, by slowing down or by moving over.
  const double penalty = scene_.options.arousal_weight * alarm / sketch.duration;
  return sketch.duration * (std::pow(1 + penalty, 1.0 / 6) + kPerBlockedStep * blocked);
}

// For each thing nearby, whether the path crosses a ray that leaves it sideways.
std::vector<bool> Seeds::sides_of(const Sketch& sketch) const {
  const Line ray = make_segment(Vec2{}, 1e3 * (length_ + 1) * sideways_);
  std::vector<bool> sides;
  std::vector<Vec2> relative;
  const auto add_side = [&](const auto& place_at) {
    relative.clear();
    for (std::size_t k = 0; k < sketch.points.size(); k += kStride) {
      const double time = leg_.start_time + grid_.nodes[k].share * sketch.duration;
      relative.push_back(horizontal(sketch.points[k]) - place_at(time));
    }
    sides.push_back(crosses_oddly(ray, relative));
  };
  const Vec2 middle = 0.5 * horizontal(leg_.start.position + leg_.goal.position);
  const auto add_obstacle = [&](const Vec2& center) {
    if (norm(center - middle) < length_) add_side([&](double) { return center; });
  };
  for (const Disc& disc : scene_.problem.discs) add_obstacle(disc.center);
  for (const Polygon& polygon : scene_.problem.polygons) {
    add_obstacle(0.5 * (polygon.min() + polygon.max()));
  }
  const Box nearby = Box{middle, middle}.widened(length_);
  for (const Walker* walker : scene_.crowd.in_reach_of(nearby, leg_.time_of(2 * guide_.duration))) {
    add_side([&](double time) { return walker->at(time).position; });
  }
  return sides;
}

std::vector<Flight> Seeds::detours(int tries, int count) const {
  if (count == 0) return {};
  std::vector<std::pair<double, int>> ranking;
  for (int index = 1; index <= tries; ++index)
    ranking.emplace_back(rough_cost(detour(index)), index);
  std::sort(ranking.begin(), ranking.end());

  std::vector<Flight> flights;
  std::vector<int> repeats;
  std::vector<std::vector<bool>> taken{sides_of(guide_)};
  for (const auto& [cost, index] : ranking) {
    if (std::ssize(flights) == count) break;
    const Sketch sketch = detour(index);
    std::vector<bool> sides = sides_of(sketch);
    if (std::find(taken.begin(), taken.end(), sides) != taken.end()) {
      repeats.push_back(index);
      continue;
    }
    taken.push_back(std::move(sides));
    flights.push_back(fit(sketch));
  }
  for (const int index : repeats) {
    if (std::ssize(flights) < count) flights.push_back(fit(detour(index)));
  }
  return flights;
}

}  // namespace berth::planner
