// The short cuts that keep large scenes quick must lose nothing that matters.
#include <gmock/gmock.h>

#include "berth/world/distance.h"
#include "random.h"
#include "roster.h"
#include "thinning.h"

namespace berth::testing {
namespace {

TEST(Scale, TheRosterHoldsEveryonePresentInOrderAndNobodyElseForLong) {
  Random random(1);
  std::vector<Track> tracks(300);
  for (Track& track : tracks) {
    const double first = 0.1 * random.whole(-50, 200);
    track.waypoints = {{first}};
    if (random.chance(0.8)) track.waypoints.push_back({first + 0.1 * random.whole(1, 60)});
  }
  sim::Roster roster(tracks);
  for (int period = 0; period < 300; ++period) {
    std::vector<std::size_t> present;
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      if (tracks[i].at(0.1 * period)) present.push_back(i);
    }
    const auto about = roster.during(0.1 * period, 0.1 * period);
    ASSERT_EQ(std::vector(about.begin(), about.end()), present) << period;
  }
}

TEST(Scale, TheGapToObstaclesIsTheLeastOfAll) {
  Random random(2);
  sim::Scenario scenario;
  for (int i = 0; i < 30; ++i) {
    scenario.discs.push_back({random.within<2>(20), random.between(0.1, 3)});
    const Vec2 corner = random.within<2>(20);
    scenario.polygons.emplace_back(
        std::vector{corner, corner + random.within<2>(6), corner + random.within<2>(6)});
  }
  for (int move = 0; move < 1000; ++move) {
    const Vec3 from = random.within<3>(25);
    const Vec3 to = from + random.within<3>(random.between(0, 6));
    double least = kInfinity;
    for (const Disc& disc : scenario.discs) {
      least = std::min(least, disc_gap(horizontal(from), horizontal(to), disc.center, disc.radius));
    }
    for (const Polygon& polygon : scenario.polygons) {
      least = std::min(least,
                       polygon_gap(horizontal(from), horizontal(to), polygon.vertices().data(), 3));
    }
    ASSERT_NEAR(scenario.obstacle_gap(from, to), least, 1e-12) << move;
  }
}

TEST(Scale, ALongFlightIsShownWithEveryEventAndSnapshot) {
  sim::Flight flight;
  flight.moments.resize(60'000, {.update = sim::Update{}});
  flight.moments[101].arousal = 2;
  flight.moments[102].nearest = 0.1;
  flight.moments[103].update = {.milliseconds = 9};
  flight.moments[104].update = {.status = {.no_safe_plan = true}};
  flight.snapshots.push_back({105});
  flight.moments[106].is_alarmed = true;
  const std::vector<std::size_t> shown = sim::moments_shown(flight);
  EXPECT_LT(shown.size(), 6000);
  for (const std::size_t moment : {0, 101, 102, 103, 104, 105, 106, 59'999}) {
    EXPECT_TRUE(std::binary_search(shown.begin(), shown.end(), moment)) << moment;
  }
}

TEST(Scale, ADenseCrowdIsThinnedButASparseTrackKeepsItsCorners) {
  Track dense;
  for (int row = 0; row <= 2000; ++row) dense.waypoints.push_back({0.05 * row, {0.01 * row, 0}});
  std::vector<Track> tracks(100, dense);
  tracks.push_back({"sparse", {{10, {0, 0}}, {12, {2, 0}}, {14, {2, 2}}}});
  tracks.push_back({"too late", {{95, {0, 0}}, {99, {2, 0}}}});
  const std::vector<Track> shown = sim::tracks_shown(tracks, 90);
  ASSERT_EQ(shown.size(), 101);
  EXPECT_THAT(shown[0].waypoints.size(), ::testing::AllOf(::testing::Gt(400), ::testing::Le(1000)));
  EXPECT_EQ(shown[0].waypoints.back().time, 90);
  EXPECT_EQ(shown[100].waypoints.size(), 3);
}

}  // namespace
}  // namespace berth::testing
