// A shortest path among capsules is made of arcs round their ends and of tangents between those.
// A* searches the tangents, and works out those that leave a corner only when it gets there.
#include "tangent_search.h"

#include <cmath>
#include <numbers>
#include <queue>
#include <tuple>

#include "cancelled.h"
#include "corner.h"
#include "rough_route.h"

namespace berth::planner {
namespace {

constexpr double kPi = std::numbers::pi;

/// A corner, and what the search knows of it.
struct Stop : Corner {
  int first_tangent = -1;  // of those that leave it, once they are known
  int last_tangent = -1;
  double most_cost = kInfinity;  // a dearer way to it cannot be part of the shortest path
};

struct Tangent {
  int to;
  Vec2 heading;
  double length;
  double left;              // an estimate of what is left to go from its end
  double cost = kInfinity;  // of the best way to its end, once that is settled
  int previous = -1;
};

Vec2 turned(const Vec2& heading, double angle) {
  return std::cos(angle) * heading + std::sin(angle) * left_of(heading);
}

/// How far the heading turns on the way round a corner; negative to the right.
double turn_at(const Corner& corner, const Vec2& in, const Vec2& out) {
  if (corner.radius == 0) return 0;
  const double side = corner.radius > 0 ? 1 : -1;
  const double angle = std::atan2(side * cross(in, out), dot(in, out));
  return side * (angle < -kAngleTolerance ? angle + 2 * kPi : maximum(angle, 0.0));
}

class Search {
 public:
  /// It looks only for paths up to `longest`, which lie in an ellipse. Without a rough route to
  /// lead it, the path found is the shortest.
  Search(const Field& field, std::span<const Corner> corners, const Vec2& from, const Vec2& to,
         double longest = kInfinity, RoughRoute* rough = nullptr)
      : field_(field),
        lookout_(field),
        longest_(longest),
        rough_(rough),
        corners_{{{from, 0}}, {{to, 0}}},
        tangents_{{kStart, {}, 0, 0, 0}} {
    for (Corner corner : corners) {
      if (norm(corner.center - from) + norm(corner.center - to) - 2 * corner.radius > longest)
        continue;
      corners_.push_back({corner});
      corner.radius = -corner.radius;
      corners_.push_back({corner});
    }
  }

  Polyline run(const Options& options) {
    continue_from(0);
    while (!open_.empty()) {
      if (cancelled(options)) return {Failure::cancelled, {}};
      const auto [estimate, cost, index, previous] = open_.top();
      open_.pop();
      const Tangent& tangent = tangents_[index];
      if (tangent.cost < kInfinity || cost > corners_[tangent.to].most_cost) continue;
      if (!can_turn(previous, index)) continue;
      tangents_[index].cost = cost;
      tangents_[index].previous = previous;
      if (tangents_[index].to == kGoal) return path_to(index);
      continue_from(index);
    }
    return {Failure::no_route, {}};
  }

 private:
  static constexpr int kStart = 0;
  static constexpr int kGoal = 1;
  using Step = std::tuple<double, double, int, int>;  // estimate, cost, tangent, the one before

  /// Whether a way that gets to `to` for this cost, and leaves this much to go, can be the best.
  [[nodiscard]] bool is_hopeful(const Stop& to, double cost, double left) const {
    return cost <= to.most_cost && cost + left <= longest_;
  }

  [[nodiscard]] double left_after(const Stop& to, const Vec2& heading) const {
    return norm(corners_[kGoal].center - to.touch(heading));
  }

  // There are countless ways of nearly the same length beside a rough route, and a little greed
  // spares comparing them all.
  double estimate_after(const Stop& to, const Vec2& heading) {
    constexpr double kGreed = 1.02;
    return rough_ != nullptr ? kGreed * rough_->length_from(to.touch(heading))
                             : left_after(to, heading);
  }

  /// No way to `from` costs less than `least_cost`.
  void find_tangents(Stop& from, double least_cost) {
    from.first_tangent = static_cast<int>(tangents_.size());
    for (int index = kGoal; index < std::ssize(corners_); ++index) {
      const Stop& to = corners_[index];
      const std::optional<Crossing> crossing = crossing_between(from, to);
      if (!crossing) continue;
      const auto& [heading, length] = *crossing;
      if (from.is_exposed(heading) && to.is_exposed(heading) &&
          is_hopeful(to, least_cost + length, left_after(to, heading)) &&
          lookout_.is_clear(make_segment(from.touch(heading), to.touch(heading)))) {
        tangents_.push_back({index, heading, length, estimate_after(to, heading)});
      }
    }
    from.last_tangent = static_cast<int>(tangents_.size());
  }

