#include "berth/planner/certificate.h"

#include <gtest/gtest.h>

#include "problems.h"
#include "sampling.h"

namespace berth::planner {
namespace {

using testing::resting_at;

/// 20 m along x in 10 s, which just reaches 3 m/s and 1.2 m/s².
class StraightCubic : public ::testing::Test {
 protected:
  [[nodiscard]] Violation violation() const { return certify(problem, flight).violation; }

  Problem problem{.start = resting_at({0, 0}), .goal = resting_at({20, 0})};
  Trajectory flight{{{10, {{0, 0, 2}, {0, 0, 2}, {20, 0, 2}, {20, 0, 2}}}}};
};

TEST_F(StraightCubic, MayReachItsLimitsButNotPassThem) {
  problem.vehicle.max_acceleration = 1.2;
  EXPECT_EQ(violation(), Violation::none);
  problem.vehicle.max_acceleration -= 1e-6;
  EXPECT_EQ(violation(), Violation::acceleration);
  problem.vehicle.max_speed -= 1e-6;
  EXPECT_EQ(violation(), Violation::speed);
}

TEST_F(StraightCubic, MeetsWhatSamplesWouldMiss) {
  const std::array sliver{testing::wall({7.123, -1e-6}, {7.123, 1e-6})};
  problem.polygons = sliver;
  EXPECT_EQ(violation(), Violation::obstacle);
  problem.polygons = {};
  std::array disc{Disc{{7.123, 1}, 1 + 1e-7}};
  problem.discs = disc;
  EXPECT_EQ(violation(), Violation::obstacle);
  disc[0].radius = 1 - 1e-7;
  EXPECT_EQ(violation(), Violation::none);
}

TEST_F(StraightCubic, IsNotClearWhollyInsideAPolygon) {
  const std::array block{testing::wall({0, 0}, {20, 0}, 4)};
  problem.polygons = block;
  EXPECT_EQ(violation(), Violation::obstacle);
}

TEST_F(StraightCubic, MeetsAWalkerOnlyIfBothAreThereAtOnce) {
  std::array people{Person{{10, -5}, {0, 1}}};
  problem.people = people;
  EXPECT_EQ(violation(), Violation::person);
  people[0].velocity[1] = 2;
  EXPECT_EQ(violation(), Violation::none);

  std::array tracks{Track{"glimpsed", {{5, {10, 0.5}}}}};
  problem.tracks = tracks;
  EXPECT_EQ(violation(), Violation::person);
  tracks[0].waypoints = {{-3, {10, 0}}, {4, {10, 0}}};
  EXPECT_EQ(violation(), Violation::none);
  tracks[0].waypoints.push_back({20, {10, 1}});
  EXPECT_EQ(violation(), Violation::person);
}

TEST_F(StraightCubic, MeetsAPersonOnlyWithinTheirHeights) {
  std::array people{Person{.position = {10, 0}, .head_height = 4.5}};
  problem.people = people;
  EXPECT_NEAR(certify(problem, flight).people_gap, 0.5, 1e-3);
  people[0].head_height = 3.99;
  EXPECT_EQ(violation(), Violation::person);
  people[0].head_height = 1;
  EXPECT_EQ(violation(), Violation::person);
  problem.overhead = 0.99;
  EXPECT_EQ(violation(), Violation::none);
}

TEST_F(StraightCubic, MustJoinItsEndsWithinTheFence) {
  problem.bounds.max[0] = 20;
  EXPECT_EQ(violation(), Violation::none);
  problem.bounds.max[0] = 19.999;
  EXPECT_EQ(violation(), Violation::geofence);
  problem.bounds = {};
  problem.goal.velocity[1] = 0.01;
  EXPECT_EQ(violation(), Violation::ends);
  problem.goal.velocity[1] = 0;
  flight.segments.push_back(flight.segments[0]);
  EXPECT_EQ(violation(), Violation::ends);
  flight.segments[1].control_points[1][0] = std::nan("");
  EXPECT_EQ(violation(), Violation::malformed);
  flight.segments.clear();
  EXPECT_EQ(violation(), Violation::malformed);
}

TEST(Certificate, AgreesWithSamplingOnRandomCurves) {
  int held = 0;
  for (int seed = 0; seed < 200; ++seed) {
    testing::Random random(seed);
    testing::Course course = testing::open_course(seed);
    for (Person& person : course.people) person.velocity = random.within<2>(1);
    Problem problem = problem_of(course);
    problem.vehicle = {0.1, 100, 100};
    problem.model = nullptr;
    Curve curve{8, {course.start.position, course.start.position}};
    for (int left = random.whole(1, 8); left > 0; --left) {
      curve.control_points.push_back(resting_at(random.within<2>(20)).position);
    }
    curve.control_points.insert(curve.control_points.end(), 2, course.goal.position);

    const Certificate proved = certify(problem, {{curve}});
    const testing::Sampled seen = testing::sample(problem, {{curve}}, 2000);
    ASSERT_EQ(proved.holds(), seen.obstacle_gap > 0 && seen.people_gap > 0) << seed;
    if (!proved.holds()) continue;
    ++held;
    EXPECT_NEAR(proved.obstacle_gap, seen.obstacle_gap - 5e-4, 7e-4);
    EXPECT_NEAR(proved.people_gap, seen.people_gap - 1e-3, 1.001e-3);
    EXPECT_NEAR(proved.speed, seen.speed + 1e-3, 1.001e-3);
    EXPECT_NEAR(proved.acceleration, seen.acceleration + 1e-3, 1.001e-3);
  }
  EXPECT_GT(held, 20);
}

}  // namespace
}  // namespace berth::planner
