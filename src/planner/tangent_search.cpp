// A shortest path among capsules is made of arcs round their ends and of tangents between those.
// A* searches the tangents, and works out those that leave a corner only when it gets there.
#include "tangent_search.h"

#include <cmath>
#include <numbers>
#include <queue>
#include <tuple>

#include "cancelled.h"
#include "corner.h"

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
  /// It looks only for paths up to `longest`, which lie in an ellipse. What is left to go counts
  /// `greed` times over, and the path found may be longer than the shortest by that factor.
  Search(const Field& field, std::span<const Corner> corners, const Vec2& from, const Vec2& to,
         double longest, double greed)
      : field_(field),
        lookout_(field),
        longest_(longest),
        greed_(greed),
        corners_{{{from, 0}}, {{to, 0}}},
        tangents_{{kStart, {}, 0, 0}} {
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
        tangents_.push_back({index, heading, length});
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
      const double left = left_after(to, out.heading);
      if (!is_hopeful(to, cost, left)) continue;
      open_.emplace(cost + greed_ * left, cost, next, index);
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
  double greed_;
  std::vector<Stop> corners_;
  std::vector<Vec2> arc_;
  std::vector<Tangent> tangents_;  // the first only arrives at the start
  std::priority_queue<Step, std::vector<Step>, std::greater<>> open_;
};

double length_of(std::span<const Vec2> path) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) length += norm(path[i] - path[i - 1]);
  return length;
}

std::vector<Corner> corners_beside(std::span<const Vec2> path, std::vector<Corner> corners) {
  constexpr double kWidth = 30;  // m
  std::erase_if(corners, [&](const Corner& corner) {
    const auto is_beside = [&](const Vec2& from, const Vec2& to) {
      return disc_gap(from, to, corner.center, corner.radius) < kWidth;
    };
    return std::adjacent_find(path.begin(), path.end(), is_beside) == path.end();
  });
  return corners;
}

}  // namespace

Polyline shortest_path(const Field& field, const Vec2& from, const Vec2& to,
                       const Options& options) {
  if (field.is_clear(from, to)) return {Failure::none, {from, to}};
  if (field.sealed()) return {Failure::no_route, {}};
  // Each corner reached looks at all the others, so among many it pays to try likely paths first.
  // None is shorter than the outline, which goes round the largest things alone. There are
  // countless ways of nearly the same length through the rest, and a little greed spares comparing
  // them all.
  constexpr std::size_t kManyCorners = 300;
  constexpr double kGreed = 1.02;
  const std::vector<Corner> corners = outer_corners(field);
  if (corners.size() > kManyCorners) {
    Polyline outline = shortest_path(field.landmarks(), from, to, options);
    if (!outline.ok()) return outline;
    const std::vector<Corner> beside = corners_beside(outline.points, corners);
    for (const auto& [some, stretch] : {std::pair{&beside, 1.03}, {&corners, 1.2}}) {
      const double longest = stretch * length_of(outline.points);
      Polyline path = Search(field, *some, from, to, longest, kGreed).run(options);
      if (path.failure != Failure::no_route) return path;
    }
  }
  return Search(field, corners, from, to, kInfinity, 1).run(options);
}

}  // namespace berth::planner
