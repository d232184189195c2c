// Identified models, in the controller and as the plant.
#include <gmock/gmock.h>

#include "berth/dynamics/linear_motion.h"
#include "berth/io/input_error.h"
#include "berth/sim/plant.h"
#include "flying.h"
#include "lagging_vehicle.h"

namespace berth::testing {
namespace {

using dynamics::Command;
using dynamics::LinearModel;
using ::testing::HasSubstr;

constexpr LaggingVehicle kCopter{.delay_steps = 3};
constexpr LaggingVehicle kByVelocity{0.97, 0.52, kInfinity, 8, Command::velocity};

/// Each axis also feels the next one's input.
LinearModel coupled(int axes) {
  LinearModel model = kCopter.model(axes, 0.04);
  for (int axis = 0; axis < axes; ++axis)
    model.b[(2 * axes + axis) * axes + (axis + 1) % axes] = 0.03;
  return model;
}

class Identified : public Flying {
 protected:
  const sim::Summary& fly_as(const LinearModel& model, const std::vector<std::string>& overrides) {
    read(overrides);
    scenario_.controller.dynamics = model;
    scenario_.simulation.dynamics = model;
    return fly_scenario();
  }
};

TEST_P(Identified, FlyPastAWalkerWithinTheLimits) {
  for (const LinearModel& model :
       {kCopter.model(2, 0.04), kCopter.model(3, 0.15), kByVelocity.model(2, 0.04), coupled(2)}) {
    for (const char* period : {"simulation.period=0.1", "simulation.period=0.04"}) {
      EXPECT_ARRIVES(fly_as(model, {period, "people=[{position: [3, -5], velocity: [-0.5, 1]}]"}));
      EXPECT_LT(summary_.peak_arousal, 1);
      EXPECT_LT(summary_.flight_s, 14);
      EXPECT_LT(
          peak([](const sim::Moment& moment, auto&) { return max_norm(moment.state.velocity); }),
          3.06);
      EXPECT_LE(peak([](auto&, const sim::Update& update) { return max_norm(update.command); }),
                model.command == Command::velocity ? 3 : 2);
      Vec3 last{};
      EXPECT_LE(peak([&](auto&, const sim::Update& update) {
                  return norm(update.command - std::exchange(last, update.command));
                }),
                model.input_rate_limit * scenario_.controller.period + 1e-9);
    }
  }
}

TEST_P(Identified, FlyInSpaceAndInWindFromAMovingStart) {
  for (const LinearModel& model :
       {kCopter.model(3, 0.04), kByVelocity.model(3, 0.04), coupled(3)}) {
    EXPECT_ARRIVES(fly_as(model, {"start={position: [-6, 0, 2], velocity: [-2, 1, 0]}",
                                  "goal.position=[6, 2, 4]", "simulation.wind=[0.4, -0.5, 0.1]",
                                  "obstacles=[{disc: {center: [0, 1], radius: 1.5}}]"}));
    EXPECT_LT(summary_.flight_s, 15);
  }
}

// A model that is right leaves nothing for the wind estimate to explain.
TEST_P(Identified, TrackTheStatesThatNobodyMeasures) {
  const auto strongest_wind = [&] {
    return peak([](auto&, const sim::Update& update) { return norm(update.diagnostics.wind); });
  };
  fly_as(kCopter.model(2, 0.04), {"simulation.delay=0.05"});
  EXPECT_LT(strongest_wind(), 1e-6);
  scenario_.controller.dynamics = {};
  fly_scenario();
  EXPECT_GT(strongest_wind(), 0.2);
}

TEST_P(Identified, ArriveWhateverDragTheVehicleReallyHas) {
  for (const double expected : {0.4, 0.9, 2.0}) {
    for (const double share : {0.0, 0.5, 1.0}) {
      for (const char* wind : {"simulation.wind=[0, 0]", "simulation.wind=[0.8, 0.4]"}) {
        SCOPED_TRACE(::testing::Message() << expected << " " << share << " " << wind);
        read({wind, "controller.samples=256"});
        scenario_.controller.dynamics =
            LaggingVehicle{.delay_steps = 3, .drag = expected}.model(2, 0.04);
        scenario_.simulation.dynamics =
            LaggingVehicle{.delay_steps = 3, .drag = share * expected}.model(2, 0.04);
        EXPECT_ARRIVES(fly_scenario());
        EXPECT_LT(
            peak([](const sim::Moment& moment, auto&) { return max_norm(moment.state.velocity); }),
            4);
      }
    }
  }
}

TEST_P(Identified, StopShortOfAWallWithTheBrakingThatTheyHave) {
  const auto fly_at_wall = [&](const std::optional<LinearModel>& model, const std::string& change) {
    read({change, "vehicle.max_speed=8", "start.position=[-40, 0]", "controller.samples=256",
          "obstacles=[polygon: [[11, -20], [12, -20], [12, 20], [11, 20]]]"});
    if (model) scenario_.controller.dynamics = *model;
    scenario_.simulation.dynamics = model;
    EXPECT_ARRIVES(fly_scenario());
    EXPECT_LT(summary_.path_m, 56) << change;
  };
  fly_at_wall({}, "simulation.wind=[1.2, 0]");
  fly_at_wall(kCopter.model(2, 0.04), "simulation.wind=[1, 0]");
  fly_at_wall(kByVelocity.model(2, 0.04), "simulation.period=0.2");
}

BERTH_RUN_ON(Identified, "cpu", "cuda");

TEST(Plant, StepsALinearModelAsItsFileSays) {
  const LinearModel model = kCopter.model(2, 0.04);
  sim::Scenario scenario;
  scenario.controller.period = 0.08;
  scenario.simulation.dynamics = model;
  sim::Plant plant(scenario);
  std::array<double, 6> state{};
  std::vector<Vec2> inputs(1 + model.input_delay);
  for (int step = 0; step < 60; ++step) {
    const Vec2 command = step < 30 ? Vec2{2, -1} : Vec2{-1, 0.5};
    inputs.push_back(dynamics::rate_limited(inputs.back(), command, 5 * 0.04));
    advance(model, state, inputs[step + 1].values);
    if (step % 2 == 0) continue;
    plant.advance({command[0], command[1], 0}, {});
    ASSERT_LT(norm(horizontal(plant.state().position) - take<double, 2>(state)), 1e-9) << step;
  }
  EXPECT_GT(state[0], 1);
}

TEST(LinearMotion, KeepsAxesApartOnlyWhereTheyAre) {
  EXPECT_TRUE(dynamics::LinearMotion(kCopter.model(3, 0.04), 2).has_separate_axes());
  EXPECT_FALSE(dynamics::LinearMotion(coupled(2), 2).has_separate_axes());
  LinearModel sideways_drag = kCopter.model(2, 0.04);
  sideways_drag.a[2 * 6 + 3] = -0.01;
  EXPECT_FALSE(dynamics::LinearMotion(sideways_drag, 2).has_separate_axes());
}

TEST(LinearMotion, SaysWhyAModelCannotBeFlown) {
  EXPECT_THAT(find_fault(kCopter.model(2, 0.04), 3), HasSubstr("needs three"));
  EXPECT_THAT(find_fault(LaggingVehicle{.gain = -1}.model(2, 0.04), 2), HasSubstr("input 1"));
  LinearModel tethered = kCopter.model(2, 0.04);
  tethered.a[2 * 6 + 0] = -0.1;
  EXPECT_THAT(find_fault(tethered, 2), HasSubstr("position's columns"));
}

TEST(ScenarioDynamics, NameTheControllersModelAndThePlants) {
  TemporaryFolder folder;
  const std::string rest =
      "step: 0.1\nstates: [x, y, vx, vy]\ninputs: [ux, uy]\ninput_delay: 1\n"
      "A: [[1, 0, 0.1, 0], [0, 1, 0, 0.1], [0, 0, 0.9, 0], [0, 0, 0, 0.9]]\nB: [[0, 0], [0, 0], "
      "[0.1, 0], [0, 0.1]]\n";
  folder.write("a.yaml", "format: 1\nkind: dynamics\ncommand: acceleration\n" + rest);
  folder.write("v.yaml", "format: 1\nkind: dynamics\ncommand: velocity\n" + rest);
  const auto read = [&](const std::string& text) {
    return sim::read_scenario(
        folder.write("s.yaml", "start: {position: [0, 0]}\ngoal: {position: [1, 0]}\n" + text));
  };
  const auto has_models = [](const sim::Scenario& scenario) {
    return std::pair{scenario.controller.dynamics.index() == 1,
                     scenario.simulation.dynamics.has_value()};
  };
  EXPECT_EQ(has_models(read("vehicle: {dynamics: v.yaml}")), std::pair(true, true));
  EXPECT_EQ(has_models(read("simulation: {dynamics: a.yaml}")), std::pair(false, true));
  EXPECT_EQ(
      has_models(read("vehicle: {dynamics: a.yaml}\nsimulation: {dynamics: double_integrator}")),
      std::pair(true, false));
  EXPECT_THAT([&] { read("simulation: {dynamics: v.yaml}"); },
              ::testing::ThrowsMessage<io::InputError>(HasSubstr("same kind of command")));
}

}  // namespace
}  // namespace berth::testing
