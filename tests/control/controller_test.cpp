#include "berth/control/controller.h"

#include <gmock/gmock.h>

#include "back_ends.h"
#include "berth/world/distance.h"
#include "guidance.h"
#include "operating_limits.h"
#include "oracle.h"
#include "outline.h"
#include "random.h"

namespace berth::testing {
namespace {

using control::Input;
using control::Options;
using control::Output;
using control::Status;
using ::testing::HasSubstr;

const double kNan = std::nan("");

std::string refusal_of(const Options& options) {
  std::string error;
  EXPECT_EQ(control::Controller::create(options, error), nullptr);
  return error;
}

TEST(Options, AFaultGivesFieldValueAndRule) {
  EXPECT_EQ(refusal_of({.step = 0}), "step = 0: must be a number from 0.001 to 2");
  EXPECT_THAT(refusal_of({.vehicle = {.max_speed = kNan}}), HasSubstr("vehicle.max_speed = nan"));
  EXPECT_THAT(refusal_of({.axes = 4}), HasSubstr("axes = 4"));
  EXPECT_THAT(refusal_of({.samples = 10'000'000, .horizon = 1000}), HasSubstr("samples × horizon"));
  EXPECT_THAT(refusal_of({.horizon = 2, .period = 1}), HasSubstr("period = 1"));
  EXPECT_THAT(refusal_of({.sampling = {.noise = Vec3{1, -1, 1}}}),
              HasSubstr("sampling.noise = -1"));
  EXPECT_THAT(refusal_of({.safety = {.model = {.weights = {kNan}}}}), HasSubstr("model.weights"));
}

class Update : public OnEachBackEnd {
 protected:
  /// Lets the plan settle with the vehicle held in place.
  Status settle(control::Controller& controller, const Input& input) {
    for (int i = 0; i < 15; ++i) controller.update(input, output_);
    return controller.update(input, output_);
  }

