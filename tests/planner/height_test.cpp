// The heights that a plan keeps to, and the people whom it goes round, over and under.
#include <gtest/gtest.h>

#include "berth/planner/planner.h"
#include "problems.h"
#include "sampling.h"

namespace berth::planner {
namespace {

using testing::Course;
using testing::is_confirmed;
using testing::Sampled;

Problem in_space(const Vec3& start, const Vec3& goal, std::span<const Person> people = {}) {
  return {.axes = 3, .start = {start}, .goal = {goal}, .people = people};
}

/// Too narrow to pass anyone who stands in it.
constexpr Bounds kLane{{-30, -0.5, 0}, {130, 0.5, kInfinity}};

Sampled flown(const Problem& problem) {
  const Plan result = plan(problem);
  EXPECT_TRUE(is_confirmed(problem, result)) << result.reason;
  return testing::sample(problem, result.trajectory);
}

TEST(Height, StaysBetweenThoseOfTheEnds) {
  for (int seed = 0; seed < 40; ++seed) {
    testing::Random random(seed);
    const Course course = seed % 4 == 0 ? testing::pocket_course(seed) : testing::open_course(seed);
    Problem problem = problem_of(course);
    problem.axes = 3;
    problem.threshold = 0.6;
    const double goal = problem.goal.position[2] = seed % 3 == 0 ? 2 : random.between(1, 8);
    const Range heights = flown(problem).heights;
    EXPECT_GT(heights.low, std::min(goal, 2.0) - 0.05) << seed;
    EXPECT_LT(heights.high, std::max(goal, 2.0) + 0.05) << seed;
  }
}

TEST(Height, BuysNoSmallerBerth) {
  const std::array people{Person{{100, 0}}};
  Problem problem = in_space({0, 0, 3}, {200, 0, 3}, people);
  problem.vehicle = {0.6, 15, 6};
  const Sampled in_three = flown(problem);
  EXPECT_NEAR(in_three.heights.low, 3, 1e-9);
  EXPECT_NEAR(in_three.heights.high, 3, 1e-9);
  problem.axes = 2;
  EXPECT_NEAR(in_three.berth, flown(problem).berth, 0.05);
}

TEST(Height, LeavesTheGroundExceptNearALowEnd) {
  for (const double length : {6, 20, 200}) {
    for (const double ground : {0, -5}) {
      Problem problem = in_space({0, 0, ground}, {length, 0, ground + 0.3});
      problem.bounds.min[2] = ground;
      const Plan result = plan(problem);
      ASSERT_TRUE(is_confirmed(problem, result));
      for (int i = 0; i <= 500; ++i) {
        const Vec3 at = result.trajectory.state_at(result.trajectory.duration() * i / 500).position;
        EXPECT_LT(at[2] - ground, 1.55) << length;
        EXPECT_GT(at[2] - ground, std::min(at[0], length - at[0]) > 2.2 ? 0.98 : -1e-9) << length;
      }
    }
  }
  Problem low_room = in_space({0, 0, 0}, {20, 0, 0});
  low_room.bounds.max[2] = 1.2;
  const Trajectory flight = plan(low_room).trajectory;
  EXPECT_NEAR(flight.state_at(flight.duration() / 2).position[2], 0.75, 0.16);
}

TEST(Height, IsLeftOnlyAsFarAsAMovingStartForces) {
  for (const double length : {20, 300}) {
    Problem problem = in_space({0, 0, 4}, {length, 0, 4});
    problem.start.velocity = {2, 1, 2};  // it needs 1 m to level off
    const Range heights = flown(problem).heights;
    EXPECT_GT(heights.low, 3.5);
    EXPECT_LT(heights.high, 5.8);
  }
}

TEST(People, AreGoneRoundAtAnyHeightIfThereIsAWay) {
  for (const Vec2& velocity : {Vec2{}, Vec2{-1, 0}}) {
    const std::array people{Person{{0, 0}, velocity}};
    EXPECT_GT(flown(in_space({-20, 0, 30}, {20, 0, 30}, people)).berth, 0.1);
    EXPECT_GT(flown(in_space({-20, 0, 2}, {20, 0, 30}, people)).berth, 0.1);
  }
}

TEST(People, DoNotBlockAnEndAboveThem) {
  const std::array people{Person{}};
  for (const Vec3& other : {Vec3{-20, 0, 30}, {-20, 0, 2}, {5, 0, 0}, {1, 0, 1}}) {
    for (const double height : {3.7, 30.0}) {
      flown(in_space(other, {0, 0, height}, people));
      flown(in_space({0, 0, height}, other, people));
    }
  }
  Problem problem = in_space({-20, 0, 30}, {0, 0, 30}, people);
  problem.overhead = 29;
  EXPECT_EQ(plan(problem).failure, Failure::goal_blocked);
}

TEST(People, OnTheFloorAboveNeverBlock) {
  for (const int axes : {2, 3}) {
    for (const Vec2& velocity : {Vec2{}, Vec2{-0.5, 0}}) {
      const std::array people{Person{{0, 0}, velocity, 5.6}, Person{{-6, 0}, velocity, 5.6}};
      Problem problem = in_space({-6, 0, 1.8}, {6, 0, 1.8}, people);
      problem.axes = axes;
      problem.vehicle = {0.3, 1.5};
      problem.bounds = {{-7, -0.8, 0}, {7, 0.8, 3}};
      EXPECT_GT(flown(problem).people_gap, 1.79);
      EXPECT_TRUE(has_straight_route(problem));
    }
  }
}

TEST(People, InALaneAreCrossedOnlyByAFlightThatIsAboveThemAlready) {
  for (const Vec2& velocity : {Vec2{}, Vec2{-0.2, 0}}) {
    const std::array people{Person{{0, 0}, velocity}};
    Problem problem = in_space({-10, 0, 4}, {20, 0, 1}, people);
    problem.bounds = kLane;
    EXPECT_LT(flown(problem).heights.high, 4.05);
    problem.start.position[2] = 2;
    EXPECT_EQ(plan(problem).failure, velocity == Vec2{} ? Failure::no_route : Failure::not_found);
  }
}

TEST(People, AreCrossedOnlyWhereTheyCloseTheWay) {
  const std::array people{Person{{0, 0}}, Person{{10, 0}}};
  const std::array walls{testing::wall({0, -9}, {0, -0.5}), testing::wall({0, 0.5}, {0, 9})};
  Problem problem = in_space({-10, 0, 10}, {20, 0, 10}, people);
  problem.polygons = walls;
  problem.bounds = {{-30, -9, 0}, {30, 9, 30}};
  const Plan result = plan(problem);
  ASSERT_TRUE(is_confirmed(problem, result));
  problem.people = problem.people.last(1);
  EXPECT_GT(testing::sample(problem, result.trajectory).berth, 0.1);
}

TEST(People, MayHaveADistanceAndAThresholdOfTheirOwn) {
  const std::array people{Person{.distance = 4}};
  EXPECT_NEAR(flown(in_space({-10, 0, 2}, {10, 0, 2}, people)).berth, 0.13, 0.02);
  EXPECT_EQ(plan(in_space({-10, 0, 2}, {-3, 0, 2}, people)).failure, Failure::goal_blocked);

  std::array tracks{Track{"a", {{0, {0, 0}}, {60, {0, 0.1}}}}};
  Problem problem = in_space({-10, 0, 2}, {10, 0, 2});
  problem.tracks = tracks;
  const double usual = flown(problem).berth;
  tracks[0].threshold = 0.5;
  EXPECT_GT(flown(problem).berth, usual + 0.5);
  tracks[0].distance = 6;
  EXPECT_GT(flown(problem).berth, 0.1);
  tracks[0].distance = -1;
  EXPECT_EQ(plan(problem).failure, Failure::bad_input);
}

}  // namespace
}  // namespace berth::planner
