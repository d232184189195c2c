// Flights that walls, height, gusts, lag and people in passages make hard.
#include <cmath>

#include "flying.h"

namespace berth::testing {
namespace {

using sim::Moment;
using sim::Update;

const std::string kLaggingVehicle = "vehicle.dynamics=" BERTH_SOURCE_DIR "/models/arducopter.yaml";

class Safety : public Flying {
 protected:
  template <class Check>
  void over_seeds(std::vector<std::string> overrides, const Check& check) {
    overrides.emplace_back();
    for (const std::string seed : {"1", "2", "3"}) {
      SCOPED_TRACE("seed " + seed);
      overrides.back() = "seed=" + seed;
      fly(overrides);
      check();
    }
  }

  [[nodiscard]] double farthest(int axis, double sign = 1) const {
    return peak([&](const Moment& moment, auto&) { return sign * moment.state.position[axis]; });
  }

  [[nodiscard]] bool was(control::Guidance state) const {
    return peak([&](auto&, const Update& update) { return update.diagnostics.guidance == state; }) >
           0;
  }
};

TEST_P(Safety, AFastFlightHoldsItsHeight) {
  over_seeds({"start.position=[-70, 0, 4]", "goal.position=[70, 0, 4]", "people=[position: [0, 0]]",
              "vehicle={radius: 0.5, max_speed: 14, max_acceleration: 6}"},
             [&] {
               EXPECT_ARRIVES(summary_);
               EXPECT_LT(farthest(2), 4.5);
               EXPECT_GT(-farthest(2, -1), 3.5);
             });
}

TEST_P(Safety, ItBrakesWithAReserveBeforeAWall) {
  for (const std::string& trouble : {std::string("simulation.gusts=0.2"), kLaggingVehicle}) {
    over_seeds({"vehicle={radius: 0.3, max_speed: 7}", trouble,
                "obstacles=[polygon: [[10.7, -5], [10.7, 5]]]"},
               [&] { EXPECT_ARRIVES(summary_); });
  }
}

TEST_P(Safety, LimitsAndTheStraightLineHoldOnAnyHeading) {
  over_seeds({"start.position=[0, 0, 20]", "goal.position=[90, 45, 5]",
              "vehicle={max_speed: 10, max_acceleration: 5}"},
             [&] {
               EXPECT_ARRIVES(summary_);
               for (const Moment& moment : flight_.moments) {
                 const auto& [position, velocity] = moment.state;
                 ASSERT_LE(norm(horizontal(velocity)), 10 + 1e-6);
                 ASSERT_GE(velocity[2], -1.5 - 1e-6);
                 ASSERT_LT(std::abs(position[0] - 2 * position[1]) / std::sqrt(5), 1);
               }
             });
}

TEST_P(Safety, SomeoneOnTheFloorAboveIsNotInTheWay) {
  over_seeds({"start.position=[-5, 0, 1.5]", "goal.position=[5, 0, 1.5]",
              "bounds={min: [-6, -0.7, 0], max: [6, 0.7, 3]}", "vehicle.radius=0.3",
              "people=[{position: [0, 0], head_height: 6}]"},
             [&] { EXPECT_ARRIVES(summary_); });
}

TEST_P(Safety, BlockedItClimbsNoHigherThanItMust) {
  over_seeds({"start.position=[-10, 0, 2]", "goal.position=[60, 0, 2]",
              "bounds={min: [-14, -0.6], max: [70, 0.6]}", "people=[position: [0, 0]]"},
             [&] {
               EXPECT_LE(summary_.outcome, sim::Outcome::timed_out);
               EXPECT_LT(farthest(2), 6);
             });
}

TEST_P(Safety, CorneredItTouchesNoWall) {
  const std::string dead_end =
      "obstacles=[polygon: [[-2, 0.8], [14, 0.8]], polygon: [[-2, -0.8], [14, -0.8]], "
      "polygon: [[-2, -0.8], [-2, 0.8]]]";
  over_seeds({"start.position=[0, 0, 1.5]", "goal.position=[12, 0, 1.5]",
              "bounds={min: [-3, -2, 0], max: [14, 2, 6]}", "vehicle={radius: 0.3, max_speed: 1.5}",
              dead_end, "people=[{position: [9, 0], velocity: [-1.1, 0]}]"},
             [&] { EXPECT_TRUE(summary_.has_arrived()) << name_of(summary_.outcome); });
}

TEST_P(Safety, InAHallItLetsAWalkerBy) {
  over_seeds({"vehicle.radius=0.3", "bounds={min: [-40, -1.25], max: [40, 1.25]}",
              "people=[{position: [11, 0], velocity: [-1.2, 0]}]"},
             [&] {
               EXPECT_TRUE(summary_.has_arrived()) << name_of(summary_.outcome);
               EXPECT_TRUE(was(control::Guidance::passing));
               EXPECT_LT(summary_.flight_s, 22);
             });
}

TEST_P(Safety, ASlowPassBeatsALongDetour) {
  over_seeds({"vehicle.radius=0.3", "people=[{position: [0, 0], heading: 3.14}]",
              "obstacles=[polygon: [[-35, 1.5], [35, 1.5]], polygon: [[-35, -1.5], [35, -1.5]]]"},
             [&] {
               EXPECT_ARRIVES(summary_);
               EXPECT_LT(summary_.path_m, 25);
             });
}

TEST_P(Safety, MarginsGiveWayAtALawfulGoal) {
  over_seeds(
      {"start.position=[-7, 0, 2]", "goal={position: [-1, 0, 1.3], tolerance: 0.15}",
       "vehicle={radius: 0.3, max_speed: 1.5}", "people=[{position: [0, 0], heading: 3.14}]"},
      [&] { EXPECT_ARRIVES(summary_); });
}

TEST_P(Safety, ADoorWithFiveCentimetresToSpareIsTaken) {
  over_seeds({"vehicle.radius=0.3", "bounds={min: [-12, -5], max: [12, 5]}",
              "obstacles=[polygon: [[0, -5], [0, 1]], polygon: [[0, 1.7], [0, 5]]]"},
             [&] { EXPECT_ARRIVES(summary_); });
}

BERTH_RUN_ON(Safety, BERTH_INSTRUCTION_SETS, "cuda");

}  // namespace
}  // namespace berth::testing
