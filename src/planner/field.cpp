#include "field.h"

#include <array>
#include <cmath>

#include "berth/math/statistics.h"
#include "rings.h"

namespace berth::planner {
namespace {

constexpr double kTouching = 1e-6;      // m
constexpr double kNarrowestGap = 2e-3;  // m; anything narrower counts as closed

/// Where the geofence is open or very far, a side well beyond everything else stands in for it.
void add_fence(const Bounds& bounds, double margin, Box scene, std::vector<Capsule>& capsules) {
  constexpr double kThickness = 1;
  constexpr double kFar = 1e4;
  for (const Capsule& capsule : capsules) scene.include(capsule.core, capsule.reach());
  for (int axis = 0; axis < 2; ++axis) {
    scene.min[axis] = maximum(scene.min[axis] - kFar, bounds.min[axis] - kThickness);
    scene.max[axis] = minimum(scene.max[axis] + kFar, bounds.max[axis] + kThickness);
  }
  for (const Vec2& corner : {Vec2{scene.min[0], scene.max[1]}, Vec2{scene.max[0], scene.min[1]}}) {
    capsules.push_back({make_segment(scene.min, corner), kThickness, margin});
    capsules.push_back({make_segment(corner, scene.max), kThickness, margin});
  }
}

/// The margin covers what the main vertices leave out, unless it must give way to one of the ends.
std::span<const Vec2> outline_of(const Polygon& polygon, std::span<const Line> ends,
                                 double radius) {
  constexpr double kRoom = 0.01;  // m
  const std::span<const Vec2> main = polygon.main_vertices();
  const auto is_close = [&](const Line& end) {
    return polygon_gap(end.from, end_of(end), main.data(), static_cast<int>(main.size())) <
           radius + kRoom;
  };
  const bool is_whole = main.size() == polygon.vertices().size();
  return is_whole || std::any_of(ends.begin(), ends.end(), is_close) ? polygon.vertices() : main;
}

std::vector<Capsule> capsules_of(const Problem& problem, std::span<const Line> ends,
                                 double margin) {
  std::vector<Capsule> capsules;
  const auto add = [&](const Vec2& center, double radius) {
    capsules.push_back({make_segment(center, center), radius + problem.vehicle.radius, margin});
  };
  for (const Disc& disc : problem.discs) add(disc.center, disc.radius);
  for (const Person& person : problem.people) {
    if (stands_still(person)) add(person.position, problem.safety_distance);
  }
  for (const Polygon& polygon : problem.polygons) {
    const auto vertices = outline_of(polygon, ends, problem.vehicle.radius);
    const auto count = static_cast<int>(vertices.size());
    for (int edge = 0; edge < (count == 2 ? 1 : count); ++edge) {
      capsules.push_back({make_segment(vertices[edge], vertices[(edge + 1) % count]),
                          problem.vehicle.radius, margin, vertices, edge});
    }
  }
  return capsules;
}

/// Two capsules whose margins meet, and the nearest points of their cores.
struct Contact {
  double gap;
  int a;
  int b;
  Vec2 on_a;
  Vec2 on_b;
};

std::vector<Contact> contacts_of(const std::vector<Capsule>& capsules, const CapsuleTree& tree) {
  std::vector<Contact> contacts;
  for (int a = 0; a < std::ssize(capsules); ++a) {
    Box box;
    box.include(capsules[a].core, capsules[a].reach() + kNarrowestGap);
    tree.for_each_near(box, [&](int b) {
      if (b <= a) return;
      const auto [on_a, on_b] = nearest_pair(capsules[a].core, capsules[b].core);
      const double gap = norm(on_a - on_b) - capsules[a].radius - capsules[b].radius;
      if (gap < capsules[a].margin + capsules[b].margin + kNarrowestGap) {
        contacts.push_back({gap, a, b, on_a, on_b});
      }
    });
  }
  std::stable_sort(contacts.begin(), contacts.end(),
                   [](const Contact& x, const Contact& y) { return x.gap < y.gap; });
  return contacts;
}

}  // namespace

double standing_gap(const Problem& problem, const Vec2& from, const Vec2& to) {
  double gap = kInfinity;
  for (const Disc& disc : problem.discs) {
    gap = minimum(gap, disc_gap(from, to, disc.center, disc.radius));
  }
  for (const Person& person : problem.people) {
    if (!stands_still(person)) continue;
    gap = minimum(gap, disc_gap(from, to, person.position, problem.safety_distance));
  }
  for (const Polygon& polygon : problem.polygons) {
    const auto vertices = polygon.vertices();
    gap = minimum(gap, polygon_gap(from, to, vertices.data(), static_cast<int>(vertices.size())));
  }
  return gap - problem.vehicle.radius;
}

double gap_to_fence(const Problem& problem, const Vec3& position) {
  const Bounds& bounds = problem.bounds;
  return problem.axes == 2 ? fence_gap(horizontal(position), bounds.min, bounds.max)
                           : fence_gap(position, bounds.min, bounds.max);
}

Failure check_ends(const Problem& problem) {
  const auto blocked = [&](const Vec3& position) {
    return gap_to_fence(problem, position) < 0 ||
           standing_gap(problem, horizontal(position), horizontal(position)) <= kTouching;
  };
  if (blocked(problem.start.position)) return Failure::start_blocked;
  return blocked(problem.goal.position) ? Failure::goal_blocked : Failure::none;
}

Field::Field(const Problem& problem, double margin, const Vec2& from, const Vec2& to) {
  const std::array ends{make_segment(horizontal(problem.start.position), from),
                        make_segment(to, horizontal(problem.goal.position))};
  capsules_ = capsules_of(problem, ends, margin + kLeeway);
  Box scene;
  for (const Line& end : ends) scene.include(end);
  add_fence(problem.bounds, margin + kLeeway, scene, capsules_);

  const auto fit_margins = [&] {
    tree_ = CapsuleTree(capsules_);
    for (const Line& end : ends) {
      for (const Vec2& point : {end.from, end_of(end)}) make_room_for(make_segment(point, point));
      if (end.along != Vec2{} && standing_gap(problem, end.from, end_of(end)) > 0)
        make_room_for(end);
    }
    open_barriers(make_segment(from, to));
  };
  fit_margins();
  if (!sealed_ && split_at_pinches(margin + kLeeway)) fit_margins();
}

Field Field::landmarks() const {
  constexpr double kTimesTheMedian = 16;
  Rings clusters(capsules_.size());
  for (const Contact& contact : contacts_of(capsules_, tree_))
    clusters.join(contact.a, contact.b, false);
  std::vector<Box> boxes(capsules_.size());
  for (int i = 0; i < std::ssize(capsules_); ++i)
    boxes[clusters.set_of(i)].include(capsules_[i].core, capsules_[i].reach());
  const auto size_of = [&](int set) { return norm(boxes[set].max - boxes[set].min); };
  std::vector<double> sizes;
  for (int i = 0; i < std::ssize(capsules_); ++i) {
    if (clusters.set_of(i) == i) sizes.push_back(size_of(i));
  }
  const double least = kTimesTheMedian * quantile(std::move(sizes), 0.5);
  std::vector<Capsule> large;
  for (int i = 0; i < std::ssize(capsules_); ++i) {
    if (size_of(clusters.set_of(i)) > least) large.push_back(capsules_[i]);
  }
  return Field(std::move(large));
}

const Capsule* Field::blocker(const Line& line) const {
  Box span;
  span.include(line);
  const auto may_hold = [&](const Box& box) {
    if (!box.meets(span)) return false;
    const Vec2 size = box.max - box.min;
    return std::abs(cross(line.along, box.min + box.max - 2 * line.from)) <=
           std::abs(line.along[0]) * size[1] + std::abs(line.along[1]) * size[0];
  };
  const int found = tree_.find(may_hold, [&](int index) { return capsules_[index].blocks(line); });
  return found < 0 ? nullptr : &capsules_[found];
}

void Field::give_way(int capsule, const Vec2& where, double margin) {
  if (margin >= capsules_[capsule].margin) return;
  capsules_[capsule].margin = maximum(margin, 0.0);
  pinches_.push_back({capsule, share_along(capsules_[capsule].core, where)});
}

void Field::make_room_for(const Line& line) {
  Box box;
  box.include(line);
  tree_.for_each_near(box, [&](int index) {
    const Capsule& capsule = capsules_[index];
    const auto [on_core, on_line] = nearest_pair(capsule.core, line);
    const double gap = norm(on_core - on_line) - capsule.radius;
    if (gap < capsule.margin) give_way(index, on_core, 0.9 * gap);
  });
}

// A ring of touching capsules separates two points if it crosses the line between them an odd
// number of times. Contacts are joined from the tightest up, so the one that would close such a
// ring is its widest gap.
void Field::open_barriers(const Line& crossing) {
  Rings rings(capsules_.size());
  for (const Contact& contact : contacts_of(capsules_, tree_)) {
    const bool odd =
        crosses_oddly(crossing, std::array{capsules_[contact.a].core.from, contact.on_a,
                                           contact.on_b, capsules_[contact.b].core.from});
    if (rings.join(contact.a, contact.b, odd)) continue;
    if (contact.gap < kNarrowestGap) {
      sealed_ = true;
      return;
    }
    give_way(contact.a, contact.on_a, contact.gap / 3);
    give_way(contact.b, contact.on_b, contact.gap / 3);
  }
}

// A long wall should lose its margin only near the place that has no room.
bool Field::split_at_pinches(double margin) {
  std::vector<Pinch> cuts;
  for (const Pinch& pinch : pinches_) {
    const Capsule& capsule = capsules_[pinch.capsule];
    const double stretch =
        (0.5 + capsule.radius + 2 * margin) * std::sqrt(capsule.core.inverse_squared_length);
    for (const double share : {pinch.share - stretch, pinch.share + stretch}) {
      if (share > 0 && share < 1) cuts.push_back({pinch.capsule, share});
    }
  }
  if (cuts.empty()) return false;
  std::sort(cuts.begin(), cuts.end(), [](const Pinch& x, const Pinch& y) {
    return std::pair(x.capsule, x.share) > std::pair(y.capsule, y.share);
  });
  const std::vector<Capsule> whole = capsules_;
  for (const Pinch& cut : cuts) {
    const Line& core = whole[cut.capsule].core;
    const Vec2 point = core.from + cut.share * core.along;
    Capsule rest = capsules_[cut.capsule];
    rest.core = make_segment(point, end_of(rest.core));
    capsules_.push_back(rest);
    capsules_[cut.capsule].core = make_segment(core.from, point);
  }
  for (Capsule& capsule : capsules_) capsule.margin = margin;
  return true;
}

}  // namespace berth::planner
