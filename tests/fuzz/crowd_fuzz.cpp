#include <cmath>
#include <set>

#include "berth/io/crowd_file.h"
#include "harness.h"

namespace berth::fuzz {

void try_input(std::string_view bytes) {
  const bool has_seconds = bytes.find('t') != std::string_view::npos;
  const std::optional<double> frame_rate = has_seconds ? std::nullopt : std::optional(25.0);
  std::set<std::string> ids;
  for (const Track& track : io::read_tracks(write_file("crowd.csv", bytes), frame_rate)) {
    expect(!track.id.empty() && ids.insert(track.id).second, "each person has their own id");
    expect(!track.waypoints.empty(), "each person has a waypoint");
    double last = -kInfinity;
    for (const Waypoint& waypoint : track.waypoints) {
      expect(std::isfinite(waypoint.time) && waypoint.time > last, "times ascend");
      expect(kPositionRange.holds(waypoint.position), "positions are in range");
      expect(std::isfinite(waypoint.heading), "headings are finite");
      const std::optional<Person> person = track.at(waypoint.time);
      expect(person && Range{-1001, 1001}.holds(person->velocity), "nobody jumps");
      last = waypoint.time;
    }
  }
}

}  // namespace berth::fuzz