  void continue_from(int index) {
    constexpr double kRounding = 1e-3;  // m
    const Tangent in = tangents_[index];
    Stop& corner = corners_[in.to];
    // A later way has no lower an estimate, and ends at most a diameter from this one.
    if (corner.first_tangent < 0) {
      find_tangents(corner, in.cost - 2 * std::abs(corner.radius) - kRounding);
    }
    for (int next = corner.first_tangent; next < corner.last_tangent; ++next) {
      const Tangent& out = tangents_[next];
      Stop& to = corners_[out.to];
      if (out.cost < kInfinity || in.cost + out.length > to.most_cost) continue;
      const double cost =
          in.cost + corner.radius * turn_at(corner, in.heading, out.heading) + out.length;
      if (!is_hopeful(to, cost, left_after(to, out.heading))) continue;
      open_.emplace(cost + out.left, cost, next, index);
      // From there, every other point of a free circle is within half a turn.
      const double most_cost = cost + kPi * std::abs(to.radius) + kRounding;
      if (to.stands_free && most_cost < to.most_cost && can_turn(index, next)) {
        to.most_cost = most_cost;
      }
    }
  }

  /// Adds the vertices of a clear polygon drawn round an arc, if there is one.
  bool add_arc(const Corner& corner, const Vec2& heading, double turn, int halvings,
               std::vector<Vec2>& points) const {
    constexpr double kBulge = 0.02;  // m, at most, from the arc to a vertex
    if (std::abs(turn) < kAngleTolerance) return true;
    const Vec2 midway = turned(heading, turn / 2);
    if (std::abs(turn) < 0.51 * kPi && std::abs(corner.radius) * squared(turn) < 8 * kBulge) {
      const Vec2 vertex = corner.center - (corner.radius / std::cos(turn / 2)) * left_of(midway);
      if (field_.is_clear(corner.touch(heading), vertex) &&
          field_.is_clear(vertex, corner.touch(turned(heading, turn)))) {
        points.push_back(vertex);
        return true;
      }
    }
    return halvings > 0 && field_.is_clear(corner.touch(midway), corner.touch(midway)) &&
           add_arc(corner, heading, turn / 2, halvings - 1, points) &&
           add_arc(corner, midway, turn / 2, halvings - 1, points);
  }

  bool add_arc(int in, int out, std::vector<Vec2>& points) const {
    const Corner& corner = corners_[tangents_[in].to];
    const Vec2& heading = tangents_[in].heading;
    return add_arc(corner, heading, turn_at(corner, heading, tangents_[out].heading), 16, points);
  }

  bool can_turn(int in, int out) {
    arc_.clear();
    return add_arc(in, out, arc_);
  }

  [[nodiscard]] Polyline path_to(int last) const {
    std::vector<int> chain;
    for (int index = last; index != 0; index = tangents_[index].previous) chain.push_back(index);
    Polyline path{Failure::none, {corners_[kStart].center}};
    std::reverse(chain.begin(), chain.end());
    for (const int index : chain) add_arc(tangents_[index].previous, index, path.points);
    path.points.push_back(corners_[kGoal].center);
    return path;
  }

  const Field& field_;
  Lookout lookout_;
  double longest_;
  RoughRoute* rough_;
  std::vector<Stop> corners_;
  std::vector<Vec2> arc_;
  std::vector<Tangent> tangents_;  // the first only arrives at the start
  std::priority_queue<Step, std::vector<Step>, std::greater<>> open_;
};

}  // namespace

Polyline shortest_path(const Field& field, const Vec2& from, const Vec2& to,
                       const Options& options) {
  if (field.is_clear(from, to)) return {Failure::none, {from, to}};
  if (field.sealed()) return {Failure::no_route, {}};
  // Each corner reached looks at all the others, so among many it pays to try likely paths first.
  // None is shorter than the rough route.
  constexpr std::size_t kManyCorners = 300;
  const std::vector<Corner> corners = outer_corners(field);
  if (corners.size() > kManyCorners) {
    const Field landmarks = field.landmarks();
    Polyline round_landmarks = shortest_path(landmarks, from, to, options);
    if (!round_landmarks.ok()) return round_landmarks;
    RoughRoute rough(landmarks, std::move(round_landmarks.points));
    const std::vector<Corner> beside = rough.beside(corners);
    for (const auto& [some, stretch] : {std::pair{&beside, 1.03}, {&corners, 1.2}}) {
      Polyline path = Search(field, *some, from, to, stretch * rough.length(), &rough).run(options);
      if (path.failure != Failure::no_route) return path;
    }
  }
  return Search(field, corners, from, to).run(options);
}

}  // namespace berth::planner
