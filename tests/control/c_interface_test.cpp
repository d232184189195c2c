#include <gmock/gmock.h>

#include <array>
#include <chrono>
#include <cmath>
#include <thread>

#include "berth/control/controller.h"
#include "c_handles.h"
#include "lagging_vehicle.h"

namespace berth::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::ElementsAreArray;
using ::testing::HasSubstr;

constexpr berth_input kCrossing{.position = {-3, 0, 2}, .velocity = {1, 0, 0}, .goal = {6, 0, 3}};

/// One scene, written in both languages.
struct TwoScenes {
  std::array<berth_person, 2> c_people{
      {{.position = {0, 0.4}}, {{1, -2}, {0, 0.5}, 1.2, 0.3, 2.5, true, 1.8}}};
  std::array<Person, 2> people{{{.position = {0, 0.4}}, {{1, -2}, {0, 0.5}, 1.2, 2.5, 0.3, 1.8}}};
  berth_disc c_disc{{-1, 1.5}, 0.5};
  Disc disc{{-1, 1.5}, 0.5};
  std::array<double, 6> corners{2, -1, 3, -1, 2, 2};
  berth_polygon c_polygon{corners.data(), 3};
  CMap map{berth_map_create(&c_polygon, 1)};
  Polygon polygon{{{2, -1}, {3, -1}, {2, 2}}};
  berth_bounds bounds{{-9, -1.5, 1}, {9, 2.5, 2.5}};
  Vec3 applied{0.3, -0.2, 0};

  berth_input c_input{0, {-3, 0, 2}, {1, 0, 0}, {6, 0, 3}, 0.7,     c_people.data(),
                      2, &c_disc,    1,         map.get(), &bounds, applied.values.data()};
  control::Input input{.state = {{-3, 0, 2}, {1, 0, 0}},
                       .goal = {6, 0, 3},
                       .threshold = 0.7,
                       .people = people,
                       .discs = {&disc, 1},
                       .polygons = {&polygon, 1},
                       .bounds = {{-9, -1.5, 1}, {9, 2.5, 2.5}},
                       .applied = applied};
};

void expect_same(const berth_output& c_output, const control::Output& output) {
  EXPECT_THAT(c_output.command, ElementsAreArray(output.command.values));
  EXPECT_THAT(c_output.wind, ElementsAreArray(output.diagnostics.wind.values));
  EXPECT_EQ(c_output.speed_limit, output.diagnostics.speed_limit);
  EXPECT_EQ(c_output.acceleration_limit, output.diagnostics.acceleration_limit);
  ASSERT_EQ(c_output.plan_length, output.plan.size());
  const berth_plan_point& last = c_output.plan[c_output.plan_length - 1];
  EXPECT_EQ(last.time, output.plan.back().time);
  EXPECT_THAT(last.position, ElementsAreArray(output.plan.back().state.position.values));
  EXPECT_THAT(last.velocity, ElementsAreArray(output.plan.back().state.velocity.values));
  EXPECT_THAT(last.command, ElementsAreArray(output.plan.back().command.values));
}

void expect_same_updates(const COptions& c_options, control::Options options) {
  options.samples = 200;
  options.backend = control::Backend::cpu;
  std::string error;
  const auto controller = control::Controller::create(options, error);
  const CController c_controller(berth_create(c_options.get()));
  ASSERT_TRUE(controller && c_controller) << error << berth_error();
  EXPECT_EQ(berth_device(c_controller.get()), controller->device());
  TwoScenes scenes;
  for (const double time : {0.0, 0.1, 0.2}) {
    scenes.c_input.time = scenes.input.time = time;
    berth_output c_output;
    control::Output output;
    const berth_status status = berth_update(c_controller.get(), &scenes.c_input, &c_output);
    EXPECT_EQ(berth_status_name(status), to_string(controller->update(scenes.input, output)));
    expect_same(c_output, output);
  }
}

