// A header from tools/examples/model_header.py holds the model that `berth` reads from its file.
#include <gmock/gmock.h>

#include <array>
#include <memory>
#include <string>

#include "bare_arousal.h"
#include "bare_dynamics.h"
#include "berth/control/controller.h"
#include "berth/io/arousal_file.h"
#include "berth/io/dynamics_file.h"
#include "fitted.h"
#include "identified.h"

namespace berth {
namespace {

arousal::Model read_arousal(const std::string& path) {
  return io::read_arousal_model(BERTH_SOURCE_DIR "/" + path);
}

dynamics::LinearModel read_dynamics(const std::string& path) {
  return io::read_dynamics_model(BERTH_SOURCE_DIR "/" + path);
}

TEST(ModelHeader, HoldsEveryFieldOfAnArousalModel) {
  EXPECT_EQ(io::arousal_yaml(fitted_model()),
            io::arousal_yaml(read_arousal("models/arousal.yaml")));
  EXPECT_EQ(io::arousal_yaml(bare_arousal_model()),
            io::arousal_yaml(read_arousal("tests/examples/bare_arousal.yaml")));
}

TEST(ModelHeader, HoldsEveryFieldOfADynamicsModel) {
  EXPECT_EQ(io::dynamics_model_text(identified_model()),
            io::dynamics_model_text(read_dynamics("models/arducopter_velocity.yaml")));
  EXPECT_EQ(io::dynamics_model_text(bare_dynamics_model()),
            io::dynamics_model_text(read_dynamics("tests/examples/bare_dynamics.yaml")));
}

void expect_same_plan(const berth_arousal_model* c_arousal, const berth_linear_model* c_dynamics,
                      const arousal::Model& arousal, const dynamics::LinearModel& dynamics) {
  const std::unique_ptr<berth_options, decltype(&berth_options_destroy)> options(
      berth_options_create("default"), berth_options_destroy);
  berth_options_set_arousal(options.get(), c_arousal);
  berth_options_set_dynamics(options.get(), c_dynamics);
  const std::unique_ptr<berth_controller, decltype(&berth_destroy)> from_c(
      berth_create(options.get()), berth_destroy);
  ASSERT_NE(from_c, nullptr) << berth_error();
  const berth_person person{.position = {4, 0.3}};
  const berth_input input{
      .position = {0, 0, 2}, .goal = {10, 0, 2}, .people = &person, .person_count = 1};
  berth_output c_output;
  berth_update(from_c.get(), &input, &c_output);

  std::string error;
  const auto controller =
      control::Controller::create({.dynamics = dynamics, .safety = {.model = arousal}}, error);
  ASSERT_NE(controller, nullptr) << error;
  const std::array people{Person{.position = {4, 0.3}}};
  control::Output output;
  controller->update({.state = {.position = {0, 0, 2}}, .goal = {10, 0, 2}, .people = people},
                     output);
  EXPECT_THAT(c_output.plan[c_output.plan_length - 1].position,
              testing::ElementsAreArray(output.plan.back().state.position.values));
}

TEST(ModelHeader, GivesTheCInterfaceTheSameModels) {
  expect_same_plan(fitted_c_model(), identified_c_model(), fitted_model(), identified_model());
  expect_same_plan(bare_arousal_c_model(), bare_dynamics_c_model(), bare_arousal_model(),
                   bare_dynamics_model());
}

}  // namespace
}  // namespace berth
