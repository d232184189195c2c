#include "berth/dynamics/double_integrator.h"

#include <gtest/gtest.h>

namespace berth::dynamics {
namespace {

using State = Vec<double, 4>;

DoubleIntegrator<2, double> model(Integration integration) {
  return {0.5, integration, 3, {-1, -2, 0}, {2, 2, 0}};
}

TEST(DoubleIntegrator, IntegratesExactlyOrByEuler) {
  Vec2 input{2, -1};
  EXPECT_TRUE(model(Integration::exact).step(State{0, 0, 1, 1}, input) ==
              (State{0.75, 0.375, 2, 0.5}));
  EXPECT_TRUE(model(Integration::euler).step(State{0, 0, 1, 1}, input) ==
              (State{0.5, 0.5, 2, 0.5}));
}

TEST(DoubleIntegrator, CutsTheInputToBothLimits) {
  Vec2 input{-9, 9};
  model(Integration::exact).step(State{0, 0, 0, 2.75}, input);
  EXPECT_TRUE(input == (Vec2{-1, 0.5}));
}

TEST(DoubleIntegrator, SlowsFromTooHighASpeedWithinTheAccelerationLimit) {
  Vec2 input{2, 0};
  const State next = model(Integration::exact).step(State{0, 0, 10, -10}, input);
  EXPECT_TRUE((take<double, 2>(next, 2)) == (Vec2{9.5, -9}));
}

}  // namespace
}  // namespace berth::dynamics
