// Where the margin gives way, and passes that are weighed against detours.
#include <gtest/gtest.h>

#include "berth/planner/planner.h"
#include "problems.h"
#include "sampling.h"

namespace berth::planner {
namespace {

using testing::Course;
using testing::is_confirmed;
using testing::resting_at;
using testing::wall;

Problem with_a_hull(const Course& course) {
  Problem problem = problem_of(course);
  problem.vehicle.radius = 0.3;
  return problem;
}

TEST(Hall, AnOncomingWalkerIsPassedAtTheSide) {
  int scene = 0;
  for (const double width : {2.8, 3.0, 3.2, 3.3, 3.4, 4.5}) {
    for (const double speed : {0.6, 1.3, 2.0}) {
      for (const double offset : {0.0, 0.01, -0.3}) {
        Course hall = testing::hall_course(width);
        hall.people = {{{12, offset}, {-speed, 0}}};
        hall = rotated(hall, 0.7 * (scene++ % 4));
        const Plan result = plan(with_a_hull(hall));
        ASSERT_TRUE(is_confirmed(with_a_hull(hall), result)) << scene;
        EXPECT_LT(result.trajectory.duration(), 15) << scene;
        EXPECT_GT(result.certificate.obstacle_gap, 0.1) << scene;
      }
    }
  }
}

TEST(Hall, TheMarginDoesNotLetAWalkerDriveTheFlightOut) {
  Course hall = testing::hall_course(2.8);
  hall.people = {{{12, 0}, {-1.3, 0}}};
  for (const double margin : {0.1, 0.2, 0.35}) {
    const Plan result = plan(with_a_hull(hall), {.margin = margin});
    ASSERT_TRUE(is_confirmed(with_a_hull(hall), result));
    EXPECT_LT(result.trajectory.duration(), 15) << margin;
  }
}

TEST(Hall, SomeoneStandingIsPassedSlowlyWhateverTheMargin) {
  for (int step = 0; step <= 7; ++step) {
    Course hall = testing::hall_course(3);
    hall.people = {{.position = {0, 0}, .heading = 3.14}};
    hall = rotated(hall, step % 3);
    for (const double weight : {100, 1000}) {
      const Options options{.arousal_weight = weight, .margin = 0.05 * step};
      const Plan result = plan(with_a_hull(hall), options);
      ASSERT_TRUE(is_confirmed(with_a_hull(hall), result));
      EXPECT_LT(result.trajectory.duration(), 30) << options.margin;
      EXPECT_EQ(result.route, find_route(with_a_hull(hall), options).points);
    }
  }
}

TEST(Hall, IsLeftWhenPassingCostsMoreThanGoingRound) {
  Course hall = testing::hall_course(3);
  hall.people = {{.position = {0, 0}, .heading = 3.14, .threshold = 0.3}};
  const Plan result = plan(with_a_hull(hall), {.arousal_weight = 1e4, .margin = 0.35});
  EXPECT_GT(result.certificate.people_gap, 1);
}

TEST(Margin, GivesWayOnlyInADoorThatSavesALongDetour) {
  for (const double thickness : {0.0, 0.2, 3.0}) {
    Course course{resting_at({-10, 3}), resting_at({14, 0})};
    const double jamb = 0.35 + thickness / 2;
    course.polygons = {wall({0, -30}, {0, -jamb}, thickness), wall({0, jamb}, {0, 30}, thickness)};
    course.discs = {{{8, 0.85}, 0.5}, {{8, -0.85}, 0.5}};  // as tight as the door, but soon rounded
    Problem problem = with_a_hull(course);
    const Plan result = plan(problem);
    ASSERT_TRUE(is_confirmed(problem, result));
    EXPECT_LT(result.trajectory.duration(), 12) << thickness;
    EXPECT_GT(result.certificate.obstacle_gap, 0.02);
    problem.polygons = {};
    EXPECT_GT(certify(problem, result.trajectory).obstacle_gap, 0.1) << thickness;
  }
}

TEST(Margin, KeepsAPlanOffWallsByDefault) {
  for (int seed = 0; seed < 30; ++seed) {
    const Course course = seed % 2 == 0 ? testing::pocket_course(seed) : testing::maze_course(seed);
    const Certificate proved = plan(problem_of(course)).certificate;
    ASSERT_TRUE(proved.holds());
    EXPECT_GT(std::min(proved.obstacle_gap, proved.fence_gap), 0.1) << seed;
  }
}

TEST(Margin, GivesWayAtAGoalBesideSomeone) {
  Course course{resting_at({-8, 0}), {{-1, 0, 1.3}}};
  course.people = {{.position = {0, 0}, .heading = 3.14}};
  Problem problem = with_a_hull(course);
  problem.axes = 3;
  const Plan result = plan(problem, {.margin = 0.35});
  ASSERT_TRUE(is_confirmed(problem, result));
  EXPECT_GT(result.certificate.people_gap, 0.08);
}

}  // namespace
}  // namespace berth::planner
