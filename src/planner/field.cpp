#include "field.h"

#include <array>
#include <cmath>

#include "berth/math/statistics.h"
#include "rings.h"

namespace berth::planner {
namespace {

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
  for (const Disc& disc : problem.discs) {
    capsules.push_back(
        {make_segment(disc.center, disc.center), disc.radius + problem.vehicle.radius, margin});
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

  [[nodiscard]] bool is_crossed_by(const Line& line) const {
    constexpr double kWidth = 1e-4;  // m; a route may have a vertex just there
    Box box;
    box.include(line, kWidth);
    return box.meets(box_round(std::array{on_a, on_b})) &&
           Capsule{make_segment(on_a, on_b), kWidth, 0}.blocks(line);
  }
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

/// The two faces of a thin wall are near each other too, but with the wall between them.
bool may_be_a_gap(const Contact& contact, std::span<const Capsule> capsules) {
  constexpr int kMostCorners = 32;  // that are worth the time to test
  const Vec2 middle = 0.5 * (contact.on_a + contact.on_b);
  const auto covers_it = [&](const Capsule& capsule) {
    const auto count = static_cast<int>(capsule.outline.size());
    return count > 0 && count <= kMostCorners &&
           polygon_gap(middle, middle, capsule.outline.data(), count) < kTouching;
  };
  return contact.gap >= kNarrowestGap && !covers_it(capsules[contact.a]) &&
         !covers_it(capsules[contact.b]);
}

// A ring of touching capsules separates two points if it crosses the line between them an odd
// number of times.
bool join(Rings& rings, const Contact& contact, std::span<const Capsule> capsules,
          const Line& crossing) {
  return rings.join(
      contact.a, contact.b,
      crosses_oddly(crossing, std::array{capsules[contact.a].core.from, contact.on_a, contact.on_b,
                                         capsules[contact.b].core.from}));
}

/// Which of the capsules from `first` on must go, so that they close no ring across the line.
std::vector<bool> ring_closers(const std::vector<Capsule>& capsules, int first,
                               const Line& crossing) {
  std::vector<Contact> contacts = contacts_of(capsules, CapsuleTree(capsules));
  std::erase_if(contacts, [](const Contact& contact) { return contact.gap >= kNarrowestGap; });
  std::stable_sort(contacts.begin(), contacts.end(),
                   [](const Contact& x, const Contact& y) { return x.b < y.b; });
  std::vector<bool> closers(capsules.size());
  for (;;) {
    Rings rings(capsules.size());
    const auto closing =
        std::find_if(contacts.begin(), contacts.end(), [&](const Contact& contact) {
          return !closers[contact.a] && !closers[contact.b] &&
                 !join(rings, contact, capsules, crossing);
        });
    if (closing == contacts.end() || closing->b < first) return closers;
    closers[closing->b] = true;
  }
}

}  // namespace

double obstacle_gap(const Problem& problem, const Vec2& from, const Vec2& to) {
  double gap = kInfinity;
  for (const Disc& disc : problem.discs) {
    gap = minimum(gap, disc_gap(from, to, disc.center, disc.radius));
  }
  for (const Polygon& polygon : problem.polygons) {
    const auto vertices = polygon.vertices();
    gap = minimum(gap, polygon_gap(from, to, vertices.data(), static_cast<int>(vertices.size())));
  }
  return gap - problem.vehicle.radius;
}

double standing_gap(const Problem& problem, const Vec2& from, const Vec2& to) {
  double gap = obstacle_gap(problem, from, to);
  for (const Person& person : problem.people) {
    if (!stands_still(person)) continue;
    gap = minimum(gap, disc_gap(from, to, person.position, volume_of(problem, person).radius));
  }
  return gap;
}

double gap_to_fence(const Problem& problem, const Vec3& position) {
  const Bounds& bounds = problem.bounds;
  return problem.axes == 2 ? fence_gap(horizontal(position), bounds.min, bounds.max)
                           : fence_gap(position, bounds.min, bounds.max);
}

Failure check_ends(const Problem& problem) {
  const auto blocked = [&](const Vec3& position) {
    const auto is_in_the_way = [&](const Person& person) {
      return stands_still(person) && volume_of(problem, person).holds(person.position, position);
    };
    return gap_to_fence(problem, position) < 0 ||
           obstacle_gap(problem, horizontal(position), horizontal(position)) <= kTouching ||
           std::any_of(problem.people.begin(), problem.people.end(), is_in_the_way);
  };
  const auto [start, goal] = ends_of(problem);
  if (blocked(start.outer)) return Failure::start_blocked;
  return blocked(goal.outer) ? Failure::goal_blocked : Failure::none;
}

Field::Field(const Problem& problem, double margin, const Ends& ends,
             std::span<const Line> short_cuts) {
  margin += kLeeway;
  const std::array lines{ends[0].line(), ends[1].line()};
  capsules_ = capsules_of(problem, lines, margin);
  Box scene;
  for (const Line& line : lines) scene.include(line);
  for (const Person& person : problem.people) {
    if (stands_still(person)) scene.include(person.position, volume_of(problem, person).radius);
  }
  add_fence(problem.bounds, margin, scene, capsules_);
  add_people(problem, margin, ends);

  const auto fit_margins = [&] {
    tree_ = CapsuleTree(capsules_);
    for (const Line& line : lines) {
      for (const Vec2& point : {line.from, end_of(line)}) make_room_for(make_segment(point, point));
      if (line.along != Vec2{} && standing_gap(problem, line.from, end_of(line)) > 0)
        make_room_for(line);
    }
    open_gaps(line_between(ends), short_cuts);
  };
  fit_margins();
  if (!sealed_ && split_at_pinches(margin)) fit_margins();
}

// Of those whom it could cross as a last resort, the route crosses only enough to get through.
void Field::add_people(const Problem& problem, double margin, const Ends& ends) {
  crossings_.resize(problem.people.size());
  std::vector<std::pair<std::size_t, Capsule>> optional;
  for (std::size_t i = 0; i < problem.people.size(); ++i) {
    const Person& person = problem.people[i];
    if (!stands_still(person)) continue;
    const SafetyVolume volume = volume_of(problem, person);
    const Capsule capsule{make_segment(person.position, person.position), volume.radius, margin};
    const std::optional<Passage> passage = passage_by(problem, volume, person.position, ends);
    if (!passage) {
      capsules_.push_back(capsule);
      continue;
    }
    crossings_[i] = passage->heights;
    if (passage->is_last_resort) optional.emplace_back(i, capsule);
  }
  if (optional.empty()) return;

  const auto first = static_cast<int>(capsules_.size());
  std::vector<Capsule> all = capsules_;
  for (const auto& [person, capsule] : optional) all.push_back(capsule);
  const std::vector<bool> crossed = ring_closers(all, first, line_between(ends));
  for (std::size_t i = 0; i < optional.size(); ++i) {
    if (crossed[first + i]) continue;
    crossings_[optional[i].first].reset();
    capsules_.push_back(optional[i].second);
  }
}

std::vector<Stretch> Field::stretches_of(std::span<const Vec2> path) const {
  constexpr double kSameGap = 0.5;  // m
  const std::vector<Contact> contacts = contacts_of(capsules_, tree_);
  std::vector<Stretch> stretches;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Line line = make_segment(path[i - 1], path[i]);
    std::vector<std::pair<double, double>> gaps;  // the share of the line, and the squeeze
    for (const Contact& contact : contacts) {
      if (contact.gap < kNarrowestGap || !contact.is_crossed_by(line)) continue;
      const double margins = capsules_[contact.a].margin + capsules_[contact.b].margin;
      const Vec2 place = nearest_pair(line, make_segment(contact.on_a, contact.on_b)).first;
      gaps.emplace_back(share_along(line, place), margins + kNarrowestGap - contact.gap);
    }
    std::sort(gaps.begin(), gaps.end());
    stretches.push_back({line, 0});
    for (std::size_t k = 0; k < gaps.size(); ++k) {
      if (k > 0 && (gaps[k].first - gaps[k - 1].first) * norm(line.along) > kSameGap) {
        const Vec2 between = line.from + (gaps[k - 1].first + gaps[k].first) / 2 * line.along;
        stretches.back().line = make_segment(stretches.back().line.from, between);
        stretches.push_back({make_segment(between, path[i]), 0});
      }
      stretches.back().squeeze = maximum(stretches.back().squeeze, gaps[k].second);
    }
  }
  return stretches;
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

// Contacts are joined from the tightest up, so the one that would close a ring is its widest gap.
void Field::open_gaps(const Line& crossing, std::span<const Line> short_cuts) {
  Rings rings(capsules_.size());
  for (const Contact& contact : contacts_of(capsules_, tree_)) {
    may_close_a_gap_ = may_close_a_gap_ || may_be_a_gap(contact, capsules_);
    const bool is_wanted = contact.gap >= kNarrowestGap &&
                           std::any_of(short_cuts.begin(), short_cuts.end(),
                                       [&](const Line& cut) { return contact.is_crossed_by(cut); });
    if (!is_wanted && join(rings, contact, capsules_, crossing)) continue;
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
