#include "guidance.h"

#include <gtest/gtest.h>

#include "hall.h"

namespace berth::control {
namespace {

using testing::hall;

class Policy : public ::testing::Test {
 protected:
  /// The vehicle moves at `velocity` for a time, whatever the policy wants.
  Guidance after(double seconds, const Vec3& velocity = {}) {
    constexpr double kPeriod = 0.1;
    for (long update = std::lround(seconds / kPeriod); update > 0; --update) {
      situation_.state = {situation_.state.position + kPeriod * velocity, velocity};
      input_.people = people_;
      status_ = {};
      intent_ = policy_.decide(input_, situation_, kPeriod, status_);
    }
    return intent_.state;
  }
  Guidance now() { return after(0.1); }

  Options options_{.axes = 3, .vehicle = {.radius = 0.25}};
  GuidancePolicy policy_{options_, 0};
  Situation situation_{.state = {{0, 0, 2}, {}}, .goal = {20, 0, 2}};
  std::vector<Person> people_;
  Input input_;
  Intent intent_;
  Status status_;
};

TEST_F(Policy, SearchesWhenItStallsFarOffAndCruisesOnceItGetsNearer) {
  EXPECT_EQ(after(options_.stall_time - 0.5), Guidance::cruising);
  EXPECT_FALSE(status_.stalled || intent_.may_overfly);
  EXPECT_EQ(after(1), Guidance::searching);
  EXPECT_TRUE(status_.stalled && intent_.may_overfly);
  EXPECT_EQ(after(1, {1, 0, 0}), Guidance::cruising);
}

TEST_F(Policy, WaitsOnceItHasFlownAsFarAsRoundTheGoal) {
  const auto pace = [&](int lengths) {
    for (int i = 0; i < lengths; ++i) after(5, {0, i % 2 == 0 ? 2.0 : -2.0, 0});
    return intent_.state;
  };
  EXPECT_EQ(pace(12), Guidance::searching);
  EXPECT_EQ(pace(2), Guidance::waiting);
}

TEST_F(Policy, WaitsWhenItStallsNearTheGoalUntilThereIsANewOne) {
  situation_.goal = {4, 0, 2};
  EXPECT_EQ(after(options_.stall_time + 0.5), Guidance::waiting);
  EXPECT_EQ(after(1, {1, 0, 0}), Guidance::waiting);
  situation_.goal = {4, 9, 2};
  EXPECT_EQ(now(), Guidance::cruising);
}

TEST_F(Policy, GivesUpItsRoomToDodgeOnlyWhenHeldUpBySomeoneWhoStands) {
  people_ = {{.position = {8, 0}}};
  after(1, {3, 0, 0});
  EXPECT_EQ(intent_.dodging_share, 1);
  after(15);
  EXPECT_LT(intent_.dodging_share, 0.2);
  people_[0].velocity = {-1, 0};
  now();
  EXPECT_EQ(intent_.dodging_share, 1);
}

TEST_F(Policy, StayingAtTheGoalIsNoStall) {
  situation_.goal = situation_.state.position;
  EXPECT_EQ(after(3 * options_.stall_time), Guidance::cruising);
}

TEST_F(Policy, WaitsOnlyWhileSomeoneStandsAtTheGoal) {
  people_ = {{.position = {20, 0.3}}};
  EXPECT_EQ(now(), Guidance::waiting);
  EXPECT_EQ(intent_.people_margin_at_goal, 1);
  people_[0].velocity = {0, 1};
  EXPECT_EQ(now(), Guidance::cruising);
  people_ = {{.position = {20, 0.3}, .head_height = -20}};
  EXPECT_EQ(now(), Guidance::cruising);
}

TEST_F(Policy, AMarginGivesWayToALawfulGoal) {
  people_ = {
      {.position = {20, 2.25 + people_margin(options_) / 2}, .threshold = 99, .distance = 2}};
  EXPECT_EQ(now(), Guidance::cruising);
  EXPECT_NEAR(intent_.people_margin_at_goal, 0.5, 1e-6);
  EXPECT_EQ(intent_.arousal_margin_at_goal, 1);
}

TEST_F(Policy, KeepsBetweenTheHeightReachedAndTheGoalsAndOffTheGround) {
  const auto heights = [&] { return Vec2{intent_.heights.low, intent_.heights.high}; };
  situation_.goal[2] = 6;
  now();
  EXPECT_EQ(heights(), (Vec2{2, 6}));
  after(1, {0, 0, 1});
  after(2, {0, 0, -1});
  EXPECT_LT(norm(heights() - Vec2{3, 6}), 1e-9);
  situation_.goal[2] = 0.2;
  now();
  EXPECT_LT(norm(heights() - Vec2{1, 3}), 1e-9);
}

TEST_F(Policy, StandsOffFromSomeoneWhoBlocksAHallUntilTheyLeave) {
  const auto walls = hall(1.6);
  input_.polygons = walls;
  people_ = {{.position = {9, 0}}};
  EXPECT_EQ(now(), Guidance::standing_off);
  const Vec3 hold = intent_.hold.value_or(situation_.goal);
  EXPECT_LT(hold[0], 9 - keep_out_of(people_[0], options_) - people_margin(options_));
  EXPECT_LT(options_.safety.model.felt_by(people_[0], {hold, {}}), situation_.threshold);
  people_[0].position = {9, 12};
  EXPECT_EQ(now(), Guidance::cruising);
  EXPECT_FALSE(intent_.hold);
}

TEST_F(Policy, FollowsSomeoneItHasWaitedForOutOfTheHall) {
  const auto walls = hall(3);
  input_.polygons = walls;
  const Person leaving{.position = {9, 0.4}, .velocity = {1, 0}, .threshold = 99};
  people_ = {leaving};
  EXPECT_EQ(now(), Guidance::cruising);
  people_ = {{.position = {9, 0.4}, .distance = 2}};
  EXPECT_EQ(now(), Guidance::standing_off);
  people_ = {leaving};
  EXPECT_EQ(after(1), Guidance::standing_off);
}

TEST_F(Policy, PassesAtTheSideWhereAHallHasJustRoom) {
  const auto walls = hall(2.2);
  input_.polygons = walls;
  people_ = {{.position = {3, 0.4}, .threshold = 99}};
  EXPECT_EQ(now(), Guidance::passing);
  EXPECT_NEAR(intent_.room_to_pass, 1.5 - 0.25 - kWallRoom - 0.85, 1e-6);
  ASSERT_FALSE(intent_.lane.empty());
  EXPECT_GT(intent_.lane.back().position[0], 3);
  for (const RoutePoint& point : intent_.lane) {
    EXPECT_GT(norm(horizontal(point.position) - people_[0].position), 0.85);
    EXPECT_GT(point.position[1], -1.1 + 0.25);
  }
  EXPECT_EQ(after(3, {2, 0, 0}), Guidance::cruising);
  EXPECT_TRUE(intent_.lane.empty());
}

TEST_F(Policy, TakesAWalkerALittleOverTheirThresholdButNotSomeoneWhoStands) {
  const auto walls = hall(3);
  input_.polygons = walls;
  for (const double pace : {0.0, 1.0}) {
    people_ = {{.position = {3, 0.4}, .velocity = {-pace, 0}}};
    double conceded = 0;  // times the lowest threshold at which it still passes
    for (situation_.threshold = 5; now() != Guidance::standing_off; situation_.threshold *= 0.98) {
      ASSERT_GT(situation_.threshold, 0.01);
      conceded = intent_.concessions[0].threshold / situation_.threshold;
    }
    EXPECT_EQ(conceded > 1.1, pace > 0) << conceded;
    EXPECT_LT(conceded, 1.3);
  }
}

TEST_F(Policy, LeavesPeopleInTheOpenToTheCosts) {
  const auto walls = hall(2.2);
  input_.polygons = std::span(walls).first(1);
  people_ = {{.position = {3, 0}}};
  EXPECT_EQ(now(), Guidance::cruising);
  EXPECT_EQ(intent_.concessions[0].threshold, 0);
}

}  // namespace
}  // namespace berth::control
