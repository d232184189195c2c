#include "berth/sim/plant.h"
#include "flying.h"

namespace berth::testing {
namespace {

using Flight = Flying;
using control::Status;

// The GPU bundle runs this far from the source, with a copy of the folder beside it.
const std::filesystem::path kConfigs =
    std::filesystem::exists(BERTH_SOURCE_DIR "/configs") ? BERTH_SOURCE_DIR "/configs" : "configs";

TEST_P(Flight, EveryConfigFliesWithoutContact) {
  int flown = 0;
  for (const auto& entry : std::filesystem::directory_iterator(kConfigs)) {
    if (entry.path().extension() != ".yaml") continue;
    SCOPED_TRACE(entry.path());
    ++flown;
    EXPECT_ARRIVES(fly_file(entry.path(), {"controller.preset=default", "simulation.duration=40"}));
    EXPECT_LE(summary_.alarmed_s, 0.3);
    EXPECT_THAT(name_of(fly_file(entry.path()).outcome), ::testing::AnyOf("arrived", "timed_out"));
  }
  EXPECT_GE(flown, 5);
}

// Figure 4.7 of the dissertation.
TEST_P(Flight, ALowerThresholdGivesAWiderBerth) {
  for (const std::string preset : {"dissertation", "default"}) {
    double last_berth = 0.1;
    for (const std::string threshold : {"1.4", "0.9", "0.5"}) {
      double berth = 0;
      for (const std::string seed : {"1", "2", "3"}) {
        berth += fly_file(kConfigs / "one_person.yaml",
                          {"controller.preset=" + preset, "safety.threshold=" + threshold,
                           "seed=" + seed})
                     .nearest_person_m /
                 3;
        EXPECT_GT(flight_.moments.back().state.position[0], 5) << "it should get past";
      }
      EXPECT_GT(berth, last_berth + 0.5) << preset << " at " << threshold;
      last_berth = berth;
    }
  }
}

TEST_P(Flight, MakesWayForSomeoneWalkingAtIt) {
  EXPECT_ARRIVES(
      fly({"people=[{position: [8, 0], velocity: [-1.6, 0]}, {position: [2, -6], velocity: [0, "
           "1.3]}]"}));
  EXPECT_EQ(summary_.alarmed_s, 0);
}

TEST_P(Flight, NeverSeesTheFutureOfATrack) {
  const auto commands_with = [&](const std::string& future) {
    const auto crowd = folder_.write("crowd.csv", "t,id,x,y\n0,a,0,4\n2,a,0,2\n" + future);
    fly({"crowd.tracks=" + crowd.string(), "simulation.duration=4"});
    std::vector<Vec3> commands;
    commands.reserve(flight_.moments.size());
    for (const auto& moment : flight_.moments)
      commands.push_back(moment.update.value_or(sim::Update{}).command);
    return commands;
  };
  const std::vector<Vec3> walks_on = commands_with("4,a,0,0\n");
  const std::vector<Vec3> turns_back = commands_with("4,a,0,4\n2,b,-1,0\n9,b,-1,0\n");
  EXPECT_TRUE(std::equal(walks_on.begin(), walks_on.begin() + 20, turns_back.begin()));
  EXPECT_FALSE(walks_on == turns_back);
}

TEST_P(Flight, EstimatesAndCancelsASteadyWind) {
  fly({"simulation={wind: [0.6, -0.8], delay: 0.2, duration: 15}", "goal.tolerance=0"});
  EXPECT_LT(norm(flight_.moments[149].update.value().diagnostics.wind - Vec3{0.6, -0.8, 0}), 1e-3);
  EXPECT_LT(norm(flight_.moments.back().state.position - scenario_.goal.position), 0.02);
}

TEST_P(Flight, DisturbancesAreSeeded) {
  for (const std::string disturbance : {"gusts", "noise.position", "noise.velocity",
                                        "noise.people_position", "noise.people_velocity"}) {
    const auto path_with = [&](const std::string& size) {
      return fly({"people=[position: [0, 0.3]]", ("simulation." + disturbance).append("=" + size)})
          .path_m;
    };
    EXPECT_EQ(path_with("0.05"), path_with("0.05")) << disturbance;
    EXPECT_NE(path_with("0.05"), path_with("0")) << disturbance;
  }
}

TEST_P(Flight, MeetsAnUnavoidableWallAsSlowlyAsItCan) {
  fly({"start={position: [-1.5, 0], velocity: [3, 0]}",
       "obstacles=[polygon: [[0, -50], [0, 50]]]"});
  EXPECT_EQ(name_of(summary_.outcome), "collided");
  EXPECT_TRUE(flight_.moments[0].update.value().status.no_safe_plan);
  EXPECT_LT(norm(flight_.moments.back().state.velocity), std::sqrt(9 - 2 * 2 * 1.5) + 0.01);
}

TEST_P(Flight, AVehicleTooFastForItsHorizonStillStopsForAWall) {
  fly({"vehicle={max_speed: 20, max_acceleration: 1}", "start.position=[-150, 0]",
       "obstacles=[polygon: [[0, -500], [0, 500]]]", "simulation.duration=50"});
  EXPECT_EQ(name_of(summary_.outcome), "timed_out");
  EXPECT_FALSE(ever(&Status::no_safe_plan));
  EXPECT_THAT(summary_.notes, ::testing::Contains(::testing::HasSubstr("Speed was held to 4.5")));
}

TEST_P(Flight, ReachesAGoalBesideAWallAndThroughADoor) {
  EXPECT_ARRIVES(fly({"goal.tolerance=0.03", "obstacles=[polygon: [[10.05, -5], [10.05, 5]]]"}));
  EXPECT_ARRIVES(fly({"vehicle.radius=0.3", "bounds={min: [-11, -6], max: [11, 6]}",
                      "obstacles=[polygon: [[0, -7], [0, 0.5]], polygon: [[0, 1.6], [0, 7]]]"}));
}

TEST_P(Flight, WaitsCalmlyForAGoalThatIsOccupied) {
  fly({"people=[position: [10, 0.2]]", "safety.threshold=0.6", "simulation.duration=20"});
  EXPECT_EQ(summary_.alarmed_s, 0);
  EXPECT_LT(summary_.nearest_person_m, 5);
  for (const auto& moment : std::span(flight_.moments).subspan(120))
    ASSERT_LT(norm(moment.state.velocity), 0.3);
}

TEST_P(Flight, StaysAboveTheGroundAndLands) {
  EXPECT_ARRIVES(
      fly({"start.position=[-10, 0, 0]", "goal.position=[10, 0, 0]", "people=[position: [0, 0]]"}));
}

TEST_P(Flight, SaysSoWhenItCameTooNearSomeone) {
  EXPECT_EQ(name_of(fly({"people=[position: [-10, 0.2]]"}).outcome), "intruded");
  const auto crowd = folder_.write("crowd.csv", "t,id,x,y\n0.1,a,-10,0.2\n9,a,-10,0.2\n");
  EXPECT_ARRIVES(fly({"crowd.tracks=" + crowd.string()}))
      << "nobody can dodge a person who appears";
}

BERTH_RUN_ON(Flight, BERTH_INSTRUCTION_SETS, "cuda");

TEST(Plant, DelaysCommandsByAnyPartOfAPeriod) {
  sim::Scenario scenario;
  scenario.controller.period = 0.1;
  scenario.simulation = {.delay = 0.25, .wind = {0, 1, 0}};
  sim::Plant plant(scenario);
  for (int period = 0; period < 10; ++period) plant.advance({2, 0, 0}, {});
  EXPECT_LT(norm(plant.state().velocity - Vec3{1.5, 1, 0}), 1e-12);
  EXPECT_LT(norm(plant.state().position - Vec3{0.75 * 0.75, 0.5, 0}), 1e-12);
}

TEST(Percentiles, InterpolateBetweenRanks) {
  const sim::Percentiles found = sim::percentiles_of({4, 1, 3, 2});
  EXPECT_DOUBLE_EQ(found.p50, 2.5);
  EXPECT_DOUBLE_EQ(found.p99, 3.97);
  EXPECT_DOUBLE_EQ(found.max, 4);
}

}  // namespace
}  // namespace berth::testing
