#include "berth/identify/identify.h"

#include <gmock/gmock.h>

#include <numbers>

#include "synthetic_flight.h"

namespace berth::identify {
namespace {

using dynamics::Command;
using ::testing::Contains;
using ::testing::HasSubstr;
using testing::Random;
using testing::SyntheticFlight;
using testing::vehicle_with;

constexpr double kDegree = std::numbers::pi / 180;
const Response kTypical = vehicle_with({.gain = 0.9, .lag = 0.2}, 0.12, 5);

Summary identified(const Log& log, const Options& options = {}) {
  return identify({&log, 1}, options);
}

void expect_near(const AxisResponse& found, const AxisResponse& truth) {
  EXPECT_NEAR(found.gain, truth.gain, 0.02);
  EXPECT_NEAR(found.lag, truth.lag, 0.03);
  EXPECT_NEAR(found.inner_lag, truth.inner_lag, 0.03);
  EXPECT_NEAR(found.lead, truth.lead, 0.03);
  EXPECT_NEAR(found.drag, truth.drag, 0.02);
  EXPECT_NEAR(found.offset, truth.offset, 0.03);
}

void expect_recovers(const Summary& summary, const Response& truth) {
  ASSERT_EQ(summary.outcome, Outcome::identified) << summary.verdict;
  EXPECT_EQ(find_fault(summary.model), "");
  EXPECT_NEAR(summary.response.delay, truth.delay, 0.021);
  EXPECT_NEAR(1 / summary.response.rate_limit, 1 / truth.rate_limit, 0.05 / truth.rate_limit);
  for (int axis = 0; axis < truth.axes; ++axis)
    expect_near(summary.response.along[axis], truth.along[axis]);
}

void expect_refused(const Summary& summary, Outcome outcome, const std::string& reason) {
  EXPECT_EQ(summary.outcome, outcome);
  EXPECT_FALSE(summary.succeeded());
  EXPECT_THAT(summary.verdict, HasSubstr(reason));
  EXPECT_EQ(summary.model.b, discretise({}, summary.model.step).b);
}

/// Applies `change(time, value)` to every value.
template <class Change>
void alter(std::vector<Signal>& signals, const Change& change) {
  for (Signal& signal : signals) {
    for (std::size_t i = 0; i < signal.time.size(); ++i) change(signal.time[i], signal.value[i]);
  }
}

TEST(Identify, RecoversRandomVehicles) {
  Random random(7);
  for (std::uint64_t trial = 0; trial < 24; ++trial) {
    SCOPED_TRACE(trial);
    const bool by_velocity = trial % 3 == 0;
    SyntheticFlight flight{.interval = trial % 2 == 0 ? 0.04 : 0.01, .seed = trial};
    AxisResponse axis{.gain = random.between(0.6, 1.4), .lag = random.between(0.08, 0.7)};
    if (!by_velocity && random.chance(0.5)) axis.drag = random.between(0.1, 0.8);
    if (random.chance(0.3)) axis.offset = random.between(0.1, 0.4);
    flight.vehicle = vehicle_with(axis, 0.04 * random.whole(0, 12));
    if (random.chance(0.6)) flight.vehicle.rate_limit = random.between(1.5, 8);
    if (by_velocity) flight.vehicle.command = Command::velocity;
    flight.vehicle.axes = random.whole(2, 3);
    expect_recovers(
        identified(flight.log(), {.input = by_velocity ? Input::velocity : Input::acceleration}),
        flight.vehicle);
  }
}

TEST(Identify, SpendsAsManyStatesAsTheVehicleNeeds) {
  Response by_velocity = vehicle_with({.lag = 0.5, .inner_lag = 0.2}, 0.08);
  by_velocity.command = Command::velocity;
  for (const auto& [vehicle, states] :
       {std::pair{vehicle_with({.gain = 0.8}, 0.2), 4}, std::pair{kTypical, 6},
        std::pair{vehicle_with({.lag = 0.35, .lead = 0.5}, 0.16, 5), 6}, std::pair{by_velocity, 6},
        std::pair{vehicle_with({.lag = 0.15, .inner_lag = 0.3}, 0.04), 8}}) {
    const Input input =
        vehicle.command == Command::velocity ? Input::velocity : Input::acceleration;
    const Summary summary = identified(SyntheticFlight{vehicle}.log(), {.input = input});
    expect_recovers(summary, vehicle);
    EXPECT_EQ(summary.model.states, states);
    EXPECT_LT(summary.score.value().velocity, 0.015);
  }
}

TEST(Identify, WritesTheDoubleIntegratorWhenNothingIsBetter) {
  const Summary summary = identified(SyntheticFlight{}.log());
  EXPECT_EQ(summary.outcome, Outcome::double_integrator);
  EXPECT_TRUE(summary.succeeded());
  EXPECT_THAT(summary.model.b,
              ::testing::Pointwise(::testing::DoubleNear(1e-15),
                                   std::vector<double>{0.0008, 0, 0, 0.0008, 0.04, 0, 0, 0.04}));
}

TEST(Identify, TurnsNorthEastDownToZUp) {
  Response vehicle{.axes = 3, .delay = 0.08};
  vehicle.along = {AxisResponse{.gain = 0.7, .lag = 0.1}, AxisResponse{.gain = 1.2, .lag = 0.3},
                   AxisResponse{.lag = 0.2, .offset = 0.3}};
  const Summary summary = identified(SyntheticFlight{vehicle}.log(), {.frame = Frame::ned});
  std::swap(vehicle.along[0], vehicle.along[1]);
  vehicle.along[2].offset = -0.3;
  expect_recovers(summary, vehicle);
}

TEST(Identify, FitsAtAnotherStep) {
  const Response vehicle = vehicle_with({.gain = 0.9, .lag = 0.25}, 0.2);
  const Summary summary = identified(SyntheticFlight{vehicle, 60, 0.01}.log(), {.step = 0.1});
  expect_recovers(summary, vehicle);
  EXPECT_EQ(summary.model.step, 0.1);
  EXPECT_EQ(summary.model.input_delay, 2);
}

TEST(Identify, LeavesOutGapsSpikesAndResets) {
  Log log = SyntheticFlight{kTypical, 90}.log();
  alter(log.input, [](double time, double& value) {
    if (time > 10 && time < 14) value = std::nan("");
    if (time > 30 && time < 32) value = 100;
  });
  alter(log.velocity, [](double time, double& value) {
    if (std::abs(time - 20) < 0.01) value = 40;
    if (std::abs(time - 40) < 0.01) value = std::nan("");
    if (time > 50) value += 3;
  });
  alter(log.position, [](double time, double& value) { value += time > 50 ? 3 * time : 0; });
  const Summary summary = identified(log);
  expect_recovers(summary, kTypical);
  EXPECT_NEAR(summary.durations.unknown, 6, 0.3);
  EXPECT_LT(summary.score.value().velocity, 0.015);
}

TEST(Identify, LeavesOutTheGroundAndJoinsFlights) {
  const Log first = SyntheticFlight{.vehicle = kTypical, .seconds = 30}.log();
  Log grounded = SyntheticFlight{.vehicle = kTypical, .seconds = 100, .seed = 5}.log();
  for (auto* signals : {&grounded.position, &grounded.velocity})
    alter(*signals, [](double, double& value) { value = 0; });
  const Summary summary = identify(std::array{grounded, first});
  expect_recovers(summary, kTypical);
  EXPECT_NEAR(summary.durations.at_rest, 100, 1);
}

TEST(Identify, DoesNotTakeAQuickSweepForRest) {
  const testing::Commands steps = testing::random_steps(3, 60, 1.5);
  const auto commands = [&](double t) {
    return t < 30 ? steps(t) + Vec3{2, 0, 0}
                  : Vec3{0.7 * std::sin(7 * t), 0.6 * std::sin(6 * t), 0};
  };
  const Response vehicle = vehicle_with({.lag = 0.1, .drag = 0.8}, 0.12);
  const Summary summary =
      identified(SyntheticFlight{.vehicle = vehicle, .commands = commands}.log());
  expect_recovers(summary, vehicle);
  EXPECT_EQ(summary.durations.at_rest, 0);
}

/// Rewrites the accelerations of a z-up log as the roll and pitch of a vehicle that keeps turning.
Log with_tilt_inputs(Log log, double unit, double pitch_sign, double yaw_unit) {
  log.yaw = log.input[0];
  for (std::size_t i = 0; i < log.yaw.time.size(); ++i) {
    const double yaw = std::remainder(0.3 * log.yaw.time[i], 2 * std::numbers::pi);
    const Vec2 in_body = seen_along<double, 2>({std::cos(yaw), std::sin(yaw)},
                                               {log.input[0].value[i], log.input[1].value[i]});
    const double pitch = std::atan(in_body[0] / 9.80665);
    log.input[0].value[i] = -std::atan(in_body[1] * std::cos(pitch) / 9.80665) / unit;
    log.input[1].value[i] = pitch_sign * pitch / unit;
    log.yaw.value[i] = yaw / yaw_unit;
  }
  return log;
}

TEST(Identify, FindsTheConventionOfTiltCommands) {
  const Log log = SyntheticFlight{kTypical}.log();
  const Summary plain = identified(with_tilt_inputs(log, 1, 1, 1), {.input = Input::tilt});
  expect_recovers(plain, kTypical);
  EXPECT_THAT(plain.notes, Contains(HasSubstr("roll and pitch in radians")));

  Log awkward = with_tilt_inputs(log, kDegree, -1, -kDegree);
  std::swap(awkward.input[0], awkward.input[1]);
  const Summary summary = identified(awkward, {.input = Input::tilt});
  expect_recovers(summary, kTypical);
  EXPECT_THAT(summary.notes, Contains(HasSubstr("pitch and roll in degrees")));
}

/// Rewrites the level commands as a vehicle with this yaw sees them.
Log in_body_frame(Log log, const std::function<double(double)>& yaw_at) {
  log.yaw = log.input[0];
  for (std::size_t i = 0; i < log.yaw.time.size(); ++i) {
    const double yaw = log.yaw.value[i] = yaw_at(log.yaw.time[i]);
    const Vec2 in_body = seen_along<double, 2>({std::cos(yaw), std::sin(yaw)},
                                               {log.input[0].value[i], log.input[1].value[i]});
    for (const int axis : {0, 1}) log.input[axis].value[i] = in_body[axis];
  }
  return log;
}

TEST(Identify, TurnsCommandsInTheBodyFrameOrRefusesThem) {
  const std::array<std::function<double(double)>, 4> yaws{
      [](double) { return 0.3; }, [](double t) { return t / 60; },
      [](double t) { return 0.6 * std::sin(t); }, [](double t) { return t < 45 ? 0 : 1.5; }};
  for (const Input input : {Input::acceleration, Input::velocity}) {
    Response vehicle = kTypical;
    vehicle.axes = 3;
    if (input == Input::velocity) vehicle.command = Command::velocity;
    for (const auto& yaw_at : yaws) {
      Log log = in_body_frame(SyntheticFlight{vehicle}.log(), yaw_at);
      expect_recovers(identified(log, {.input = input}), vehicle);
      log.yaw = {};
      const Summary summary = identified(log, {.input = input});
      EXPECT_EQ(summary.outcome, Outcome::inconsistent_log);
      EXPECT_THAT(summary.verdict, HasSubstr("degrees away from where its commands point"));
    }
  }
}

TEST(Identify, IgnoresAYawThatDoesNotTurnTheCommands) {
  Log log = SyntheticFlight{kTypical}.log();
  log.yaw = in_body_frame(log, [](double t) { return 3 * std::sin(t / 9) + t; }).yaw;
  expect_recovers(identified(log), kTypical);
}

TEST(Identify, RefusesLogsWithTooLittleExcitation) {
  const auto flown = [](const testing::Commands& commands) {
    return identified(SyntheticFlight{.vehicle = kTypical, .commands = commands}.log());
  };
  const auto refused = Outcome::too_little_excitation;
  const testing::Commands steps = testing::random_steps(3, 60, 1);
  expect_refused(flown([](double) { return Vec3{}; }), refused, "only 0 s");
  expect_refused(flown([](double) { return Vec3{0.2, 0.1, 0}; }), refused, "along x and y");
  expect_refused(flown([](double t) {
                   return Vec3{std::sin(t / 4), std::cos(t / 4), 0};
                 }),
                 refused, "too slow");
  expect_refused(flown([](double t) {
                   return Vec3{std::sin(2 * t), std::cos(2 * t), 0};
                 }),
                 refused, "too regular");
  expect_refused(flown([&](double t) { return Vec3{steps(t)[0], 0, 0}; }), refused, "along y");
  expect_refused(identified(SyntheticFlight{kTypical, 6}.log()), refused, "at least 8 s");
  expect_refused(identified({{{}, {}}, {{}, {}}, {{}, {}}}), refused, "only 0 s");
}

TEST(Identify, RefusesCommandsThatDidNotMoveTheVehicle) {
  Log unrelated = SyntheticFlight{kTypical}.log();
  Log negated = unrelated;
  unrelated.input = SyntheticFlight{.seed = 9}.log().input;
  alter(negated.input, [](double, double& value) { value = -value; });
  for (const Log& log : {unrelated, negated})
    expect_refused(identified(log), Outcome::too_little_excitation, "explain too little");
}

TEST(Identify, RefusesOneAxisWhoseCommandsHaveTheWrongSign) {
  Log log = SyntheticFlight{kTypical}.log();
  for (double& value : log.input[1].value) value = -value;
  expect_refused(identified(log), Outcome::too_little_excitation, "along the model's y.");
}

TEST(Identify, NotesGravityInTheCommands) {
  Log log = SyntheticFlight{kTypical}.log();
  for (double& value : log.input[1].value) value += 9.81;
  EXPECT_THAT(identified(log).notes, ::testing::Contains(HasSubstr("leave out gravity")));
}

TEST(Identify, RefusesAVelocityInAnotherUnit) {
  Log log = SyntheticFlight{kTypical}.log();
  alter(log.velocity, [](double, double& value) { value *= 3.6; });
  expect_refused(identified(log), Outcome::inconsistent_log, "0.278 times");
}

TEST(Identify, NamesWhatCannotBeUsed) {
  std::array logs{SyntheticFlight{.seconds = 1}.log()};
  EXPECT_EQ(find_fault(logs, {}), "");
  EXPECT_THAT(find_fault({}, {}), HasSubstr("at least one log"));
  EXPECT_THAT(find_fault(logs, {.step = 0}), HasSubstr("step = 0: must be"));
  for (double& time : logs[0].velocity[0].time) time *= 1e4;
  EXPECT_THAT(find_fault(logs, {.step = 1e-3}), HasSubstr("the limit is 5000000"));
  logs[0].input[1].time[3] = 0;
  EXPECT_THAT(find_fault(logs, {}), HasSubstr("must ascend"));
  logs[0].position.pop_back();
  EXPECT_THROW((void)identify(logs), std::invalid_argument);
}

}  // namespace
}  // namespace berth::identify
