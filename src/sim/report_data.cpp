#include "report_data.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "mind_results.h"
#include "thinning.h"

namespace berth::sim {
namespace {

using nlohmann::json;

/// Four decimals are finer than any picture, and keep the page small.
double rounded(double value) { return std::round(value * 1e4) / 1e4; }

template <int N>
json level(const Vec<double, N>& point) {
  return {point[0], point[1]};
}

template <class Rows, class Field>
json column(const Rows& rows, const Field& field) {
  json::array_t values;
  values.reserve(rows.size());
  for (const auto& row : rows) values.emplace_back(field(row));
  return values;
}

json scene_of(const Scenario& scenario, const Flight& flight) {
  const bool adapts = scenario.has_own_thresholds() && !flight.minds.moods.empty();
  const Bounds& bounds = scenario.bounds;
  return {
      {"axes", scenario.controller.axes},
      {"start", level(scenario.start.position)},
      {"goal", level(scenario.goal.position)},
      {"goal_tolerance", scenario.goal.tolerance},
      {"bounds", std::isfinite(bounds.min[0])
                     ? json{{"min", level(bounds.min)}, {"max", level(bounds.max)}}
                     : json()},
      {"discs", column(scenario.discs,
                       [](const Disc& disc) {
                         return json{disc.center[0], disc.center[1], disc.radius};
                       })},
      {"polygons",
       column(scenario.polygons,
              [](const Polygon& polygon) { return column(polygon.vertices(), level<2>); })},
      {"vehicle_radius", scenario.controller.vehicle.radius},
      {"safety_distance", scenario.controller.safety.distance},
      {"threshold", adapts ? json() : json(scenario.threshold)},
  };
}

json series_of(const Flight& flight, std::span<const std::size_t> shown) {
  const auto series = [&](const auto& value) {
    return column(shown, [&](std::size_t i) { return rounded(value(flight.moments[i])); });
  };
  const auto cost = [&](double control::CostShares::*share) {
    return series([&](const Moment& m) {
      return m.update ? m.update->diagnostics.costs.*share : std::nan("");
    });
  };
  using control::CostShares;
  return {
      {"t", series([](const Moment& m) { return m.time; })},
      {"x", series([](const Moment& m) { return m.state.position[0]; })},
      {"y", series([](const Moment& m) { return m.state.position[1]; })},
      {"z", series([](const Moment& m) { return m.state.position[2]; })},
      {"speed", series([](const Moment& m) { return norm(m.state.velocity); })},
      {"arousal", series([](const Moment& m) { return m.arousal; })},
      {"nearest", series([](const Moment& m) { return m.nearest; })},
      {"update_ms",
       series([](const Moment& m) { return m.update ? m.update->milliseconds : std::nan(""); })},
      {"status", column(shown,
                        [&](std::size_t i) {
                          return to_string(flight.moments[i].update.value_or(Update{}).status);
                        })},
      {"costs",
       {{"progress", cost(&CostShares::progress)},
        {"effort", cost(&CostShares::effort)},
        {"arousal", cost(&CostShares::arousal)},
        {"people", cost(&CostShares::people)},
        {"obstacles", cost(&CostShares::obstacles)}}},
  };
}

json person_of(const Track& track) {
  const auto series = [&](const auto& value) {
    return column(track.waypoints, [&](const Waypoint& point) { return rounded(value(point)); });
  };
  const auto own = [](const std::optional<double>& value) { return value ? json(*value) : json(); };
  return {{"id", track.id},
          {"threshold", own(track.threshold)},
          {"distance", own(track.distance)},
          {"t", series([](const Waypoint& point) { return point.time; })},
          {"x", series([](const Waypoint& point) { return point.position[0]; })},
          {"y", series([](const Waypoint& point) { return point.position[1]; })},
          {"heading", series([](const Waypoint& point) { return point.heading; })}};
}

/// Paths are most of a page, so they are packed as text. recording.js has the format.
std::string packed(const std::vector<Vec3>& path, const Vec3& origin) {
  constexpr double kFarthest = 1e12;  // cm
  constexpr long long kBase = 32;
  std::string text;
  text.reserve(4 * path.size());
  std::array<long long, 2> last{};
  for (const Vec3& point : path) {
    for (int axis = 0; axis < 2; ++axis) {
      const double offset = 100 * (point[axis] - origin[axis]);
      const long long place = std::abs(offset) < kFarthest ? std::llround(offset) : last[axis];
      const long long step = place - std::exchange(last[axis], place);
      long long code = step < 0 ? -2 * step - 1 : 2 * step;
      for (; code >= kBase; code /= kBase) text += static_cast<char>('?' + kBase + code % kBase);
      text += static_cast<char>('?' + code);
    }
  }
  return text;
}

json snapshot_of(const Snapshot& snapshot, const Moment& moment) {
  const auto pack = [&](const std::vector<Vec3>& path) {
    return packed(path, moment.state.position);
  };
  return {{"t", rounded(moment.time)},
          {"plan", pack(snapshot.plan)},
          {"route", pack(snapshot.route)},
          {"rollouts", column(snapshot.rollouts, pack)}};
}

}  // namespace

json report_data(const Scenario& scenario, const Flight& flight) {
  const std::vector<std::size_t> shown = moments_shown(flight);
  json series = series_of(flight, shown);
  // Where everyone has the one threshold, the arousal alone tells.
  const auto has_own = [](const Track& track) { return track.threshold.has_value(); };
  if (!flight.minds.moods.empty() ||
      std::any_of(scenario.people.begin(), scenario.people.end(), has_own)) {
    series["alarmed"] = column(shown, [&](std::size_t i) { return flight.moments[i].is_alarmed; });
  }
  return {{"title", scenario.title},
          {"scene", scene_of(scenario, flight)},
          {"intruded", flight.incidents.intrusion.has_value()},
          {"moments", flight.moments.size()},
          {"flight", std::move(series)},
          {"people", column(tracks_shown(scenario.people, flight.moments.back().time), person_of)},
          {"minds", minds_data(scenario, flight.minds, shown)},
          {"snapshots", column(flight.snapshots, [&](const Snapshot& snapshot) {
             return snapshot_of(snapshot, flight.moments[snapshot.moment]);
           })}};
}

}  // namespace berth::sim
