// What the controller learns of the vehicle and the air, and the limits that follow from it.
#include <gtest/gtest.h>

#include "disturbance_estimator.h"
#include "operating_limits.h"
#include "point_mass.h"
#include "random.h"
#include "response_estimator.h"

namespace berth::testing {
namespace {

using control::DisturbanceEstimator;
using control::Response;
using control::ResponseEstimator;

constexpr double kPeriod = 0.1;         // s
constexpr double kMaxAcceleration = 5;  // m/s²

/// Level, with a standard deviation of `deviation` on each axis.
Vec3 noise(Random& random, double deviation) {
  const Vec2 sum = random.within<2>(1) + random.within<2>(1) + random.within<2>(1);
  return {deviation * sum[0], deviation * sum[1], 0};
}

class Gusts {
 public:
  Gusts(double deviation, double seconds)
      : deviation_(deviation), kept_(std::exp(-kPeriod / seconds)) {}

  Vec3 next(Random& random) {
    return push_ = kept_ * push_ + noise(random, deviation_ * std::sqrt(1 - kept_ * kept_));
  }

 private:
  double deviation_;
  double kept_;
  Vec3 push_{};
};

/// A `Response` in steps of a millisecond, which shares no formula with the estimator.
class Autopilot {
 public:
  explicit Autopilot(const Response& response) : response_(response) {}

  /// Gives the mean acceleration over a period.
  Vec3 hold(const Vec3& asked) {
    constexpr int kTicks = 100;
    constexpr double kTick = kPeriod / kTicks;
    const auto cut = [](const Vec3& vector, double most) {
      return norm(vector) > most ? (most / norm(vector)) * vector : vector;
    };
    const double share = response_.lag > 0 ? 2 * kTick / response_.lag : 1;
    Vec3 sum{};
    for (int tick = 0; tick < kTicks; ++tick) {
      limited_ =
          limited_ + cut(cut(asked, response_.saturation) - limited_, response_.jerk * kTick);
      first_ = first_ + share * (limited_ - first_);
      second_ = second_ + share * (first_ - second_);
      sum = sum + second_;
    }
    return (response_.gain / kTicks) * sum;
  }

 private:
  Response response_;
  Vec3 limited_{};
  Vec3 first_{};
  Vec3 second_{};
};

/// Full and gentle commands in turn, in any direction.
std::vector<Vec3> manoeuvres(Random& random, int updates) {
  std::vector<Vec3> commands;
  for (int i = 0; std::ssize(commands) < updates; ++i) {
    const double size = i % 2 == 0 ? kMaxAcceleration : random.between(0.5, 2);
    const double angle = random.between(0, 6.3);
    commands.insert(commands.end(), 7, {size * std::cos(angle), size * std::sin(angle), 0});
  }
  return commands;
}

/// After four seconds of manoeuvres in a steady wind.
Response learnt_from(const Response& truth, int seed) {
  Random random(seed);
  Autopilot autopilot(truth);
  ResponseEstimator estimator(kMaxAcceleration);
  const Vec3 wind = noise(random, 0.5);
  for (const Vec3& asked : manoeuvres(random, 40)) {
    estimator.advance(asked, kPeriod);
    estimator.learn(asked, autopilot.hold(asked) + wind + noise(random, 0.02), true, kPeriod);
  }
  return estimator.response();
}

constexpr int kSeeds = 10;

bool is_nominal(const Response& response) {
  return response.saturation == kInfinity && response.jerk == kInfinity && response.lag == 0 &&
         response.gain == 1;
}

TEST(ResponseEstimator, LearnsNothingFromAVehicleThatDoesAsItsModelSays) {
  for (int seed = 0; seed < kSeeds; ++seed) EXPECT_TRUE(is_nominal(learnt_from({}, seed))) << seed;
}

/// The RMS error of what it learns, on other manoeuvres, as a share of the nominal response's. A
/// lag between two that it can choose may fairly be taken for a shorter one and a limit on jerk.
double error_left(const Response& truth, int seed) {
  Random random(seed + 100);
  Autopilot vehicle(truth);
  Autopilot learnt(learnt_from(truth, seed));
  double left = 0;
  double nominal = 0;
  for (const Vec3& asked : manoeuvres(random, 200)) {
    const Vec3 delivered = vehicle.hold(asked);
    left += squared_norm(delivered - learnt.hold(asked));
    nominal += squared_norm(delivered - asked);
  }
  return std::sqrt(left / nominal);
}

TEST(ResponseEstimator, LearnsALag) {
  for (int seed = 0; seed < kSeeds; ++seed)
    EXPECT_LT(error_left({.lag = 0.15 + 0.04 * seed}, seed), 1.0 / 3) << seed;
}

TEST(ResponseEstimator, LearnsALimitOnJerk) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    const double jerk = seed % 2 == 0 ? 5 : 10;
    EXPECT_EQ(learnt_from({.jerk = jerk}, seed).jerk, jerk) << seed;
  }
}

