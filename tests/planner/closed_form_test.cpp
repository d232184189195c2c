// Rest-to-rest flights whose optimum is known.
#include <gtest/gtest.h>

#include "berth/planner/planner.h"
#include "scenes.h"

namespace berth::planner {
namespace {

using testing::resting_at;

double duration_of(const Vehicle& vehicle, const Vec2& goal, int degree) {
  const Plan result = plan({.vehicle = vehicle, .start = resting_at({}), .goal = resting_at(goal)},
                           {.degree = degree});
  EXPECT_EQ(result.trajectory.segments.size(), 1) << result.reason;
  return result.trajectory.duration();
}

TEST(ClosedForm, ACubicIsBoundBySpeedOrByAcceleration) {
  EXPECT_NEAR(duration_of({0, 3, 2}, {16, 12}, 3), 10, 1e-4);
  EXPECT_NEAR(duration_of({.limits_each_axis = true}, {20, 7}, 3), 10, 1e-4);
  for (const double distance : {0.01, 1.0, 6.0, 300.0}) {
    const double expected = std::max(1.5 * distance / 3, std::sqrt(6 * distance / 2));
    EXPECT_NEAR(duration_of({0, 3, 2}, {0.6 * distance, -0.8 * distance}, 3) / expected, 1, 1e-5);
  }
}

TEST(ClosedForm, UnderASpeedLimitAloneEachDegreeComesJustAboveItsBound) {
  for (int degree = 3; degree <= kMaxDegree; ++degree) {
    const int m = (degree + 3) / 2;
    const double bound = 20 / 0.5 * m * (m - 1) / (m * (m - 1) - 2);
    const double ratio = duration_of({0, 0.5, 100}, {20, 0}, degree) / bound;
    EXPECT_GE(ratio, 1) << degree;
    EXPECT_LT(ratio, 1.003) << degree;
  }
}

TEST(ClosedForm, ACubicTradesTimeAgainstArousalThatGrowsWithSpeed) {
  arousal::Model model;
  model.weights[*arousal::find_term("vx*vx")] = model.weights[*arousal::find_term("vy*vy")] = 0.1;
  const std::array people{Person{.position = {-40, 30}, .heading = 1}};
  const Plan result = plan({.vehicle = {0, 100, 100},
                            .start = resting_at({}),
                            .goal = resting_at({6, 8}),
                            .people = people,
                            .model = &model,
                            .threshold = 0},
                           {.degree = 3, .arousal_weight = 10});
  EXPECT_NEAR(result.trajectory.duration(), 8.863320, 1e-5);
  EXPECT_NEAR(result.cost, 4 * 8.863320 / 3, 1e-5);
}

TEST(ClosedForm, NoCurveBeatsBangBangAndTheDefaultDegreeComesClose) {
  testing::Random random(4);
  for (int trial = 0; trial < 40; ++trial) {
    const double speed = random.between(0.5, 10);
    const double acceleration = random.between(0.5, 10);
    const Vec2 goal = random.within<2>(random.between(0.1, 60));
    const double distance = norm(goal);
    const double bound = distance < squared(speed) / acceleration
                             ? 2 * std::sqrt(distance / acceleration)
                             : distance / speed + speed / acceleration;
    const double ratio = duration_of({0, speed, acceleration}, goal, 9) / bound;
    EXPECT_GE(ratio, 1);
    EXPECT_LT(ratio, 1.08);
  }
}

}  // namespace
}  // namespace berth::planner
