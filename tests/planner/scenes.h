// Seeded random scenes, each with a way through.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "../support/random.h"
#include "berth/world/distance.h"
#include "berth/world/world.h"

namespace berth::testing {

struct Course {
  static constexpr double kAltitude = 2;

  VehicleState start{};
  VehicleState goal{};
  std::vector<Person> people;
  std::vector<Disc> discs;
  std::vector<Polygon> polygons;
  Bounds bounds{};

  /// From a point to the nearest obstacle.
  [[nodiscard]] double gap_at(const Vec2& point) const {
    double gap = kInfinity;
    for (const Disc& disc : discs) gap = std::min(gap, norm(point - disc.center) - disc.radius);
    for (const Polygon& polygon : polygons) {
      const auto vertices = polygon.vertices();
      gap = std::min(gap,
                     polygon_gap(point, point, vertices.data(), static_cast<int>(vertices.size())));
    }
    return gap;
  }
};

inline Vec2 turned(const Vec2& point, double angle) {
  return seen_along(Vec2{std::cos(angle), -std::sin(angle)}, point);
}

inline VehicleState resting_at(const Vec2& point) {
  return {{point[0], point[1], Course::kAltitude}, {}};
}

/// A wall from `from` to `to`, with square ends; two vertices if it has no thickness.
inline Polygon wall(const Vec2& from, const Vec2& to, double thickness = 0) {
  if (thickness == 0) return Polygon({from, to});
  const Vec2 along = (thickness / 2 / norm(to - from)) * (to - from);
  const Vec2 across{-along[1], along[0]};
  return Polygon(
      {from - along - across, to + along - across, to + along + across, from - along + across});
}

/// A 20 m flight in any direction past 1-5 standing people and 3-10 discs, boxes and walls, which
/// may overlap. Nothing is within 1.5 m of the start or the goal.
inline Course open_course(std::uint64_t seed) {
  Random random(seed);
  const double bearing = random.between(0, 2 * std::numbers::pi);
  const auto place = [&](double size) {
    const double reach = 8.5 - size;
    return turned({random.between(-reach, reach), random.between(-5, 5)}, bearing);
  };
  Course course;
  course.start = resting_at(turned({-10, 0}, bearing));
  course.goal = resting_at(turned({10, 0}, bearing));
  for (int left = random.whole(1, 5); left > 0; --left) {
    course.people.push_back({place(1.5), {}, random.between(1.4, 1.9), random.between(-3, 3)});
  }
  for (int left = random.whole(3, 10); left > 0; --left) {
    const double size = random.between(0.4, 1.5);
    const Vec2 center = place(size + 0.6);
    if (random.chance(0.6)) {
      course.discs.push_back({center, size});
      continue;
    }
    const Vec2 half = turned({size, 0}, random.between(0, std::numbers::pi));
    const double thickness = random.chance(0.3) ? 0 : random.between(0.2, 0.8);
    course.polygons.push_back(wall(center - half, center + half, thickness));
  }
  return course;
}

/// A U, 4-12 m wide and 3-10 m deep, that opens away from the goal. The start is inside it or in
/// front of its mouth. It is one concave polygon, three thin walls, or a row of discs.
inline Course pocket_course(std::uint64_t seed) {
  Random random(seed);
  const double bearing = random.between(0, 2 * std::numbers::pi);
  const double side = random.between(2, 6);
  const double depth = random.between(3, 10);
  const auto at = [&](double x, double y) { return turned({x, y}, bearing); };
  Course course;
  const double start_x = random.between(-depth - 4, -1.5);
  course.start = resting_at(at(start_x, random.between(1.5 - side, side - 1.5)));
  const double goal_x = random.between(3, 10);
  course.goal = resting_at(at(goal_x, random.between(-side, side) / 2));

  std::vector<Vec2> outline{at(-depth, side), at(0, side), at(0, -side), at(-depth, -side)};
  const int kind = random.whole(0, 2);
  if (kind == 0) {
    const double thick = random.between(0.2, 1);
    outline.insert(outline.end(), {at(-depth, -side - thick), at(thick, -side - thick),
                                   at(thick, side + thick), at(-depth, side + thick)});
    course.polygons.emplace_back(outline);
    return course;
  }
  for (int i = 0; i < 3; ++i) {
    const Vec2 along = outline[i + 1] - outline[i];
    if (kind == 1) course.polygons.push_back(wall(outline[i], outline[i + 1]));
    const int discs = kind == 2 ? static_cast<int>(norm(along)) + 2 : 0;
    for (int k = 0; k < discs; ++k) {
      course.discs.push_back({outline[i] + (k / (discs - 1.0)) * along, 0.6});
    }
  }
  return course;
}

/// A hall 80 m long and open at both ends, with a 20 m flight along its middle.
inline Course hall_course(double width) {
  Course course{resting_at({-10, 0}), resting_at({10, 0})};
  for (const double side : {-width / 2, width / 2})
    course.polygons.push_back(wall({-40, side}, {40, side}));
  return course;
}

/// The same course with north elsewhere. Its geofence stays as it is.
inline Course rotated(Course course, double angle) {
  for (Vec3* vector : {&course.start.position, &course.start.velocity, &course.goal.position,
                       &course.goal.velocity}) {
    *vector = joined(turned(horizontal(*vector), angle), Vec<double, 1>{(*vector)[2]});
  }
  for (Person& person : course.people) {
    const Vec2 forward = person.forward();
    person.heading = std::atan2(forward[1], forward[0]) + angle;
    person.position = turned(person.position, angle);
    person.velocity = turned(person.velocity, angle);
  }
  for (Disc& disc : course.discs) disc.center = turned(disc.center, angle);
  for (Polygon& polygon : course.polygons) {
    std::vector<Vec2> vertices;
    for (const Vec2& vertex : polygon.vertices()) vertices.push_back(turned(vertex, angle));
    polygon = Polygon(std::move(vertices));
  }
  return course;
}

/// A round pond, drawn with that many corners, between ends that are 6 m from its shore.
inline Course pond_course(double radius, int corners) {
  std::vector<Vec2> shore(corners);
  for (int i = 0; i < corners; ++i)
    shore[i] = turned({radius, 0}, 2 * std::numbers::pi * i / corners);
  Course course{resting_at({-radius - 6, 0}), resting_at({radius + 6, 0.3})};
  course.polygons.emplace_back(std::move(shore));
  return course;
}

/// A square maze inside a geofence, flown from corner to corner. It has one way between any two of
/// its `cells`² cells, and (`cells` - 1)² walls: 15 cells of 3.33 m make 50 m and 196 walls.
inline Course maze_course(std::uint64_t seed, int cells = 5, double cell_size = 3.33,
                          double thickness = 0.2) {
  Random random(seed);
  const auto at = [&](double x, double y) { return Vec2{x * cell_size, y * cell_size}; };
  std::vector<bool> visited(static_cast<std::size_t>(cells) * cells);
  std::vector<bool> open_east(visited);
  std::vector<bool> open_north(visited);
  std::vector<int> trail{0};
  while (!trail.empty()) {
    const int cell = trail.back();
    visited[cell] = true;
    std::vector<int> unvisited;
    for (const int next : {cell - 1, cell + 1, cell - cells, cell + cells}) {
      const bool adjoins = next / cells == cell / cells || next % cells == cell % cells;
      if (next >= 0 && next < cells * cells && adjoins && !visited[next]) unvisited.push_back(next);
    }
    if (unvisited.empty()) {
      trail.pop_back();
      continue;
    }
    const int next = unvisited[random.whole(0, static_cast<int>(unvisited.size()) - 1)];
    (std::abs(next - cell) == 1 ? open_east : open_north)[std::min(cell, next)] = true;
    trail.push_back(next);
  }

  Course course;
  course.start = resting_at(at(0.5, 0.5));
  course.goal = resting_at(at(cells - 0.5, cells - 0.5));
  course.bounds = {{0, 0, 0}, {cells * cell_size, cells * cell_size, kInfinity}};
  for (int cell = 0; cell < cells * cells; ++cell) {
    const int x = cell % cells + 1;
    const int y = cell / cells + 1;
    if (x < cells && !open_east[cell]) {
      course.polygons.push_back(wall(at(x, y - 1), at(x, y), thickness));
    }
    if (y < cells && !open_north[cell]) {
      course.polygons.push_back(wall(at(x - 1, y), at(x, y), thickness));
    }
  }
  return course;
}

}  // namespace berth::testing