  Output output_;
  Input cruising_{.state = {{0, 0, 2}, {2, 0, 0}}, .goal = {12, 0, 2}};
};

TEST_P(Update, TheDissertationPresetIsAlgorithm3) {
  Scene scene{.options = Options::dissertation(),
              .situation = {.state = {{0, 0, 2}, {}}, .goal = {3, 1, 2}}};
  scene.options.samples = 500;
  scene.set_horizon(50);
  scene.people = {{{1.5, 2.5}}};
  double total = 0;
  double squares = 0;
  Vec3 first_noise{};
  for (const OracleSample& sample : oracle_samples(scene)) {
    const double weight = std::exp(-sample.high_cost);
    total += weight;
    squares += weight * weight;
    first_noise = first_noise + weight * Vec3{sample.noise[0], sample.noise[1], 0};
  }
  make_controller(scene.options)->update(scene.input(), output_);
  EXPECT_LT(norm(output_.command - (1 / total) * first_noise), 1e-3);
  EXPECT_NEAR(output_.diagnostics.effective_samples, total * total / squares, 0.05);
}

TEST_P(Update, ThePlanStartsAtTheStateAndFollowsItsCommands) {
  cruising_.time = 100;
  const auto controller = make_controller({});
  EXPECT_TRUE(controller->update(cruising_, output_).ok());
  ASSERT_EQ(output_.plan.size(), 51U);
  EXPECT_TRUE(output_.plan[0].state.position == cruising_.state.position);
  EXPECT_LT(norm(output_.command - output_.plan[1].command), 1e-5);
  for (std::size_t i = 1; i < output_.plan.size(); ++i) {
    const VehicleState& before = output_.plan[i - 1].state;
    const control::PlanPoint& point = output_.plan[i];
    EXPECT_NEAR(point.time, 100 + 0.1 * static_cast<double>(i), 1e-9);
    EXPECT_LT(norm(before.position + 0.1 * before.velocity + 0.005 * point.command -
                   point.state.position),
              1e-5);
  }
}

TEST_P(Update, TheCostSharesAddUpToTheOraclesCostOfThePlan) {
  for (int seed = 0; seed < 60; seed += 2) {
    Scene scene = random_scene(seed, 1);
    scene.options.samples = 64;
    scene.options.delay = 0;
    const auto controller = make_controller(scene.options);
    controller->update(scene.input(), output_);
    // What a first update makes of the input.
    const Input input = scene.input();
    scene.situation = {.state = input.state, .goal = input.goal, .threshold = input.threshold};
    set_operating_limits(scene.options, *control::make_airframe(scene.options), 0, scene.situation);
    control::GuidancePolicy policy(scene.options, 0);
    Status status;
    scene.situation.intent = policy.decide(input, scene.situation, 0, status);
    std::vector<Vec3> accelerations;
    for (const auto& point : output_.plan.subspan(1)) accelerations.push_back(point.command);
    const OracleSample plan = oracle_plan(scene, accelerations);
    const control::CostShares& costs = output_.diagnostics.costs;
    const double total =
        costs.progress + costs.effort + costs.arousal + costs.people + costs.obstacles;
    EXPECT_GE(total, plan.low_cost - 1e-4 * std::abs(plan.low_cost)) << seed;
    EXPECT_LE(total, plan.high_cost + 1e-4 * std::abs(plan.high_cost)) << seed;
  }
}

TEST_P(Update, PeopleGoalAndThresholdMayChange) {
  const auto controller = make_controller({});
  const auto berth_given = [&](const Person& person, double threshold) {
    Input input = cruising_;
    input.people = {&person, 1};
    input.threshold = threshold;
    settle(*controller, input);
    double nearest = kInfinity;
    for (const auto& point : output_.plan)
      nearest = std::min(nearest, norm(horizontal(point.state.position) - person.position));
    return nearest;
  };
  const double bold = berth_given({{7, 0.2}}, 1.5);
  EXPECT_GT(berth_given({{7, 0.2}}, 0.7), bold + 1);
  EXPECT_GT(berth_given({.position = {7, 0.2}, .threshold = 0.7}, 1.5), bold + 1);
  EXPECT_GT(berth_given({{8, -1}}, 1.5), 0.6);
  cruising_.goal = {-12, 0, 2};
  settle(*controller, cruising_);
  EXPECT_LT(output_.plan.back().state.position[0], -3);
}

TEST_P(Update, PastCapacityItKeepsTheMostThreatening) {
  const std::vector<Person> people{{{0, 12}}, {{-11, 0}}, {{5, 0.1}}, {{0, -13}}};
  const std::vector<Disc> discs{{{0, 9}, 1}, {{5, 0.1}, 1}, {{-8, 0}, 1}};
  for (const bool with_people : {true, false}) {
    Input input = cruising_;
    input.people = std::span(people).first(with_people ? people.size() : 0);
    input.discs = std::span(discs).first(with_people ? 0 : discs.size());
    const auto controller = make_controller({.capacity = {1, 1}});
    EXPECT_TRUE(settle(*controller, input) == Status{.over_capacity = true});
    for (const auto& point : output_.plan)
      EXPECT_GT(norm(horizontal(point.state.position) - Vec2{5, 0.1}), 1);
  }
}

TEST_P(Update, HazardsOutOfReachTakeNoCapacity) {
  const std::vector<Person> people(1000, {{0, 60}});
  const std::vector<Disc> discs(1000, {{0, -60}, 1});
  cruising_.people = people;
  cruising_.discs = discs;
  EXPECT_TRUE(make_controller({.capacity = {1, 1}})->update(cruising_, output_).ok());
}

/// A shore across the way, with a tooth every `spacing` metres.
Polygon shore(int teeth, double spacing) {
  std::vector<Vec2> corners{{50, spacing * teeth / 2}, {50, -spacing * teeth / 2}};
  for (int i = 0; i <= teeth; ++i)
    corners.push_back({5 + 0.1 * (i % 2), spacing * (i - teeth / 2.0)});
  return Polygon(corners);
}

TEST_P(Update, OnlyTheNearPartOfALongOutlineTakesCapacity) {
  for (const double spacing : {1.0, 0.02}) {
    const std::array polygons{shore(20'000, spacing)};
    cruising_.polygons = polygons;
    const auto controller = make_controller({.samples = 64});
    EXPECT_EQ(settle(*controller, cruising_).over_capacity, spacing < 1);
    for (const auto& point : output_.plan) EXPECT_LT(point.state.position[0], 5.1);
  }
}

TEST_P(Update, AnOutlineAllRoundLeavesRoomForWhatIsNearer) {
  std::vector<Vec2> yard{{-15, 14}, {-15, 15}, {15, 15}, {15, -15}, {14, -15}};
  for (int i = 0; yard.size() < 1023; ++i) yard.push_back({14 + 0.1 * (i % 2), 0.02 * i - 10});
  const std::array polygons{Polygon(yard), Polygon({{4, -1}, {6, -1}, {6, 1}, {4, 1}})};
  cruising_.polygons = polygons;
  const auto controller = make_controller({.samples = 64});
  EXPECT_TRUE(settle(*controller, cruising_).over_capacity);
  for (const auto& point : output_.plan)
    EXPECT_GT(max_norm(horizontal(point.state.position) - Vec2{5, 0}), 1);
}

TEST(Outline, GivesThePolygonsGapsWithinItsSquare) {
  Random random(3);
  int dropped = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<Vec2> corners(random.whole(2, 32));
    for (Vec2& corner : corners) corner = random.within<2>(30);
    const Polygon polygon(corners);
    const Vec2 origin = random.within<2>(10);
    std::vector<Vec2> kept;
    control::Outline(polygon, origin, 5).for_each_corner([&](const Vec2& corner) {
      kept.push_back(origin + corner);
    });
    dropped += static_cast<int>(corners.size() - kept.size());
    for (int move = 0; move < 20; ++move) {
      const Vec2 from = origin + random.within<2>(4);
      const Vec2 to = origin + random.within<2>(4);
      const auto gap = [&](const std::vector<Vec2>& of) {
        return std::clamp(polygon_gap(from, to, of.data(), static_cast<int>(of.size())), -1.0, 1.0);
      };
      ASSERT_NEAR(gap(kept), gap(corners), 1e-9) << round;
    }
  }
  EXPECT_GT(dropped, 1000);
}

TEST_P(Update, WithoutAStateItBrakesByDeadReckoning) {
  const auto controller = make_controller({});
  controller->update(cruising_, output_);
  double speed = cruising_.state.velocity[0] + 0.1 * output_.command[0];
  cruising_.state = {{kNan, kNan, kNan}, {kNan, kNan, kNan}};
  for (int i = 0; i < 15; ++i) {
    cruising_.time += 0.1;
    EXPECT_TRUE(controller->update(cruising_, output_).bad_input);
    EXPECT_EQ(output_.diagnostics.origin, control::Origin::braking);
    speed += 0.1 * output_.command[0];
  }
  EXPECT_NEAR(speed, 0, 1e-4);
}

TEST_P(Update, APersonWithAnUnreadableVelocityIsStillAvoided) {
  const std::array people{Person{{5, 0}, {kNan, 0}, kNan, kNan}, Person{{kNan, 0}}};
  cruising_.people = people;
  const auto controller = make_controller({});
  EXPECT_TRUE(settle(*controller, cruising_) == Status{.bad_input = true});
  for (const auto& point : output_.plan)
    EXPECT_GT(norm(horizontal(point.state.position) - Vec2{5, 0}), 1);
}

TEST_P(Update, TheAppliedCommandIsNotMistakenForWind) {
  const auto controller = make_controller({});
  for (int i = 0; i < 10; ++i) {
    controller->update(cruising_, output_);
    cruising_.applied = Vec3{0, 1, 0};  // a pilot overrides it
    cruising_.state.velocity[1] += 0.1;
    cruising_.time += 0.1;
  }
  EXPECT_LT(norm(output_.diagnostics.wind), 1e-9);
}

TEST_P(Update, TheCommandIsFiniteAndWithinLimitsWhateverTheInput) {
  constexpr std::array kAbsurd{std::numeric_limits<double>::quiet_NaN(),
                               kInfinity,
                               -kInfinity,
                               1e300,
                               -1e30,
                               9e8,
                               999.0,
                               1e-300,
                               0.0,
                               -1.0};
  Random random(3);
  const auto spoil = [&](auto&... values) {
    ((values = random.chance(0.04) ? kAbsurd[random.whole(0, kAbsurd.size() - 1)] : values), ...);
  };
  for (int seed = 0; seed < 40; ++seed) {
    const Scene sound = random_scene(seed, 48);
    const auto controller = make_controller(sound.options);
    for (int update = 0; update < 100; ++update) {
      Scene scene = sound;
      for (Person& p : scene.people)
        spoil(p.position[0], p.velocity[1], p.head_height, p.heading.emplace(1),
              p.threshold.emplace(1), p.distance.emplace(1));
      for (Disc& disc : scene.discs) spoil(disc.center[1], disc.radius);
      std::vector<Vec2> corners(random.whole(0, 3), horizontal(scene.situation.goal));
      for (Vec2& corner : corners) spoil(corner[0]);
      scene.polygons.emplace_back(corners);
      Input input = scene.input();
      input.time = 0.1 * update;
      spoil(input.time, input.threshold, input.state.position[0], input.state.position[2],
            input.state.velocity[1], input.goal[0], input.goal[2], input.bounds.min[0],
            input.bounds.max[2], input.applied.emplace(output_.command)[0]);
      controller->update(input, output_);
      const Vehicle& vehicle = sound.options.vehicle;
      ASSERT_TRUE(keeps_to(vehicle, vehicle.max_acceleration, output_.command))
          << seed << ", " << update;
      ASSERT_TRUE(std::isfinite(norm(output_.plan.back().state.position)))
          << seed << ", " << update;
    }
    Input input = sound.input();
    for (input.time = 10; input.time < 10.25; input.time += 0.1) controller->update(input, output_);
    EXPECT_FALSE(controller->update(input, output_).bad_input) << "it should recover";
  }
}

BERTH_RUN_ON(Update, BERTH_INSTRUCTION_SETS, "cuda");

using CpuDeadline = Update;

TEST_P(CpuDeadline, ItReturnsTheBestSoFarInTime) {
  for (Options options : {Options{}, Options::dissertation()}) {
    double now = 0;
    options.clock = [&] { return now += 1e-4; };  // each look at the clock stands for some work
    options.samples = 50'000;
    options.deadline = 2e-3;
    const auto controller = make_controller(options);
    EXPECT_TRUE(controller->update(cruising_, output_) == Status{.deadline_missed = true});
    EXPECT_LE(now, options.deadline + 1e-4 + 1e-9);
    EXPECT_GT(output_.diagnostics.samples_scored, 1000);
    EXPECT_LT(output_.diagnostics.samples_scored, 10'000);
    EXPECT_GT(output_.diagnostics.effective_samples, 1);

    options.deadline = 1;
    EXPECT_TRUE(make_controller(options)->update(cruising_, output_).ok());
  }
}

TEST_P(CpuDeadline, WithNoTimeForAnySampleItStillAvoidsAWall) {
  const std::array wall{Polygon({{3, -20}, {3, 20}})};
  cruising_.polygons = wall;
  for (Options options : {Options{}, Options::dissertation()}) {
    options.clock = [now = 0.0]() mutable { return ++now; };
    options.deadline = 1e-3;
    const auto controller = make_controller(options);
    EXPECT_TRUE(controller->update(cruising_, output_) == Status{.deadline_missed = true});
    EXPECT_EQ(output_.diagnostics.samples_scored, 0);
    for (const auto& point : output_.plan) EXPECT_LT(point.state.position[0], 3);
  }
}

BERTH_RUN_ON(CpuDeadline, "cpu");

}  // namespace
}  // namespace berth::testing
