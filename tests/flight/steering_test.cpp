#include "steering.h"

#include "rig.h"

namespace berth::testing {
namespace {

/// For a controller that is flying at `velocity`, and commands `acceleration`.
flight::Setpoint setpoint_for(const Vec3& velocity, const Vec3& acceleration) {
  control::Options options;
  options.axes = 3;
  return flight::setpoint_of(options, {.state = {{}, velocity}}, {.command = acceleration});
}

TEST(Steering, TheLimitKeepsTheHorizontalDirection) {
  const Vec3 climbing = setpoint_for({3, 4, 9}, {}).velocity;
  EXPECT_LT(norm(climbing - Vec3{1.8, 2.4, 3}), 1e-12);
  EXPECT_EQ(setpoint_for({1, 0, -9}, {}).velocity, (Vec3{1, 0, -1.5}));
}

TEST(Steering, ACutSetpointTellsTheAccelerationThatIsLeft) {
  EXPECT_FALSE(setpoint_for({1, 0, 0}, {1, 0, 0}).applied);
  const flight::Setpoint cut = setpoint_for({2.8, 0, 0}, {2, 0, 1});
  const Vec3 applied = cut.applied.value_or(Vec3{});
  EXPECT_NEAR(applied[2], 1, 1e-12);
  EXPECT_LT(norm(setpoint_for({2.8, 0, 0}, applied).velocity - cut.velocity), 1e-12);
  EXPECT_LT(applied[0], 0.5);
}

using Setpoints = Rig;

TEST_P(Setpoints, TheNextUpdateHearsOfACut) {
  bool was_cut = false;
  int updates = 0;
  before_update = [&](const control::Input& input) { EXPECT_EQ(!!input.applied, was_cut); };
  after_update = [&](control::Status&, control::Output& output) {
    was_cut = ++updates % 3 == 0;
    output.command = {was_cut ? 10.0 : -1.0, 0, 0};
  };
  mock.hover_at(scenario.start.position);
  run_until(Phase::flying);
  run_for(1);
  EXPECT_GT(updates, 6);
}

TEST_P(Setpoints, TheTakeOffKeepsToTheClimbLimit) {
  scenario.controller.vehicle.max_climb = 0.2;
  scenario.start.position[2] = scenario.goal.position[2] = 10;
  options.takeoff = options.arm = true;
  run_until(Phase::flying);
  run_for(1);
  ASSERT_FALSE(mock.setpoints.empty());
  for (const auto& setpoint : mock.setpoints) ASSERT_LE(setpoint.velocity[2], 0.2 + 1e-6);
}

INSTANTIATE_TEST_SUITE_P(Mocks, Setpoints, ::testing::Values(Make::arducopter, Make::px4),
                         name_of_make);

}  // namespace
}  // namespace berth::testing
