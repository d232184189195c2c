#include <algorithm>
#include <numbers>

#include "berth/io/crowd_file.h"
#include "berth/io/input_snapshot.h"
#include "berth/io/yaml.h"
#include "berth/sim/scenario.h"
#include "berth/world/distance.h"
#include "controller_settings.h"
#include "hidden_state_settings.h"

namespace berth::sim {
namespace {

using io::Yaml;

constexpr int kFormat = 1;
constexpr Range kHeightRange{-10'000, 10'000};
constexpr Range kAmountRange{0, 1000};
constexpr Range kWindRange{-100, 100};
constexpr double kMostPeriods = 1e6;

template <class Number>
void read_number(const Yaml& value, const Range& range, Number& into) {
  if (value.exists()) into = value.number(range);
}

/// An absent vector is zero. One without a third number gets `z`.
Vec3 read_vector(const Yaml& value, int least, int most, const Range& range, double z = 0) {
  Vec3 vector{0, 0, z};
  if (!value.exists()) return vector;
  const std::vector<Yaml> items = value.items();
  if (std::ssize(items) < least || std::ssize(items) > most) {
    value.reject("must be a list of " + (least == most ? std::to_string(most) : "2 or 3") +
                 " numbers");
  }
  for (int axis = 0; axis < std::ssize(items); ++axis) vector[axis] = items[axis].number(range);
  return vector;
}

Vec2 read_level(const Yaml& value, const Range& range) {
  return horizontal(read_vector(value, 2, 2, range));
}

void read_ends(const Yaml& file, Scenario& scenario) {
  double altitude = 2;
  read_number(file["vehicle.altitude"], kHeightRange, altitude);
  const Yaml start = file.required("start").required("position");
  const Yaml goal = file.required("goal").required("position");
  scenario.start.position = read_vector(start, 2, 3, kPositionRange, altitude);
  const int axes = scenario.controller.axes = static_cast<int>(start.items().size());
  scenario.start.velocity = read_vector(file["start.velocity"], 2, axes, kVelocityRange);
  if (std::ssize(goal.items()) != axes) goal.reject("must have as many numbers as start.position");
  scenario.goal.position = read_vector(goal, axes, axes, kPositionRange, altitude);
  scenario.goal.velocity = read_vector(file["goal.velocity"], 2, axes, kVelocityRange);
  if (scenario.goal.velocity != Vec3{}) {
    scenario.notes.emplace_back(
        "goal.velocity is for `berth plan`; a flight comes to rest at the goal.");
  }
  read_number(file["goal.tolerance"], kAmountRange, scenario.goal.tolerance);
  read_number(file["goal.speed_tolerance"], kAmountRange, scenario.goal.speed_tolerance);
}

void read_simulation(const Yaml& block, int axes, Simulation& simulation) {
  read_number(block["duration"], {0.001, 1e6}, simulation.duration);
  read_number(block["delay"], {0, 1}, simulation.delay);
  simulation.wind = read_vector(block["wind"], 2, axes, kWindRange);
  read_number(block["gusts"], {0, kWindRange.high}, simulation.gusts);
  read_number(block["noise.position"], kAmountRange, simulation.noise.position);
  read_number(block["noise.velocity"], kAmountRange, simulation.noise.velocity);
  read_number(block["noise.people_position"], kAmountRange, simulation.noise.people_position);
  read_number(block["noise.people_velocity"], kAmountRange, simulation.noise.people_velocity);
}

void read_bounds(const Yaml& block, Bounds& bounds) {
  if (!block.exists()) return;
  bounds = {read_vector(block.required("min"), 2, 3, kPositionRange, bounds.min[2]),
            read_vector(block.required("max"), 2, 3, kPositionRange, bounds.max[2])};
  for (int axis = 0; axis < 3; ++axis) {
    if (bounds.max[axis] <= bounds.min[axis]) block["max"].reject("must exceed min on every axis");
  }
}

Track read_person(const Yaml& person, std::size_t index, double until) {
  const Vec2 position = read_level(person.required("position"), kPositionRange);
  const Vec2 velocity = read_level(person["velocity"], {-100, 100});
  Track track{"person " + std::to_string(index + 1),
              {{0, position}, {until, position + until * velocity}}};
  track.face_along_path();
  if (const Yaml heading = person["heading"]; heading.exists()) {
    const double radians = heading.number({-1000, 1000});
    if (std::abs(radians) > 4 * std::numbers::pi) heading.reject("must be in radians, not degrees");
    for (Waypoint& waypoint : track.waypoints) waypoint.heading = radians;
  }
  read_number(person["head_height"], kHeightRange, track.head_height);
  read_number(person["threshold"], control::kThresholdRange, track.threshold);
  read_number(person["distance"], kDistanceRange, track.distance);
  return track;
}

void read_crowd(const Yaml& block, Scenario& scenario) {
  if (!block.exists()) return;
  std::optional<double> frame_rate;
  if (block["frame_rate"].exists()) frame_rate = block["frame_rate"].number({0.001, 1e6});
  double start_time = 0;
  read_number(block["start_time"], {-1e13, 1e13}, start_time);
  double head_height = Track{}.head_height;
  read_number(block["head_height"], kHeightRange, head_height);
  const Yaml file = block.required("tracks");
  block.reject_unknown_keys();

  scenario.crowd_file = file.path();
  const auto tracks = io::InputSnapshot::recall_parsed<std::vector<Track>>(
      "crowd " + text_of(frame_rate.value_or(0)) + " " + scenario.crowd_file.string(), [&] {
        return std::make_shared<std::vector<Track>>(
            io::read_tracks(scenario.crowd_file, frame_rate));
      });
  const std::size_t people_before = scenario.people.size();
  for (const Track& recorded : *tracks) {
    if (recorded.waypoints.back().time - start_time < 0 ||
        recorded.waypoints.front().time - start_time > scenario.simulation.duration) {
      continue;
    }
    Track& track = scenario.people.emplace_back(recorded);
    for (Waypoint& waypoint : track.waypoints) waypoint.time -= start_time;
    track.head_height = head_height;
  }
  if (scenario.people.size() == people_before) {
    scenario.notes.push_back("Nobody in " + file.text() +
                             " is present during the flight, which starts at t = " +
                             text_of(start_time) + " s of that file; see crowd.start_time.");
  }
}

void read_obstacle(const Yaml& obstacle, Scenario& scenario) {
  const Yaml disc = obstacle["disc"];
  const Yaml polygon = obstacle["polygon"];
  if (disc.exists() == polygon.exists()) {
    if (!disc.exists()) obstacle.reject_unknown_keys();
    obstacle.reject("must be either a disc or a polygon");
  }
  std::vector<std::size_t>& keys = scenario.obstacle_keys;
  keys.insert(disc.exists() ? keys.begin() + std::ssize(scenario.discs) : keys.end(), keys.size());
  if (disc.exists()) {
    scenario.discs.push_back({read_level(disc.required("center"), kPositionRange),
                              disc.required("radius").number({0.001, 1e6})});
    return;
  }
  std::vector<Vec2> vertices;
  for (const Yaml& vertex : polygon.items()) {
    if (!vertex.exists()) vertex.reject("must be a list of 2 numbers");
    vertices.push_back(read_level(vertex, kPositionRange));
  }
  if (vertices.size() < 2) polygon.reject("must have at least 3 vertices, or 2 for a thin wall");
  scenario.polygons.emplace_back(std::move(vertices));
}

void check_place(const Yaml& value, const Vec3& position, const Scenario& scenario) {
  if (scenario.obstacle_gap(position, position) <= 0)
    value.reject("must be clear of every obstacle");
  if (fence_gap(position, scenario.bounds.min, scenario.bounds.max) < 0) {
    value.reject("must be within the bounds, and not below the ground at z = 0 unless they say so");
  }
}

/// Nothing in a scenario is left out for want of room, unless its file asks for that.
void fit_capacity(const Yaml& block, Scenario& scenario) {
  std::size_t edges = scenario.discs.size();
  for (const Polygon& polygon : scenario.polygons) edges += polygon.vertices().size();
  const auto fit = [](const Yaml& given, std::size_t needed, std::size_t most, int& capacity) {
    if (!given.exists()) capacity = std::max(capacity, static_cast<int>(std::min(needed, most)));
  };
  control::Capacity& capacity = scenario.controller.capacity;
  fit(block["people"], scenario.people.size(), control::Capacity::kMostPeople, capacity.people);
  fit(block["edges"], edges, control::Capacity::kMostEdges, capacity.edges);
  scenario.pilot.map_edges =
      static_cast<int>(std::clamp<std::size_t>(edges, 1, control::Capacity::kMostEdges));
}

}  // namespace

Scenario read_scenario(const std::filesystem::path& path, std::span<const std::string> overrides) {
  const Yaml file = Yaml::load(path, overrides);
  file.expect_format("scenario", kFormat);
  Scenario scenario;
  scenario.title = path.filename().string();
  read_ends(file, scenario);
  read_simulation(file["simulation"], scenario.controller.axes, scenario.simulation);
  read_controller_settings(file, scenario);
  read_number(file["safety.threshold"], control::kThresholdRange, scenario.threshold);
  read_hidden_state(file, scenario);
  read_bounds(file["bounds"], scenario.bounds);
  const double duration = scenario.simulation.duration;
  for (const Yaml& person : file["people"].items()) {
    scenario.people.push_back(
        read_person(person, scenario.people.size(), duration + scenario.controller.period));
  }
  read_crowd(file["crowd"], scenario);
  for (const Yaml& obstacle : file["obstacles"].items()) read_obstacle(obstacle, scenario);
  fit_capacity(file["controller.capacity"], scenario);
  file.reject_unknown_keys();

  if (duration / scenario.controller.period > kMostPeriods) {
    file["simulation.duration"].reject("must be at most " + text_of(kMostPeriods) + " periods");
  }
  check_place(file["start.position"], scenario.start.position, scenario);
  check_place(file["goal.position"], scenario.goal.position, scenario);
  return scenario;
}

}  // namespace berth::sim