TEST(CInterface, GivesTheBitsThatCxxDoes) {
  expect_same_updates(quick_options(), {});
  expect_same_updates(quick_options("dissertation"), control::Options::dissertation());
}

TEST(CInterface, TakesSettingsByName) {
  const COptions options = quick_options();
  for (const auto& [name, value] : {std::pair{"axes", 3.0},
                                    {"seed", 7},
                                    {"horizon", 30},
                                    {"vehicle.radius", 0.2},
                                    {"sampling.noise", 1.5}})
    EXPECT_TRUE(berth_options_set(options.get(), name, value)) << berth_error();
  expect_same_updates(options, {.axes = 3,
                                .vehicle = {.radius = 0.2},
                                .horizon = 30,
                                .seed = 7,
                                .sampling = {.noise = Vec3{1.5, 1.5, 1.5}}});
}

TEST(CInterface, TakesAnArousalModel) {
  const std::array<berth_term, 2> terms{{{"const", 1.5}, {"ddot*d", -0.1}}};
  const berth_coverage coverage{{1, 5}, {0.5, 1}, {-1, 1}, 1};
  const berth_arousal_model given{terms.data(), 2, 8, &coverage};
  const COptions options = quick_options();
  berth_options_set_arousal(options.get(), &given);

  arousal::Model model{.range = 8, .coverage = {{1, 5}, {0.5, 1}, {-1, 1}, 1}};
  model.weights[*arousal::find_term("const")] = 1.5;
  model.weights[*arousal::find_term("d*ddot")] = -0.1;
  expect_same_updates(options, {.safety = {.model = model}});
}

TEST(CInterface, TakesAnIdentifiedModel) {
  for (const auto command : {dynamics::Command::acceleration, dynamics::Command::velocity}) {
    auto model = LaggingVehicle{.delay_steps = 3, .command = command}.model(2, 0.04);
    model.offset[2] = 0.001;
    const berth_linear_model given{command == dynamics::Command::velocity,
                                   0.04,
                                   6,
                                   2,
                                   model.a.data(),
                                   model.b.data(),
                                   model.offset.data(),
                                   3,
                                   5};
    const COptions options = quick_options();
    berth_options_set_dynamics(options.get(), &given);
    expect_same_updates(options, {.dynamics = model});
  }
}

/// What `berth_create` says of options after `spoil`, whose own result is ignored.
template <class Spoil>
std::string error_after(Spoil spoil) {
  const COptions options = quick_options();
  spoil(options.get());
  berth_options_set(options.get(), "horizon", 20);
  return CController(berth_create(options.get())) ? "accepted" : berth_error();
}

TEST(CInterface, ABadSettingStopsCreationAndGivesFieldValueAndRule) {
  const auto setting = [](const char* name, double value) {
    return error_after([&](berth_options* options) { berth_options_set(options, name, value); });
  };
  EXPECT_EQ(setting("sample", 5), "sample = 5: there is no such setting");
  EXPECT_EQ(setting("samples", 2.5), "samples = 2.5: must be a whole number");
  EXPECT_THAT(setting("samples", 1e300), HasSubstr("samples = 1e+300: "));
  EXPECT_THAT(setting("step", std::nan("")), HasSubstr("step = "));
  EXPECT_EQ(setting(nullptr, 1), "name is null");
  EXPECT_THAT(
      error_after([](berth_options* options) { berth_options_set_backend(options, "gpu"); }),
      HasSubstr("backend = gpu: must be"));
  EXPECT_EQ(berth_create(quick_options("fast").get()), nullptr);
  EXPECT_THAT(berth_error(), HasSubstr("preset = fast: must be"));
}

