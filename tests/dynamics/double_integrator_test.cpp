#include "berth/dynamics/double_integrator.h"

#include <gtest/gtest.h>

namespace berth::dynamics {
namespace {

using State = Vec<double, 4>;

Limits<double> limits(bool on_each_axis) {
  return {{3, 3, 3, on_each_axis}, {2, 2, 2, on_each_axis}, {}};
}

DoubleIntegrator<2, double> model(Integration integration, bool on_each_axis = false) {
  return {0.5, integration, limits(on_each_axis)};
}

TEST(DoubleIntegrator, IntegratesExactlyOrByEuler) {
  Vec2 input{2, -1};
  EXPECT_TRUE(model(Integration::exact).step(State{0, 0, 1, 1}, input) ==
              (State{0.75, 0.375, 2, 0.5}));
  EXPECT_TRUE(model(Integration::euler).step(State{0, 0, 1, 1}, input) ==
              (State{0.5, 0.5, 2, 0.5}));
}

TEST(DoubleIntegrator, CutsTheInputToTheSpeedLimitOnEachAxis) {
  Vec2 input{-1, 2};
  model(Integration::exact, true).step(State{0, 0, 0, 2.75}, input);
  EXPECT_TRUE(input == (Vec2{-1, 0.5}));
}

TEST(DoubleIntegrator, CutsTheInputToTheRoundSpeedLimit) {
  Vec2 input{1, 1};
  const DoubleIntegrator<2, double> quick(0.1, Integration::exact, limits(false));
  const State next = quick.step(State{0, 0, 2.1, 2.1}, input);
  const Vec2 velocity = take<double, 2>(next, 2);
  EXPECT_LE(norm(velocity), 3);
  EXPECT_GT(norm(velocity), 2.95);
  EXPECT_LT(norm(Vec2{2.1, 2.1} + 0.1 * input - velocity), 1e-12);
}

TEST(DoubleIntegrator, SlowsFromTooHighASpeedWithinTheAccelerationLimit) {
  const DoubleIntegrator<2, double> too_fast(0.5, Integration::exact,
                                             limits(true).for_start_at({10, -10, 0}, 0.5));
  Vec2 input{2, 0};
  const State next = too_fast.step(State{0, 0, 10, -10}, input);
  EXPECT_TRUE((take<double, 2>(next, 2)) == (Vec2{9.5, -9.5}));
}

}  // namespace
}  // namespace berth::dynamics
