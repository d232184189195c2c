#include "berth/planner/planner.h"

#include <gmock/gmock.h>

#include "problems.h"
#include "sampling.h"

namespace berth::planner {
namespace {

using testing::Course;
using testing::is_confirmed;
using testing::open_course;
using testing::Random;
using testing::resting_at;
using testing::wall;

Course across() { return {resting_at({-10, 0}), resting_at({10, 0})}; }

TEST(Planner, CertifiesRandomScenesAndReportsTheirTrueCost) {
  for (int seed = 0; seed < 150; ++seed) {
    const Course course = open_course(seed);
    Problem problem = problem_of(course);
    problem.threshold = seed % 2 == 0 ? 1 : 0.6;
    const Plan result = plan(problem);
    ASSERT_TRUE(is_confirmed(problem, result)) << seed << result.reason;
    const double cost =
        result.trajectory.duration() + 100 * testing::sample(problem, result.trajectory).alarm;
    EXPECT_NEAR(result.cost / cost, 1, 1e-4) << seed;
  }
}

TEST(Planner, ComesWithinTwoPercentOfALongerSearch) {
  int close = 0;
  for (int seed = 0; seed < 34; ++seed) {
    const Course course = open_course(seed);
    const Problem problem = problem_of(course);
    close += static_cast<int>(plan(problem).cost < 1.02 * plan(problem, {.effort = 8}).cost);
  }
  EXPECT_GE(close, 33);
}

TEST(Planner, FliesAsFastRoundAFinelyDrawnShapeAsRoundARoughOne) {
  for (const double radius : {4, 40}) {
    const Course drawn_roughly = testing::pond_course(radius, 24);
    const double rough = plan(problem_of(drawn_roughly)).cost;
    for (const int corners : {300, 10'000}) {
      const Course course = testing::pond_course(radius, corners);
      const Plan result = plan(problem_of(course));
      ASSERT_TRUE(is_confirmed(problem_of(course), result)) << result.reason;
      EXPECT_LT(result.cost, 1.02 * rough) << radius << " " << corners;
    }
  }
}

TEST(Planner, LeavesADentThatIsTooSlightForThePolygonsMainVertices) {
  std::vector<Vec2> slab{{-5, -1}, {5, -1}};
  for (int i = 50; i >= -50; --i) slab.push_back({0.1 * i, 0.0015 * squared(i / 50.0)});
  Course course{resting_at({0, 0.0008}), resting_at({0, -4})};
  course.polygons.emplace_back(slab);
  ASSERT_LT(course.polygons[0].main_vertices().size(), 6);
  EXPECT_TRUE(is_confirmed(problem_of(course), plan(problem_of(course))));
}

TEST(Planner, CopesWithAnyVehicleDegreeEndsAndWalkers) {
  for (int seed = 0; seed < 150; ++seed) {
    Random random(seed);
    Course course = open_course(seed);
    for (Person& person : course.people) {
      if (random.chance(0.5)) continue;
      person.velocity = random.within<2>(1.2);
    }
    Problem problem = problem_of(course);
    problem.axes = random.whole(2, 3);
    problem.vehicle = {random.between(0, 0.4), random.between(1.5, 12), random.between(1, 10)};
    problem.start.velocity = random.within<3>(1.2);
    problem.goal.velocity = random.within<3>(1.2);
    if (problem.axes == 2) problem.start.velocity[2] = problem.goal.velocity[2] = 0;
    if (problem.axes == 3) problem.goal.position[2] = random.between(1, 8);
    const Plan result = plan(problem, {.degree = random.whole(5, 12), .margin = seed % 3 * 0.2});
    EXPECT_TRUE(is_confirmed(problem, result)) << seed << result.reason;
  }
}

TEST(Planner, JoinsCurvesSmoothlyThroughMazes) {
  for (int seed = 0; seed < 8; ++seed) {
    const Course course = testing::maze_course(seed, 10, 3.33, seed % 2 * 0.2);
    const Problem problem = problem_of(course);
    const Plan result = plan(problem, {.margin = 0.3});
    ASSERT_TRUE(is_confirmed(problem, result)) << seed << result.reason;
    EXPECT_GT(result.certificate.obstacle_gap, 0.28) << seed;
    const Trajectory& flight = result.trajectory;
    ASSERT_GT(flight.segments.size(), 1);
    double time = 0;
    for (const Curve& curve : std::span(flight.segments).first(flight.segments.size() - 1)) {
      time += curve.duration;
      EXPECT_GT(norm(flight.state_at(time).velocity), 0.1) << seed;
      EXPECT_LT(norm(flight.acceleration_at(time - 1e-9) - flight.acceleration_at(time + 1e-9)),
                1e-6);
    }
  }
}

TEST(Planner, LeavesPocketsAtEveryDegree) {
  for (int seed = 0; seed < 39; ++seed) {
    const Course course = testing::pocket_course(seed);
    const Problem problem = problem_of(course);
    EXPECT_TRUE(is_confirmed(problem, plan(problem, {.degree = 3 + seed % 13}))) << seed;
  }
}

TEST(Planner, ThreadsADoorWithACentimetreToSpare) {
  Course course = across();
  course.bounds = {{-11, -9, 0}, {11, 9, 9}};
  course.polygons = {wall({0, -9}, {0, 4.5}, 1), wall({0, 6.11}, {0, 9}, 1)};
  Problem problem = problem_of(course);
  problem.vehicle.radius = 0.3;
  EXPECT_TRUE(is_confirmed(problem, plan(problem, {.margin = 0.4})));
  problem.vehicle.radius = 0.31;
  const Plan sealed = plan(problem);
  EXPECT_EQ(sealed.failure, Failure::no_route);
  EXPECT_TRUE(sealed.trajectory.segments.empty());
}

TEST(Planner, GivesAWiderBerthAtALowerThresholdAndShowsTheOtherSide) {
  Course course = across();
  course.people = {{.position = {0, 0.3}, .heading = 3}};
  double last_gap = -kInfinity;
  for (const double threshold : {1.4, 0.9, 0.5}) {
    course.people[0].threshold = threshold;
    const Plan result = plan(problem_of(course));
    EXPECT_GT(result.certificate.people_gap, last_gap + 0.5);
    last_gap = result.certificate.people_gap;
    const auto passes_left = [](const Trajectory& flight) {
      return flight.state_at(flight.duration() / 2).position[1] > 0.3;
    };
    EXPECT_TRUE(std::any_of(
        result.alternatives.begin(), result.alternatives.end(), [&](const Alternative& other) {
          return passes_left(other.trajectory) != passes_left(result.trajectory);
        }));
  }
}

TEST(Planner, TakesALongerCorridorToAvoidSomeone) {
  Course course = across();
  course.bounds = {{-11, -12, 0}, {11, 9, 9}};
  course.polygons = {Polygon({{-7, 7}, {7, 7}, {7, -9}, {-7, -9}})};
  const auto passes_north = [&] {
    const Trajectory flight = plan(problem_of(course)).trajectory;
    return flight.state_at(flight.duration() / 2).position[1] > 0;
  };
  EXPECT_TRUE(passes_north());
  course.people = {{{0, 8}}};
  EXPECT_FALSE(passes_north());
}

TEST(Planner, WaitsForATrackedPersonToLeaveADoor) {
  Course course = across();
  course.bounds = {{-11, -4, 0}, {11, 4, 9}};
  course.polygons = {wall({0, -4}, {0, -0.5}), wall({0, 0.5}, {0, 4})};
  const std::array tracks{Track{"in the door", {{0, {0, 0}}, {25, {0, 0}}, {28, {2, 3}}}}};
  Problem problem = problem_of(course);
  problem.tracks = tracks;
  const Plan result = plan(problem);
  ASSERT_TRUE(is_confirmed(problem, result)) << result.reason;
  EXPECT_THAT(result.trajectory.duration(), ::testing::AllOf(::testing::Gt(25), ::testing::Lt(45)));
}

TEST(Planner, SlowsAStartThatIsTooFastAndSwervesFromAWall) {
  Course course = across();
  course.start.velocity = {3.2, 0.5, 0};
  Problem problem = problem_of(course);
  const Plan result = plan(problem);
  ASSERT_TRUE(is_confirmed(problem, result));
  EXPECT_NEAR(result.trajectory.segments[0].duration, (std::hypot(3.2, 0.5) - 3) / 2, 1e-3);

  course.start.velocity = {3, 0, 0};
  course.polygons = {wall({-8.2, -0.2}, {-8.2, 5})};
  EXPECT_TRUE(is_confirmed(problem_of(course), plan(problem_of(course), {.margin = 0.3})));
  course.polygons = {wall({-8.2, -5}, {-8.2, 5})};
  const Plan doomed = plan(problem_of(course));
  EXPECT_EQ(doomed.failure, Failure::cannot_stop);
  EXPECT_GT(doomed.route.size(), 2);
}

TEST(Planner, TakesOffAndLandsOnTheFenceFarFromTheOrigin) {
  const Vec3 origin{5e5, 6e6, 0};
  Course course{{origin, {}}, {origin + Vec3{20, 0, 0}, {}}};
  course.bounds = {origin, origin + Vec3{20, 8, 4}};
  course.discs = {{horizontal(origin) + Vec2{6, 0}, 2}};
  course.people = {{horizontal(origin) + Vec2{13, 1}}};
  Problem problem = problem_of(course);
  problem.axes = 3;
  const Plan result = plan(problem, {.margin = 0.3});
  EXPECT_TRUE(is_confirmed(problem, result)) << result.reason;
  EXPECT_EQ(result.trajectory.segments.size(), 1);
}

TEST(Planner, StaysPutOrGoesStraightUp) {
  Problem problem{.axes = 3, .start = resting_at({1, 2}), .goal = resting_at({1, 2})};
  for (const double climb : {0.0, 1e-5, 30.0}) {
    problem.goal.position[2] = Course::kAltitude + climb;
    const Plan result = plan(problem);
    EXPECT_TRUE(is_confirmed(problem, result)) << climb;
    EXPECT_LT(result.cost, 0.01 + climb / 2.4);
  }
}

TEST(Planner, HoldsTheDurationWithinItsBounds) {
  Course course = across();
  course.people = {{{0, 0}}};
  course.bounds = {{-11, -1, 0}, {11, 1, 9}};
  const Problem problem = problem_of(course);
  ASSERT_GT(plan(problem).trajectory.duration(), 10);
  EXPECT_NEAR(plan(problem, {.max_duration = 9}).trajectory.duration(), 9, 1e-3);
  EXPECT_NEAR(plan(problem, {.min_duration = 200}).trajectory.duration(), 200, 1e-3);
  EXPECT_EQ(plan(problem, {.max_duration = 8}).failure, Failure::too_slow);
  EXPECT_EQ(plan(problem, {.max_duration = 5}).failure, Failure::too_slow);

  const Course maze = testing::maze_course(1, 8);
  EXPECT_GE(plan(problem_of(maze), {.min_duration = 200}).trajectory.duration(), 200 - 1e-9);
  EXPECT_EQ(plan(problem_of(maze), {.max_duration = 12}).failure, Failure::too_slow);
}

TEST(Planner, RepeatsItselfAndCanBeCancelled) {
  const Course course = open_course(4);
  const Problem problem = problem_of(course);
  std::atomic<bool> cancel = false;
  EXPECT_EQ(plan(problem, {.cancel = &cancel}).trajectory, plan(problem).trajectory);
  cancel = true;
  EXPECT_EQ(plan(problem, {.cancel = &cancel}).failure, Failure::cancelled);
}

TEST(Planner, NamesBadInput) {
  Course course = across();
  EXPECT_EQ(plan(problem_of(course), {.degree = 2}).reason,
            "degree = 2: must be a number from 3 to 15");
  course.people = {{{-10, 0.5}, {1, 0}}};
  EXPECT_EQ(plan(problem_of(course)).failure, Failure::start_blocked);
  course.goal.velocity[0] = 4;
  const Plan result = plan(problem_of(course));
  EXPECT_EQ(result.failure, Failure::bad_input);
  EXPECT_EQ(result.reason, "goal.velocity = 4: its horizontal speed must be at most 3");
}

}  // namespace
}  // namespace berth::planner