TEST(CInterface, SoDoesABadModel) {
  const auto arousal = [](const std::vector<berth_term>& terms) {
    const berth_arousal_model model{terms.data(), terms.size()};
    return error_after([&](berth_options* options) { berth_options_set_arousal(options, &model); });
  };
  EXPECT_THAT(arousal({{"speed", 1}}), HasSubstr("term = speed: must be"));
  EXPECT_THAT(arousal({{"d*x", 1}, {"x*d", 1}}), HasSubstr("only once"));
  EXPECT_THAT(arousal({{nullptr, 1}}), HasSubstr("is null"));
  EXPECT_THAT(arousal({}), HasSubstr("is null"));
  const auto dynamics = [](const berth_linear_model& model) {
    return error_after(
        [&](berth_options* options) { berth_options_set_dynamics(options, &model); });
  };
  EXPECT_THAT(dynamics({.step = 0.1, .states = -1, .inputs = 2}), HasSubstr("states = -1: "));
  EXPECT_EQ(dynamics({.step = 0.1, .states = 4, .inputs = 2}), "a is null");
}

TEST(CInterface, AMapRefusesWhatItCannotUse) {
  const std::array<double, 4> wall{0, 0, 1, kInfinity};
  for (const berth_polygon& polygon :
       {berth_polygon{wall.data(), 2}, {wall.data(), 1}, {wall.data(), SIZE_MAX}, {nullptr, 2}}) {
    EXPECT_EQ(berth_map_create(&polygon, 1), nullptr);
    EXPECT_THAT(berth_error(), HasSubstr("polygons[0]"));
  }
  EXPECT_EQ(berth_map_create(nullptr, 1), nullptr);
  EXPECT_NE(CMap(berth_map_create(nullptr, 0)), nullptr);
}

TEST(CInterface, AnyPointerMayBeNull) {
  berth_destroy(nullptr);
  berth_options_destroy(nullptr);
  berth_map_destroy(nullptr);
  EXPECT_FALSE(berth_options_set(nullptr, "samples", 1));
  EXPECT_FALSE(berth_options_use_warm_starts(nullptr));
  EXPECT_FALSE(berth_options_set_arousal(quick_options().get(), nullptr));
  EXPECT_FALSE(berth_options_set_dynamics(quick_options().get(), nullptr));
  EXPECT_STREQ(berth_device(nullptr), "");

  berth_output output{.command = {1, 1, 1}};
  EXPECT_EQ(berth_update(nullptr, &kCrossing, &output), BERTH_BAD_INPUT);
  EXPECT_THAT(output.command, ElementsAre(0, 0, 0));
  const CController controller(berth_create(quick_options().get()));
  EXPECT_EQ(berth_update(controller.get(), &kCrossing, nullptr), BERTH_BAD_INPUT);
  berth_input input = kCrossing;
  input.person_count = 3;
  EXPECT_EQ(berth_update(controller.get(), &input, &output), BERTH_BAD_INPUT);
  EXPECT_EQ(berth_update(controller.get(), nullptr, &output), BERTH_BAD_INPUT);
  EXPECT_LT(output.command[0], -1) << "without an input it brakes";
}

