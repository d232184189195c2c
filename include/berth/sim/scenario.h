#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "berth/pilot/pilot.h"
#include "berth/sim/hidden_state.h"
#include "berth/world/track.h"
#include "berth/world/world.h"

namespace berth::sim {

struct Goal {
  Vec3 position{};
  Vec3 velocity{};               // for a plan; a flight ends at rest
  double tolerance = 0.3;        // m
  double speed_tolerance = 0.3;  // m/s
};

/// Standard deviations of what the controller is told, on each axis.
struct SensorNoise {
  double position = 0;
  double velocity = 0;
  double people_position = 0;
  double people_velocity = 0;
};

struct Simulation {
  double duration = 40;  // s
  double delay = 0;      // s from a command until it acts
  Vec3 wind{};           // m/s²
  double gusts = 0;      // m/s², standard deviation about the wind
  SensorNoise noise{};
  std::optional<dynamics::LinearModel> dynamics{};  // of the plant; by default a point mass
};

struct NearestObstacle {
  double gap = kInfinity;  // m from the hull
  std::size_t index = 0;   // among the discs, and then the polygons

  bool operator<(const NearestObstacle& other) const { return gap < other.gap; }
};

struct Scenario {
  std::string title;
  control::Options controller;  // with the seed, the vehicle, the arousal model and the period
  pilot::Options pilot{.planning = pilot::Planning::on_request};
  std::string preset = "default";
  std::string model_source;  // where the arousal model came from, for readers of the results
  double threshold = 1;
  VehicleState start{};
  Goal goal{};
  Bounds bounds{};
  std::vector<Track> people;
  std::filesystem::path crowd_file;  // empty if there is none
  std::vector<Disc> discs;
  std::vector<Polygon> polygons;
  std::vector<std::size_t>
      obstacle_keys;  // of the discs, then the polygons: each one's index in the file
  Simulation simulation{};
  std::optional<HiddenState> hidden_state{};
  std::vector<std::string> notes;  // what the user should know about how it will be flown

  /// Whether the hidden state sets them.
  [[nodiscard]] bool has_own_thresholds() const {
    return hidden_state && hidden_state->sets_thresholds;
  }
  /// Whether `threshold` is everyone's.
  [[nodiscard]] bool has_common_threshold() const;
  /// It points into the scenario and `seen`.
  [[nodiscard]] control::Input input_at(double time, const VehicleState& state,
                                        std::span<const Person> seen) const;
  /// Anywhere along a straight move.
  [[nodiscard]] NearestObstacle nearest_obstacle(const Vec3& from, const Vec3& to) const;
  [[nodiscard]] double obstacle_gap(const Vec3& from, const Vec3& to) const {
    return nearest_obstacle(from, to).gap;
  }
  /// By its key in the file, for the `index` of a `NearestObstacle`.
  [[nodiscard]] std::string name_of_obstacle(std::size_t index) const;
  [[nodiscard]] bool is_within_bounds(const Vec3& position) const;
};

/// Each of `overrides` is `KEY=VALUE`. Throws `io::InputError`.
Scenario read_scenario(const std::filesystem::path& path,
                       std::span<const std::string> overrides = {});

}  // namespace berth::sim
