#include <gtest/gtest.h>

#include "berth/arousal/zone.h"
#include "oracle.h"
#include "random.h"

namespace berth::arousal {
namespace {

using testing::Random;

TEST(ArousalModel, NamesEachTermOnce) {
  for (int term = 0; term < kTerms; ++term) EXPECT_EQ(term_index(powers_of(term), kDegree), term);
  for (int term = 0; term < kTerms; ++term) EXPECT_EQ(find_term(name_of_term(term)), term);
  EXPECT_EQ(find_term("vx*d*x"), find_term("d * x * vx"));
  for (const char* name : {"", "d*", "d*d*d*d", "speed", "const*d"})
    EXPECT_FALSE(find_term(name)) << name;
}

TEST(ArousalModel, EachFeatureIsInThePersonsFrame) {
  const Person facing_y{.position = {10, 20}, .velocity = {0, 1}, .head_height = 1};
  const VehicleState drone{{8, 23, 7}, {1, 3, -2}};
  for (const auto& [name, value] : {std::pair{"const", 1.0},
                                    {"d", 7},
                                    {"ddot", -8.0 / 7},
                                    {"x", 3},
                                    {"y", 2},
                                    {"z", 6},
                                    {"vx", 2},
                                    {"vy", -1},
                                    {"vz", -2},
                                    {"d*z*vy", -42}}) {
    Model model;
    model.weights[find_term(name).value()] = 1;
    EXPECT_NEAR(model.felt_by(facing_y, drone), value, 1e-12) << name;
    model.range = 14;
    EXPECT_NEAR(model.felt_by(facing_y, drone), value / 4, 1e-12) << name;
    model.range = 6;
    EXPECT_EQ(model.felt_by(facing_y, drone), 0) << name;
  }
}

TEST(ArousalModel, MatchesTheOracleInSpaceAndFoldedForLevelFlight) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Model model = random.arousal_model(0.5);
    const Person person{{}, random.within<2>(2), 0, random.between(-4, 4)};
    VehicleState drone{random.within<3>(6), random.within<3>(3)};
    EXPECT_NEAR(model.felt_by(person, drone), testing::oracle_arousal(model, person, drone), 1e-10);

    drone.velocity[2] = 0;
    std::array<float, kLevelTerms> folded{};
    LevelModel(model).fold(drone.position[2], folded);
    const double height = held_within(model.limits().counted_height, drone.position[2]);
    EXPECT_NEAR(
        evaluate(folded.data(), model.limits(), person.forward(), horizontal(drone.position),
                 horizontal(drone.velocity) - person.velocity, squared(height)),
        model.felt_by(person, drone), 1e-5);
  }
}

bool contains(const Zone& zone, const VehicleState& drone) {
  const double parting = dot(drone.position, drone.velocity);
  return norm(drone.position) < zone.reach &&
         squared_norm(drone.position) <
             zone.squared_radius + std::max(-zone.lead * parting, zone.trail * parting);
}

TEST(Zone, HoldsEveryAlarmingState) {
  Random random(2);
  const Person person{.head_height = 0};
  int alarming = 0;
  for (int round = 0; round < 60; ++round) {
    const Model model = random.arousal_model(round % 3 * 0.02);
    const double top_speed = random.between(0.5, 6);
    ZoneTable table(model, top_speed);
    const double level = random.between(0.1, 1.5);
    const double speed = top_speed * random.between(1, round % 10 == 0 ? 12 : 2);
    const Zone zone = table.zone(level, speed);
    for (int i = 0; i < 20'000; ++i) {
      const Vec3 direction = random.within<3>(1);
      const VehicleState drone{
          random.within<3>(random.between(0, 10)),
          (speed * std::min(1.0, random.between(0, 1.5)) / norm(direction)) * direction};
      if (model.felt_by(person, drone) < level) continue;
      ++alarming;
      ASSERT_TRUE(contains(zone, {counted_offset(model.limits(), drone.position), drone.velocity}))
          << "round " << round;
    }
  }
  EXPECT_GT(alarming, 100'000);
}

TEST(Zone, DoesNotDependOnWhatWasAskedBefore) {
  Random random(3);
  const ZoneTable fresh(built_in_model(), 4);
  ZoneTable used = fresh;
  for (int round = 0; round < 500; ++round) {
    const double level = std::exp(random.between(-4, 1));
    const double coarse = ZoneTable::coarse_level(level);
    EXPECT_TRUE(coarse <= level && coarse > 0.94 * level) << level;
    const double asked = random.chance(0.5) ? level : coarse;
    EXPECT_EQ(used.zone(asked, 4).squared_radius, ZoneTable(fresh).zone(asked, 4).squared_radius);
  }
}

TEST(Zone, IsSnugAroundTheBuiltInModel) {
  ZoneTable table(built_in_model(), 4.25);
  const Zone zone = table.zone(1, 4.25);
  EXPECT_FALSE(contains(zone, {{2, 0, 0}, {0, 3, 0}}));
  EXPECT_FALSE(contains(zone, {{4, 0, 0}, {-2, 0, 0}}));
}

}  // namespace
}  // namespace berth::arousal