TEST(ResponseEstimator, LearnsTheMostThatTheVehicleGives) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    const double most = 1.5 + 0.15 * seed;
    const Response learnt = learnt_from({.saturation = most}, seed);
    EXPECT_NEAR(learnt.gain * learnt.saturation, most, 0.15 * most) << seed;
  }
}

TEST(ResponseEstimator, LearnsAGain) {
  for (int seed = 0; seed < kSeeds; ++seed) {
    const double gain = seed % 2 == 0 ? 0.6 : 1.5;
    EXPECT_NEAR(learnt_from({.gain = gain}, seed).gain, gain, 0.05 * gain) << seed;
  }
}

TEST(ResponseEstimator, LearnsThemTogether) {
  for (int seed = 0; seed < kSeeds; ++seed)
    EXPECT_LT(error_left({.saturation = 2.5, .lag = 0.3, .gain = 0.9}, seed), 1.0 / 3) << seed;
}

// In closed loop the commands follow the gusts, and so can seem to cause them.
TEST(ResponseEstimator, BlamesNeitherGustsNorNoiseOnTheVehicle) {
  for (int seed = 0; seed < 6; ++seed) {
    Random random(seed);
    Gusts gusts(seed % 3 == 0 ? 0 : 0.4, 1 + seed % 2);
    const double noisiness = seed % 3 == 1 ? 0 : 0.05;
    PointMass vehicle({.vehicle = {.max_acceleration = 3}, .samples = 64});
    control::Input input{.goal = {0, 0, 2}};
    for (int update = 0; update < 1800; ++update) {
      if (update % 300 == 150) input.goal = Vec3{0, 0, 2} + noise(random, 8);
      vehicle.fly(input, gusts.next(random), {noise(random, noisiness), noise(random, noisiness)});
      ASSERT_EQ(vehicle.output.diagnostics.lag, 0) << seed << ", " << update;
      ASSERT_EQ(vehicle.output.diagnostics.acceleration_limit, 3) << seed << ", " << update;
    }
  }
}

constexpr double kReaction = 0.2;  // s

/// A minute in which the sensors have this noise, and gusts push this hard.
DisturbanceEstimator disturbed_by(double metres, double speed, double push) {
  Random random(1);
  Gusts gusts(push, 2);
  DisturbanceEstimator estimator(2);
  VehicleState error{};
  for (int update = 0; update < 600; ++update) {
    const VehicleState last = std::exchange(error, {noise(random, metres), noise(random, speed)});
    const Vec3 blown = kPeriod * gusts.next(random);
    estimator.observe(
        kPeriod,
        {error.position - last.position - kPeriod * last.velocity + kPeriod / 2 * blown,
         error.velocity - last.velocity + blown},
        kReaction);
  }
  return estimator;
}

TEST(DisturbanceEstimator, FindsNoneWithoutSurprises) {
  const control::Disturbance found = disturbed_by(0, 0, 0).estimate();
  EXPECT_EQ((Vec3{found.position, found.velocity, found.acceleration}), Vec3{});
}

