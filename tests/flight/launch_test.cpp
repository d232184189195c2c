// Getting into the air and to the goal, asking the autopilot for no more than the user did.
#include "berth/io/dynamics_file.h"
#include "berth/io/input_error.h"
#include "rig.h"

namespace berth::testing {
namespace {

using sim::Outcome;
using ::testing::HasSubstr;
using Mock = MockAutopilot;

class Launch : public Rig {
 protected:
  void ask_for_everything() { options.arm = options.takeoff = true; }

  void expect_untouched() {
    EXPECT_EQ(mock.count(Mock::kSetMode) + mock.count(Mock::kArm) + mock.count(Mock::kTakeOff), 0);
    for (const Mock::Setpoint& setpoint : mock.setpoints) EXPECT_EQ(setpoint.velocity, Vec3{});
    EXPECT_EQ(record.flight.outcome(), Outcome::aborted);
  }

  void expect_arrival(const Vec3& place) {
    const std::string notes = finish();
    EXPECT_EQ(record.flight.outcome(), Outcome::arrived) << notes;
    run_for(3);
    EXPECT_LT(norm(mock.state.position - place), 0.5);
    EXPECT_EQ(mock.mode, is_px4() ? Mode::hold : Mode::external);
  }
};

INSTANTIATE_TEST_SUITE_P(On, Launch, ::testing::Values(Make::arducopter, Make::px4), name_of_make);

TEST_P(Launch, ArmsTakesOffAndGivesALivePersonAWideBerth) {
  ask_for_everything();
  options.people = "14600";
  people = [] { return R"({"people": [{"id": 4, "position": [10, 0.3], "heading": 3}]})"; };
  expect_arrival(scenario.goal.position);
  for (const sim::Moment& moment : record.flight.moments) {
    EXPECT_GT(norm(horizontal(moment.state.position) - Vec2{10, 0.3}), 1.5);
    EXPECT_LT(moment.arousal, scenario.threshold);
    EXPECT_NEAR(moment.state.position[2], 2, 0.31);
  }
  for (const Mock::Setpoint& setpoint : mock.setpoints) EXPECT_LE(max_norm(setpoint.velocity), 3);
  ASSERT_EQ(record.scenario.people.size(), 1);
  EXPECT_EQ(record.scenario.people[0].id, "4");
  EXPECT_EQ(mock.count(Mock::kArm), 1);
  EXPECT_EQ(mock.count(Mock::kTakeOff), is_px4() ? 0 : 1);
}

TEST_P(Launch, SendsTheCommandsOfAVelocityModelAsTheyAre) {
  scenario.controller.dynamics =
      io::read_dynamics_model(BERTH_SOURCE_DIR "/models/arducopter_velocity.yaml");
  std::vector<Vec2> commands;
  after_update = [&](auto&, control::Output& output) {
    commands.push_back(horizontal(output.command));
  };
  cruise();
  EXPECT_LT(norm(horizontal(mock.setpoints.back().velocity) - commands.back()), 1e-6);
  expect_arrival(scenario.goal.position);
}

TEST_P(Launch, FollowsThePlannerRoundAWallWithAnAccelerationModel) {
  scenario.controller.dynamics =
      io::read_dynamics_model(BERTH_SOURCE_DIR "/models/arducopter.yaml");
  scenario.polygons.emplace_back(std::vector<Vec2>{{8, -15}, {8, 15}});
  mock.hover_at({0, 0, 2});
  expect_arrival(scenario.goal.position);
  EXPECT_FALSE(record.flight.snapshots.at(10).route.empty());
}

TEST_P(Launch, FliesInSpace) {
  scenario.controller.axes = 3;
  scenario.goal.position = {-4, 7, 5};
  mock.hover_at({0, 0, 2});
  expect_arrival({-4, 7, 5});
}

TEST_P(Launch, MovesTheScenarioAndTheFeedToTheVehicleIfAsked) {
  options.start_here = true;
  options.people = "14600";
  people = [] { return R"({"people": [{"position": [100, -45]}]})"; };
  mock.hover_at({100, -50, 2});
  expect_arrival({120, -50, 2});
  EXPECT_NEAR(record.flight.moments.front().nearest, 5, 0.01);
}

TEST_P(Launch, NeverArmsOrChangesModeUnasked) {
  EXPECT_THAT(finish(), HasSubstr("waited 60 s for the pilot to take off"));
  expect_untouched();
}

TEST_P(Launch, NeverTakesOffUnaskedThoughArmedInItsMode) {
  mock.hover_at({0, 0, 0});
  mock.position_error = {0, 0, 1};  // a barometer drifts
  finish();
  expect_untouched();
}

TEST_P(Launch, WaitsForThePilotToHandOver) {
  mock.hover_at({0, 0, 2}, Mode::piloted);
  run_for(10);
  EXPECT_EQ(mission().phase(), Phase::waiting);
  EXPECT_EQ(mock.setpoints.empty(), !is_px4());
  EXPECT_EQ(mock.count(Mock::kSetMode), 0);
  mock.mode = Mode::external;
  expect_arrival(scenario.goal.position);
}

TEST_P(Launch, JudgesByHeightIfTheAutopilotNeverSaysItIsFlying) {
  mock.sends_footing = false;
  mock.hover_at({0, 0, 2});
  expect_arrival(scenario.goal.position);
}

TEST_P(Launch, LeavesArmingToThePilotWithTakeoffAlone) {
  options.takeoff = true;
  run_for(10);
  EXPECT_EQ(mock.state.position, Vec3{});
  mock.is_armed = true;
  expect_arrival(scenario.goal.position);
  EXPECT_EQ(mock.count(Mock::kArm), 0);
}

TEST_P(Launch, RepeatsLostCommands) {
  ask_for_everything();
  mock.commands_to_lose = 2;
  run_until(Phase::flying);
  EXPECT_EQ(mock.count(Mock::kSetMode), 3);
}

TEST_P(Launch, DoesNotAskAgainForAModeLeftBetweenHeartbeats) {
  options.engage = true;
  mock.hover_at({0, 0, 2}, Mode::piloted);
  while (mock.mode != Mode::external && now < 5) run_for(0.001);
  mock.mode = Mode::piloted;
  finish();
  EXPECT_EQ(mock.count(Mock::kSetMode), 1);
  EXPECT_EQ(mock.mode, Mode::piloted);
}

TEST_P(Launch, DoesNotEngageOnceThePilotHasChosenAnotherMode) {
  options.engage = true;
  options.people = "14600";
  mock.hover_at({0, 0, 2}, Mode::piloted);
  run_for(2);
  mock.mode = Mode::failsafe;
  run_for(2);
  people = [] { return R"({"people": []})"; };
  EXPECT_THAT(finish(), HasSubstr("changed the flight mode"));
  expect_untouched();
}

TEST_P(Launch, DoesNotArmAgainAfterADisarming) {
  ask_for_everything();
  run_until(Phase::climbing);
  mock.is_armed = false;
  EXPECT_THAT(finish(), HasSubstr("disarmed"));
  EXPECT_EQ(mock.count(Mock::kArm), 1);
}

TEST_P(Launch, DoesNotEngageOnTheGround) {
  options.engage = true;
  EXPECT_THAT(finish(), HasSubstr("--takeoff was not given"));
  expect_untouched();
}

TEST_P(Launch, PassesOnWhyArmingWasRefused) {
  ask_for_everything();
  mock.refuses_to_arm = true;
  EXPECT_THAT(finish(), HasSubstr("Arm: No GPS?\n"));
}

TEST_P(Launch, StaysDownWhileSomeoneIsBesideIt) {
  ask_for_everything();
  scenario.people = {{"near", {{0, {0.3, 0}}, {100, {0.3, 0}}}}};
  EXPECT_THAT(finish(), HasSubstr("people to stand clear"));
  expect_untouched();
}

TEST_P(Launch, StaysDownWithinSomeonesOwnDistance) {
  ask_for_everything();
  scenario.people = {{.id = "wary", .waypoints = {{0, {2, 0}}, {100, {2, 0}}}, .distance = 3}};
  EXPECT_THAT(finish(), HasSubstr("people to stand clear"));
  expect_untouched();
}

TEST_P(Launch, TakesOffUnderSomeoneOnAHigherFloor) {
  ask_for_everything();
  scenario.people = {{.id = "upstairs", .waypoints = {{0, {}}, {100, {}}}, .head_height = 9}};
  run_until(Phase::flying);
  EXPECT_GT(mock.state.position[2], 1.5);
}

TEST_P(Launch, StaysDownUntilTheFeedBegins) {
  ask_for_everything();
  options.people = "14600";
  EXPECT_THAT(finish(), HasSubstr("for the people feed"));
  expect_untouched();
}

TEST_P(Launch, RefusesToStartOutsideTheBounds) {
  ask_for_everything();
  scenario.bounds.min[0] = -5;
  mock.state.position = {-6, 0, 0};
  EXPECT_THAT(finish(), HasSubstr("outside the scenario's bounds"));
  expect_untouched();
}

TEST_P(Launch, RefusesAnAeroplane) {
  ask_for_everything();
  mock.type = 1;
  EXPECT_THAT(finish(), HasSubstr("not a copter"));
  expect_untouched();
}

TEST_P(Launch, IgnoresOtherVehicles) {
  ask_for_everything();
  options.system = mock.system + 1;
  EXPECT_THAT(finish(), HasSubstr("for the autopilot's heartbeat"));
  expect_untouched();
  EXPECT_FALSE(kPositionRange.holds(record.flight.moments.at(0).state.position));
}

TEST_P(Launch, PlansInTheBackgroundUnlessThereIsNoPlanner) {
  flight::prepare(scenario, options);
  EXPECT_EQ(scenario.pilot.planning, pilot::Planning::background);
  scenario.pilot.planning = pilot::Planning::none;
  flight::prepare(scenario, options);
  EXPECT_EQ(scenario.pilot.planning, pilot::Planning::none);
}

TEST_P(Launch, KeepsSnapshotsOfAFlightFarShorterThanItsLimit) {
  scenario.simulation.duration = 3600;
  cruise();
  mission().abort("Ctrl-C");
  finish();
  EXPECT_GT(record.flight.snapshots.size(), 20);
}

TEST_P(Launch, GivesEveryoneTheScenariosThresholdDespiteAHiddenState) {
  scenario = sim::read_scenario(BERTH_SOURCE_DIR "/configs/adaptive.yaml");
  flight::prepare(scenario, options);
  EXPECT_FALSE(scenario.has_own_thresholds());
  EXPECT_THAT(scenario.notes, ::testing::Contains(HasSubstr("hidden_state is for")));
}

TEST_P(Launch, RejectsSettingsThatCannotBeFlown) {
  EXPECT_THROW(flight::prepare(scenario, {.arm = true}), io::InputError);
  EXPECT_THROW(flight::prepare(scenario, {.state_timeout = std::nan("")}), io::InputError);
  scenario.controller.period = 0.5;
  EXPECT_THROW(flight::prepare(scenario, {}), io::InputError);
}

}  // namespace
}  // namespace berth::testing
