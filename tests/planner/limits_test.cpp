// Limits bound the length of the horizontal vector, and the vertical apart.
#include <gtest/gtest.h>

#include "berth/planner/planner.h"
#include "problems.h"
#include "sampling.h"

namespace berth::planner {
namespace {

using testing::Course;
using testing::is_confirmed;

double furthest_from_the_line(const Problem& problem, const Trajectory& flight) {
  const Vec3 along = problem.goal.position - problem.start.position;
  double furthest = 0;
  for (int i = 0; i <= 200; ++i) {
    const Vec3 offset =
        flight.state_at(flight.duration() * i / 200).position - problem.start.position;
    furthest =
        std::max(furthest, norm(offset - (dot(offset, along) / squared_norm(along)) * along));
  }
  return furthest;
}

TEST(Limits, HoldOnADiagonalUnlessEachAxisHasItsOwn) {
  Problem problem{
      .axes = 3, .vehicle = {0.6, 15, 6}, .start = {{0, 0, 5}}, .goal = {{150, 150, 5}}};
  const Plan round = plan(problem);
  ASSERT_TRUE(is_confirmed(problem, round));
  EXPECT_NEAR(norm(round.trajectory.state_at(round.trajectory.duration() / 2).velocity), 14.7, 0.3);

  problem.vehicle.limits_each_axis = true;
  const Plan square = plan(problem);
  ASSERT_TRUE(is_confirmed(problem, square));
  EXPECT_GT(norm(square.trajectory.state_at(square.trajectory.duration() / 2).velocity), 20);
  problem.vehicle.limits_each_axis = false;
  EXPECT_EQ(certify(problem, square.trajectory).violation, Violation::speed);
}

TEST(Limits, OfClimbAndDescentAreTheirOwn) {
  Problem problem{.axes = 3, .vehicle = {0, 15, 6}, .start = {{0, 0, 2}}, .goal = {{10, 0, 40}}};
  const Plan up = plan(problem);
  ASSERT_TRUE(is_confirmed(problem, up));
  EXPECT_NEAR(up.certificate.climb, 3, 0.01);
  problem.vehicle.max_climb = 2.9;
  EXPECT_EQ(certify(problem, up.trajectory).violation, Violation::speed);

  std::swap(problem.start, problem.goal);
  EXPECT_NEAR(plan(problem).certificate.descent, 1.5, 0.01);
  problem.start.velocity = {1, 0, -4};
  EXPECT_TRUE(is_confirmed(problem, plan(problem)));
  problem.goal.velocity = {0, 0, -2};
  EXPECT_EQ(plan(problem).reason, "goal.velocity = -2: must be a number from -1.5 to 2.9");
}

TEST(Limits, LeaveAFlightThroughEmptySpaceStraight) {
  testing::Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const Vec2 goal = trial == 0 ? Vec2{100, 40} : random.within<2>(random.between(1, 100));
    const Problem problem{
        .axes = 3,
        .vehicle = {0, random.between(1, 15), random.between(1, 6)},
        .start = {{0, 0, 15}},
        .goal = {{goal[0], goal[1], trial % 2 == 0 ? 15 : random.between(2, 40)}}};
    const Plan result = plan(problem);
    ASSERT_TRUE(is_confirmed(problem, result)) << trial;
    EXPECT_LT(furthest_from_the_line(problem, result.trajectory), trial % 2 == 0 ? 1e-3 : 0.1)
        << trial;
  }
}

TEST(Limits, DoNotDependOnWhichWayNorthIs) {
  for (int seed = 0; seed < 45; ++seed) {
    testing::Random random(seed);
    Course course = seed % 3 == 0 ? testing::pocket_course(seed) : testing::open_course(seed);
    if (seed % 3 == 1) {
      for (Person& person : course.people) person.velocity = random.within<2>(1);
      course.start.velocity = {1, -1.5, 0};
    }
    const double angle = random.between(0, 6);
    const Course other = rotated(course, angle);
    const Plan first = plan(problem_of(course));
    const Plan second = plan(problem_of(other));
    ASSERT_TRUE(first.ok() && second.ok()) << seed;
    EXPECT_NEAR(second.cost / first.cost, 1, 2e-3) << seed;
    const auto middle = [](const Plan& result) {
      return horizontal(result.trajectory.state_at(result.trajectory.duration() / 2).position);
    };
    EXPECT_LT(norm(testing::turned(middle(first), angle) - middle(second)), 0.1) << seed;
  }
}

}  // namespace
}  // namespace berth::planner