TEST(DisturbanceEstimator, MeasuresTheSensorsNoise) {
  EXPECT_NEAR(disturbed_by(0.05, 0, 0).estimate().position, 0.05, 0.015);
  EXPECT_NEAR(disturbed_by(0, 0.1, 0).estimate().velocity, 0.1, 0.03);
}

TEST(DisturbanceEstimator, TellsGustsFromNoise) {
  const DisturbanceEstimator gusty = disturbed_by(0, 0, 0.5);
  EXPECT_GT(gusty.persistence(), 0.8);
  EXPECT_GT(gusty.estimate().acceleration, 0.5) << "it should err on the safe side";
  EXPECT_LT(gusty.estimate().acceleration, 1.25);
  EXPECT_NEAR(gusty.estimate().velocity, 0.5 * kReaction, 0.05);
  EXPECT_LT(disturbed_by(0, 0.1, 0).persistence(), -0.25);
}

TEST(DisturbanceEstimator, OneJumpOfTheStateIsNotNoise) {
  DisturbanceEstimator estimator = disturbed_by(0.01, 0, 0);
  estimator.observe(kPeriod, {{50, 0, 0}, {}}, kReaction);
  EXPECT_LT(estimator.estimate().position, 0.15);
}

TEST(DisturbanceEstimator, ForgetsWhatHasPassedOrHadAnotherCause) {
  DisturbanceEstimator calmed = disturbed_by(0, 0, 0.5);
  DisturbanceEstimator explained = calmed;
  const double before = calmed.estimate().acceleration;
  for (int update = 0; update < 200; ++update) calmed.observe(kPeriod, {}, kReaction);
  EXPECT_LT(calmed.estimate().acceleration, 0.1 * before);
  explained.discount(0.04);
  explained.observe(kPeriod, {}, kReaction);
  EXPECT_NEAR(explained.estimate().acceleration, 0.2 * before, 0.01 * before);
}

TEST(LimitsInForce, AreTheLowerOfTheVehiclesAndTheSituations) {
  const control::Options options{.vehicle = {.max_speed = 4, .max_climb = 2}};
  const auto own = limits_of(options, {.speed_limit = 9});
  EXPECT_EQ((Vec3{own.speed.horizontal, own.speed.up, own.speed.down}), (Vec3{4, 2, 1.5}));
  EXPECT_EQ(own.acceleration.horizontal, 2);
  const auto less = limits_of(options, {.speed_limit = 1, .speed_reserve = 0.5, .thrust = 1.2});
  EXPECT_EQ(less.speed.horizontal, 1);
  EXPECT_LT(less.speed.up, 2);
  EXPECT_LT(less.speed.down, 1.5);
  EXPECT_EQ((Vec3{less.acceleration.horizontal, less.acceleration.up, less.acceleration.down}),
            (Vec3{1.2, 1.2, 1.2}));
}

TEST(LimitsInForce, AStopCountsOnlyOnWhatWasShownAndTheAirLeaves) {
  const control::Options options{.vehicle = {.max_acceleration = kMaxAcceleration}};
  const auto braking = [&](double shown, control::Situation situation) {
    set_operating_limits(options, *control::make_airframe(options), shown, situation);
    return situation.braking / options.safety.braking_share;
  };
  EXPECT_DOUBLE_EQ(braking(0, {}), control::kAssumedAcceleration);
  EXPECT_DOUBLE_EQ(braking(3, {}), 3);
  EXPECT_DOUBLE_EQ(braking(9, {}), kMaxAcceleration);
  EXPECT_DOUBLE_EQ(braking(9, {.response = {.saturation = 2.5}}), 2.5);
  EXPECT_DOUBLE_EQ(braking(9, {.wind = {0, 1, 0}, .disturbance = {.acceleration = 0.5}}), 3.5);
}

}  // namespace
}  // namespace berth::testing
