#include "request.h"

#include <algorithm>
#include <cmath>

namespace berth::pilot {
namespace {

template <class Element>
bool has_room(const std::vector<Element>& elements, std::size_t count) {
  return elements.size() + count <= elements.capacity();
}

}  // namespace

Request::Request(int most_people, int most_edges) {
  people.reserve(most_people);
  walkers.reserve(most_people);
  discs.reserve(most_edges);
  vertices.reserve(most_edges);
  polygon_ends.reserve(most_edges);
}

bool Request::copy(const control::Input& input, const Caution& how) noexcept {
  start = input.state;
  goal = input.goal;
  caution = how;
  bounds = input.bounds;
  if (control::kThresholdRange.holds(input.threshold)) threshold = input.threshold;
  people.clear();
  walkers.clear();
  discs.clear();
  vertices.clear();
  polygon_ends.clear();
  for (const Person& person : input.people) {
    std::vector<Person>& kind = person.is_standing() ? people : walkers;
    if (!kPositionRange.holds(person.position) || !has_room(kind, 1)) continue;
    kind.push_back(person);
    kind.back().heading = std::atan2(person.forward()[1], person.forward()[0]);
    kind.back().velocity = {};
  }
  const auto add_disc = [&](const Disc& disc) {
    if (!has_room(discs, 1)) return false;
    if (disc.is_usable()) discs.push_back(disc);
    return true;
  };
  const auto add_polygon = [&](const Polygon& polygon) {
    if (!polygon.is_usable()) return true;
    if (!has_room(vertices, polygon.main_vertices().size())) return false;
    vertices.insert(vertices.end(), polygon.main_vertices().begin(), polygon.main_vertices().end());
    polygon_ends.push_back(vertices.size());
    return true;
  };
  return std::all_of(input.discs.begin(), input.discs.end(), add_disc) &&
         std::all_of(input.polygons.begin(), input.polygons.end(), add_polygon);
}

std::vector<Polygon> Request::polygons() const {
  std::vector<Polygon> shapes;
  shapes.reserve(polygon_ends.size());
  const Vec2* first = vertices.data();
  for (const std::size_t end : polygon_ends) {
    shapes.emplace_back(std::vector(first, vertices.data() + end));
    first = vertices.data() + end;
  }
  return shapes;
}

}  // namespace berth::pilot
