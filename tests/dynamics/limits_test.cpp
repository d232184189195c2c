#include "berth/dynamics/limits.h"

#include <gtest/gtest.h>

#include "random.h"

namespace berth::dynamics {
namespace {

constexpr double kRounding = 1e-12;
constexpr Limit<double> kRound{3, 2, 1, false};
constexpr Limits<double> kCalm{kRound, {2, 2, 2, false}, {}};
constexpr Limits<double> kWindy{kRound, {2, 2, 2, false}, {0.5, -0.3, 0.2}};

bool holds(const Limit<double>& limit, const Vec3& vector, double slack = kRounding) {
  return std::hypot(vector[0], vector[1]) <= limit.horizontal + slack &&
         Range{-limit.down - slack, limit.up + slack}.holds(vector[2]);
}

Vec3 turned(const Vec3& vector, double angle) {
  return seen_along(Vec2{std::cos(angle), std::sin(angle)}, vector);
}

TEST(Limit, IsNeverPassedAndChangesNothingInside) {
  testing::Random random(1);
  int inside = 0;
  for (int round = 0; round < 2000; ++round) {
    const Vec3 vector = random.within<3>(std::pow(10, random.between(-1, 3)));
    ASSERT_TRUE(holds(kRound, kRound(vector)));
    ASSERT_TRUE(holds(kRound, kRound.roughly(vector)));
    if (!holds(kRound, vector, 0)) continue;
    ++inside;
    ASSERT_EQ(kRound(vector), vector);
    ASSERT_EQ(kRound.roughly(vector), vector);
  }
  EXPECT_GT(inside, 400);
  EXPECT_EQ(kRound(Vec3{}), Vec3{});
}

TEST(Limit, KeepsTheDirectionAndTreatsTheVerticalApart) {
  EXPECT_LT(norm(kRound(Vec3{30, -40, 9}) - Vec3{1.8, -2.4, 2}), kRounding);
  EXPECT_EQ(kRound(Vec3{1, 1, -9}), (Vec3{1, 1, -1}));
}

TEST(Limit, RoughlyFallsALittleShort) {
  EXPECT_NEAR(kRound.roughly(Vec2{3.3, 0})[0], 0.995 * 3, 0.002);
  EXPECT_NEAR(kRound.roughly(Vec2{0, -6})[1], -0.8 * 3, kRounding);
}

TEST(Limit, OnEachAxisIsABox) {
  constexpr Limit<double> kBox{3, 2, 1, true};
  for (const Vec3& cut : {kBox(Vec3{9, -2.9, -9}), kBox.roughly(Vec3{9, -2.9, -9})})
    EXPECT_EQ(cut, (Vec3{3, -2.9, -1}));
}

TEST(Limits, DoNotDependOnWhichWayNorthIs) {
  testing::Random random(2);
  for (int round = 0; round < 500; ++round) {
    const double angle = random.between(0, 7);
    const Vec3 net = random.within<3>(5);
    const Vec3 velocity = random.within<3>(4);
    Limits<double> other = kWindy;
    other.wind = turned(kWindy.wind, angle);
    const auto expect_same = [&](const auto& cut) {
      EXPECT_LT(norm(cut(other, turned(net, angle), turned(velocity, angle)) -
                     turned(cut(kWindy, net, velocity), angle)),
                kRounding);
    };
    expect_same([](auto limits, Vec3 a, Vec3) { return limits.within_thrust(a); });
    expect_same([](auto limits, Vec3 a, Vec3) { return limits.roughly_within_thrust(a); });
    expect_same([](auto limits, Vec3 a, Vec3 v) { return limits.within_both(a, v, 10); });
    expect_same([](auto limits, Vec3 a, Vec3 v) { return limits.for_start_at(v, 0.1).speed(a); });
  }
}

TEST(Limits, AWindShiftsTheLimitOnThrust) {
  constexpr Limits<double> kTailwind{kRound, {2, 2, 2, false}, {0.5, 0, 0}};
  EXPECT_NEAR(kTailwind.within_thrust(Vec2{9, 0})[0], 2.5, kRounding);
  EXPECT_NEAR(kTailwind.within_thrust(Vec2{-9, 0})[0], -1.5, kRounding);
}

TEST(Limits, InStillAirNoCommandsTakeAVehiclePastEither) {
  testing::Random random(3);
  Vec3 velocity{};
  Vec3 wanted{};
  double fastest = 0;
  for (int step = 0; step < 3000; ++step) {
    if (step % 30 == 0) wanted = random.within<3>(3);
    const Vec3 net = kCalm.within_both(kCalm.within_thrust(wanted), velocity, 10);
    velocity = velocity + 0.1 * net;
    ASSERT_TRUE(holds(kCalm.acceleration, net));
    ASSERT_TRUE(holds(kCalm.speed, velocity)) << step;
    fastest = std::max(fastest, norm(horizontal(velocity)));
  }
  EXPECT_GT(fastest, 2.999);
}

TEST(Limits, InAWindTheThrustComesBeforeTheSpeed) {
  testing::Random random(4);
  for (int round = 0; round < 1000; ++round) {
    const Vec3 net = kWindy.within_both(random.within<3>(9), random.within<3>(4), 10);
    ASSERT_TRUE(holds(kWindy.acceleration, net - kWindy.wind));
  }
}

TEST(Limits, AVehicleThatIsTooFastBrakesAndDoesNotJump) {
  EXPECT_LT(norm(kCalm.within_both(Vec3{}, Vec3{6, 8, -5}, 10) - Vec3{-1.2, -1.6, 2}), kRounding);
  const Limit<double> speed = kCalm.for_start_at({6, 8, -5}, 0.5).speed;
  EXPECT_EQ((Vec3{speed.horizontal, speed.up, speed.down}), (Vec3{9.5, 2, 4.5}));
  EXPECT_EQ(kCalm.for_start_at({3, 0, 0}, 0.5).speed.horizontal, 3);
}

}  // namespace
}  // namespace berth::dynamics
