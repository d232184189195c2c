#include "thinning.h"

#include <algorithm>
#include <numeric>

namespace berth::sim {
namespace {

constexpr std::size_t kMostMomentsShownWhole = 20'000;
constexpr std::size_t kStretches = 5000;
constexpr std::size_t kMostWaypoints = 100'000;
constexpr double kFinestSpacing = 0.05;  // s

/// The first moment from `begin` up to `end` with the highest `score`.
template <class Score>
std::size_t worst(std::size_t begin, std::size_t end, const Score& score) {
  std::size_t found = begin;
  for (std::size_t i = begin + 1; i < end; ++i) {
    if (score(i) > score(found)) found = i;
  }
  return found;
}

void add_stretch(const Flight& flight, std::size_t begin, std::size_t end,
                 std::vector<std::size_t>& shown) {
  const std::vector<Moment>& moments = flight.moments;
  const auto add = [&](const auto& score) { shown.push_back(worst(begin, end, score)); };
  shown.push_back(begin);
  add([&](std::size_t i) { return moments[i].arousal; });
  add([&](std::size_t i) { return -moments[i].nearest; });
  add([&](std::size_t i) { return moments[i].update ? moments[i].update->milliseconds : 0; });
  add([&](std::size_t i) { return moments[i].update && !moments[i].update->status.ok(); });
  add([&](std::size_t i) { return moments[i].is_alarmed; });
}

Track cut_to(const Track& track, double end) {
  Track cut{track.id, {}, track.head_height, track.threshold, track.distance};
  const auto add = [&](double time) {
    const std::optional<Person> person = track.at(time);
    if (person) cut.waypoints.push_back({time, person->position, person->heading.value_or(0)});
  };
  add(0);
  for (const Waypoint& waypoint : track.waypoints) {
    if (waypoint.time > 0 && waypoint.time < end) cut.waypoints.push_back(waypoint);
  }
  if (end > 0) add(end);
  return cut;
}

/// The ends stay.
void space_out(std::vector<Waypoint>& points, double seconds) {
  std::size_t kept = 1;
  for (std::size_t i = 1; i < points.size(); ++i) {
    if (i + 1 == points.size() || points[i].time >= points[kept - 1].time + seconds) {
      points[kept++] = points[i];
    }
  }
  points.resize(kept);
}

std::size_t count_waypoints(const std::vector<Track>& tracks) {
  std::size_t count = 0;
  for (const Track& track : tracks) count += track.waypoints.size();
  return count;
}

}  // namespace

std::vector<std::size_t> moments_shown(const Flight& flight) {
  const std::size_t count = flight.moments.size();
  std::vector<std::size_t> shown;
  if (count <= kMostMomentsShownWhole) {
    shown.resize(count);
    std::iota(shown.begin(), shown.end(), std::size_t{0});
    return shown;
  }
  for (std::size_t i = 0; i < kStretches; ++i) {
    add_stretch(flight, i * count / kStretches, (i + 1) * count / kStretches, shown);
  }
  for (const Snapshot& snapshot : flight.snapshots) shown.push_back(snapshot.moment);
  shown.push_back(count - 1);
  std::sort(shown.begin(), shown.end());
  shown.erase(std::unique(shown.begin(), shown.end()), shown.end());
  return shown;
}

std::vector<Track> tracks_shown(const std::vector<Track>& tracks, double end) {
  std::vector<Track> shown;
  for (const Track& track : tracks) {
    Track cut = cut_to(track, end);
    if (!cut.waypoints.empty()) shown.push_back(std::move(cut));
  }
  double spacing = kFinestSpacing;
  while (spacing < end && count_waypoints(shown) > kMostWaypoints) {
    for (Track& track : shown) space_out(track.waypoints, spacing);
    spacing *= 1.5;
  }
  return shown;
}

}  // namespace berth::sim
