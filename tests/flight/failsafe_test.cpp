// Each fault strikes a vehicle that is moving at speed.
#include <cmath>

#include "rig.h"

namespace berth::testing {
namespace {

using sim::Outcome;
using ::testing::HasSubstr;
using Mock = MockAutopilot;

constexpr double kAtOnce = 0.05;      // s
constexpr double kByNextTurn = 0.12;  // s
constexpr double kTimedOut = 0.52;    // s

class Failsafe : public Rig {
 protected:
  void cruise_with_feed() {
    options.people = "14600";
    people = [this] { return R"({"people": [], "time": )" + text_of(now) + "}"; };
    cruise();
  }

  /// A stop is sent within `seconds`, and nothing else ever after.
  void expect_stop(double seconds, const std::string& reason, Outcome outcome = Outcome::aborted) {
    run_for(seconds);
    ASSERT_EQ(mission().phase(), Phase::stopping);
    const std::size_t first = mock.setpoints.size() - 1;
    EXPECT_THAT(finish(), HasSubstr(reason));
    EXPECT_EQ(record.flight.outcome(), outcome);
    EXPECT_GE(mock.setpoints.size(), first + 5);
    for (std::size_t i = first; i < mock.setpoints.size(); ++i) {
      EXPECT_EQ(mock.setpoints[i].velocity, Vec3{});
    }
    run_for(3);
    EXPECT_LT(norm(mock.state.velocity), 0.05);
  }
};

INSTANTIATE_TEST_SUITE_P(On, Failsafe, ::testing::Values(Make::arducopter, Make::px4),
                         name_of_make);

TEST_P(Failsafe, StopsWhenInterruptedAndLeavesTheVehicleHovering) {
  cruise();
  mission().abort("Ctrl-C");
  expect_stop(0, "Ctrl-C");
  EXPECT_EQ(mock.mode, is_px4() ? Mode::hold : Mode::external);
  EXPECT_LT(norm(record.flight.moments.back().state.velocity), 0.25);
}

TEST_P(Failsafe, StopsATakeOff) {
  options.arm = options.takeoff = true;
  run_until(Phase::climbing);
  run_for(0.7);
  mission().abort("Ctrl-C");
  expect_stop(0, "Ctrl-C");
  EXPECT_LT(mock.state.position[2], 1);
}

TEST_P(Failsafe, StopsOnStaleStateAndDoesNotResume) {
  cruise();
  mock.sends_state = false;
  run_for(kTimedOut);
  mock.sends_state = true;
  expect_stop(0, "state went stale");
}

TEST_P(Failsafe, StopsOnStateWithAFrozenStamp) {
  cruise();
  mock.stamp_rate = 0;
  expect_stop(kTimedOut + kAtOnce, "state went stale");
}

TEST_P(Failsafe, StopsOnStateThatFallsBehind) {
  cruise();
  mock.stamp_rate = 0.5;
  expect_stop(1.2, "state went stale");
}

TEST_P(Failsafe, StopsOnStateThatIsNotFinite) {
  cruise();
  mock.position_error[0] = std::nan("");
  expect_stop(kTimedOut, "state went stale");
}

TEST_P(Failsafe, StopsWithoutHeartbeats) {
  scenario.goal.position[0] = 100;
  cruise();
  mock.sends_heartbeats = false;
  expect_stop(3.5, "heartbeat went stale");
  EXPECT_EQ(mock.count(Mock::kSetMode), 0);
}

TEST_P(Failsafe, StopsOnAJump) {
  cruise();
  mock.position_error = {0, 22, 0};
  expect_stop(kAtOnce, "jumped by 22 m");
}

TEST_P(Failsafe, AJumpIsNotTakenForACrash) {
  scenario.bounds.max[1] = 10;
  scenario.discs.push_back({{5, 22}, 5});
  cruise();
  mock.position_error = {0, 22, 0};
  expect_stop(kAtOnce, "jumped by 22 m");
}

TEST_P(Failsafe, HarmDuringAStopOutranksTheStop) {
  cruise_with_feed();
  mission().abort("Ctrl-C");
  people = [y = mock.state.position[1] + 3] {
    return R"({"people": [{"id": 9, "distance": 20, "position": [5, )" + text_of(y) + "]}]}";
  };
  expect_stop(0, "Ctrl-C", Outcome::intruded);
  EXPECT_EQ(record.flight.incidents.intrusion.value_or(sim::Encroachment{}).person, "9");
}

TEST_P(Failsafe, StopsOnAnEstimatorResetButNotDuringTheClimb) {
  options.arm = options.takeoff = true;
  run_until(Phase::climbing);
  ++mock.resets;
  run_until(Phase::flying);
  run_for(2);
  EXPECT_EQ(mission().phase(), Phase::flying);
  ++mock.resets;
  if (is_px4()) expect_stop(kAtOnce, "estimator was reset");
}

TEST_P(Failsafe, StopsOnASilentFeed) {
  cruise_with_feed();
  people = nullptr;
  expect_stop(kTimedOut, "people feed went stale");
}

TEST_P(Failsafe, StopsOnAFrozenFeed) {
  cruise_with_feed();
  people = [last = people()] { return last; };
  expect_stop(kTimedOut, "people feed went stale");
}

TEST_P(Failsafe, StopsOnAFeedOfBadMessages) {
  cruise_with_feed();
  people = [] { return R"({"people": [{"position": [1]}]})"; };
  expect_stop(kTimedOut, "position must be a list of 2 numbers");
}

TEST_P(Failsafe, StopsAfterAStall) {
  cruise();
  stall(0.4);
  expect_stop(kAtOnce, "missed its deadline");
}

TEST_P(Failsafe, SendsAStopInPlaceOfALateCommand) {
  cruise();
  const std::size_t sent = mock.setpoints.size();
  after_update = [this](auto&, auto&) { stall(0.3); };
  expect_stop(kByNextTurn, "missed its deadline");
  EXPECT_EQ(mock.setpoints.at(sent).velocity, Vec3{});
}

TEST_P(Failsafe, StopsIfUpdatesAreSlowerThanThePeriod) {
  cruise();
  after_update = [this](auto&, auto&) { stall(0.15); };
  expect_stop(1, "missed its deadline");
}

TEST_P(Failsafe, StopsWhenTheControllerMissesItsOwnDeadline) {
  cruise();
  after_update = [](control::Status& status, auto&) { status.deadline_missed = true; };
  expect_stop(kByNextTurn, "controller missed its deadline");
}

TEST_P(Failsafe, NeverSendsWhatIsNotFinite) {
  cruise();
  after_update = [](auto&, control::Output& output) { output.command[1] = kInfinity; };
  expect_stop(kByNextTurn, "not finite");
}

TEST_P(Failsafe, StopsWhenTimeRunsOut) {
  scenario.simulation.duration = 3;
  cruise();
  expect_stop(0.7, "", Outcome::timed_out);
}

TEST_P(Failsafe, StopsWhenBlownOutOfBounds) {
  scenario.bounds.max[1] = 2;
  cruise();
  mock.state.velocity[1] = 6;
  expect_stop(1, "", Outcome::left_bounds);
}

TEST_P(Failsafe, NeverRetakesAModeThatThePilotLeft) {
  options.engage = true;
  cruise();
  mock.mode = Mode::piloted;
  run_for(is_px4() ? 1.05 : kAtOnce);
  const std::size_t sent = mock.setpoints.size();
  mock.mode = Mode::external;
  run_for(3);
  EXPECT_THAT(finish(), HasSubstr("changed the flight mode"));
  EXPECT_EQ(record.flight.outcome(), Outcome::aborted);
  EXPECT_EQ(mock.setpoints.size(), sent);
  EXPECT_EQ(mock.count(Mock::kSetMode), 0);
}

TEST_P(Failsafe, DoesNotOverrideAPilotWhoTakesOverAsItEnds) {
  cruise();
  mission().abort("Ctrl-C");
  while (mission().phase() == Phase::stopping) run_for(0.001);
  mock.mode = Mode::piloted;
  finish();
  EXPECT_EQ(mock.count(Mock::kSetMode), 0);
}

TEST_P(Failsafe, AsksForHoldAgainIfTheRequestIsLost) {
  cruise();
  mock.commands_to_lose = 1;
  mission().abort("Ctrl-C");
  EXPECT_THAT(finish(), ::testing::Not(HasSubstr("let go")));
  run_for(3);
  EXPECT_EQ(mock.mode, is_px4() ? Mode::hold : Mode::external);
}

TEST_P(Failsafe, LeavesAVehicleHoveringThatWasHandedOverBeforeARefusal) {
  scenario.bounds.min[0] = -5;
  mock.hover_at({-6, 0, 2});
  EXPECT_THAT(finish(), HasSubstr("did not start: the vehicle is outside"));
  run_for(3);
  EXPECT_EQ(mock.mode, is_px4() ? Mode::hold : Mode::external);
}

TEST_P(Failsafe, SilenceNeverLeavesItAcceleratingAway) {
  mock.hover_at({0, 0, 2});
  run_until(Phase::flying);
  run_for(0.5);
  const double asked = norm(mock.setpoints.back().velocity);
  ASSERT_GT(asked, norm(mock.state.velocity) + 0.5);
  for (int i = 0; i < 70; ++i) {
    stall(0.1);
    EXPECT_LE(norm(mock.state.velocity), asked);
  }
  EXPECT_LT(norm(mock.state.velocity), 0.05);
}

TEST_P(Failsafe, FliesOnThroughBriefGapsAndALoweredRate) {
  cruise_with_feed();
  mock.sends_state = false;
  run_for(0.3);
  mock.sends_state = true;
  mock.state_interval = 0.25;
  run_for(1.5);
  EXPECT_LT(mock.state_interval, 0.05);
  const std::string notes = finish();
  EXPECT_EQ(record.flight.outcome(), Outcome::arrived) << notes;
  EXPECT_EQ(notes.find("3 s. Lower GUID_TIMEOUT") == std::string::npos, is_px4());
}

}  // namespace
}  // namespace berth::testing