TEST(CInterface, OfMoreHazardsThanItHasRoomForItKeepsTheNearest) {
  std::vector people(10'000, berth_person{.position = {500, 500}});
  std::vector discs(10'000, berth_disc{{500, 500}, 1});
  people.back() = {.position = {0, 0.2}};
  discs.back() = {{0, -2}, 1.5};
  const auto update = [&](std::size_t count, berth_status expected) {
    const CController controller(berth_create(quick_options().get()));
    berth_input input = kCrossing;
    input.people = std::span(people).last(count).data();
    input.discs = std::span(discs).last(count).data();
    input.person_count = input.disc_count = count;
    berth_output output;
    EXPECT_EQ(berth_update(controller.get(), &input, &output), expected);
    return std::to_array(output.plan[20].position);
  };
  EXPECT_EQ(update(10'000, BERTH_OVER_CAPACITY), update(1, BERTH_OK));
  EXPECT_EQ(update(4000, BERTH_OK), update(1, BERTH_OK));
  EXPECT_NE(update(0, BERTH_OK), update(1, BERTH_OK));
}

TEST(CInterface, APersonMayHaveADistanceOfTheirOwn) {
  const auto berth_given = [](double distance, berth_status expected) {
    const berth_person person{.position = {3, 0.2}, .threshold = 100, .distance = distance};
    berth_input input = kCrossing;
    input.goal[0] = 12;
    input.people = &person;
    input.person_count = 1;
    const CController controller(berth_create(quick_options().get()));
    berth_output output;
    for (int i = 0; i < 15; ++i) berth_update(controller.get(), &input, &output);
    EXPECT_EQ(berth_update(controller.get(), &input, &output), expected);
    double nearest = kInfinity;
    for (const berth_plan_point& point : std::span(output.plan, output.plan_length))
      nearest = std::min(nearest, std::hypot(point.position[0] - 3, point.position[1] - 0.2));
    return nearest;
  };
  const double common = berth_given(0, BERTH_OK);
  EXPECT_GT(common, control::Safety{}.distance);
  EXPECT_LT(common, 2.5);
  EXPECT_GT(berth_given(2.5, BERTH_OK), 2.5);
  EXPECT_EQ(berth_given(-1, BERTH_BAD_INPUT), common);
}

TEST(CInterface, ReportsTheLimitsInForce) {
  const auto limits_after = [](double wind, double gain) {
    const COptions options = quick_options();
    berth_options_set(options.get(), "vehicle.max_speed", 8);
    berth_options_set(options.get(), "vehicle.max_acceleration", 3);
    const CController controller(berth_create(options.get()));
    berth_input input{.position = {0, 0, 2}};
    berth_output output;
    for (int update = 0; update < 100; ++update, input.time += 0.1) {
      input.goal[0] = update / 20 % 2 == 0 ? 10 : -10;
      berth_update(controller.get(), &input, &output);
      for (int axis = 0; axis < 2; ++axis) {
        const double acceleration = gain * output.command[axis] + (axis == 1 ? wind : 0);
        input.position[axis] += 0.1 * input.velocity[axis] + 0.005 * acceleration;
        input.velocity[axis] += 0.1 * acceleration;
      }
    }
    return std::pair{output.speed_limit, output.acceleration_limit};
  };
  EXPECT_EQ(limits_after(0, 1), std::pair(8.0, 3.0));
  EXPECT_LT(limits_after(1.8, 1).first, 6);
  EXPECT_NEAR(limits_after(0, 0.5).second, 1.5, 0.15);
}

TEST(CInterface, NamesTheGravestFlag) {
  EXPECT_STREQ(berth_status_name(BERTH_STALLED | BERTH_NO_SAFE_PLAN), "no_safe_plan");
  EXPECT_STREQ(berth_status_name(1U << 31), "unknown");
}

TEST(CInterface, WarmStartsLeadOutOfADeadEnd) {
  const std::array<double, 8> corners{-12, 3, 3, 3, 3, -3, -12, -3};
  const std::array<berth_polygon, 3> walls{
      {{corners.data(), 2}, {&corners[2], 2}, {&corners[4], 2}}};
  const CMap map(berth_map_create(walls.data(), walls.size()));
  const COptions options = quick_options();
  ASSERT_TRUE(berth_options_use_warm_starts(options.get()));
  const CController controller(berth_create(options.get()));

  // Time stands still, so only a route from the planner's thread can turn the plan round.
  const berth_input input{.position = {0, 0, 2}, .goal = {8, 0, 2}, .map = map.get()};
  berth_output output;
  double x = 0;
  for (int tries = 0; tries < 5000 && x > -5; ++tries) {
    berth_update(controller.get(), &input, &output);
    x = output.plan[output.plan_length - 1].position[0];
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  EXPECT_LE(x, -5);
}

}  // namespace
}  // namespace berth::testing
