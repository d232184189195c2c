#include "passage.h"

#include <gtest/gtest.h>

#include "hall.h"

namespace berth::control {
namespace {

using testing::hall;

constexpr double kRadius = 0.25;  // m

void expect_near(const std::optional<Vec2>& found, const Vec2& expected) {
  const Vec2 value = found.value_or(Vec2{kInfinity, kInfinity});
  EXPECT_LT(norm(value - expected), 1e-6) << value[0] << ", " << value[1];
}

/// For someone at x = 5, and a vehicle that flies along x.
std::optional<Vec2> room(const Input& input, double person_y, double vehicle_y = 0) {
  const Vec2 person{5, person_y};
  return room_beside(person, abreast_of(person, {0, vehicle_y}, {20, vehicle_y}, {}), input,
                     kRadius);
}

TEST(Abreast, IsOnTheStraightWayToTheGoal) {
  const auto abreast = [](const Vec2& person) { return abreast_of(person, {1, 1}, {1, 11}, {}); };
  expect_near(abreast({3, 5}).point, {1, 5});
  expect_near(abreast({3, 5}).direction, {0, 1});
  EXPECT_NEAR(abreast({3, 5}).along, 4, 1e-9);
  EXPECT_FALSE(abreast({3, 5}).is_past_goal);
  EXPECT_NEAR(abreast({0, -1}).along, -2, 1e-9);
  EXPECT_TRUE(abreast({0, 12}).is_past_goal);
  EXPECT_TRUE(abreast_of({3, 5}, {1, 1}, {1, 1}, {}).is_past_goal);
}

TEST(Abreast, FollowsARouteRoundACorner) {
  const std::array route{RoutePoint{0, {0, 0, 2}}, RoutePoint{2, {6, 0, 2}},
                         RoutePoint{4, {6, 8, 2}}};
  const Abreast way = abreast_of({5, 4}, {0, 0}, {6, 8}, route);
  expect_near(way.point, {6, 4});
  expect_near(way.direction, {0, 1});
  EXPECT_NEAR(way.along, 10, 1e-9);
}

TEST(Passage, OnlyLargeThingsAreWalls) {
  const std::array post{Disc{{0, 0}, 0.3}};
  const std::array tank{Disc{{0, 0}, 3}};
  const std::array box{Polygon({{0, 0}, {1, 0}, {1, 1}, {0, 1}})};
  EXPECT_FALSE(has_walls({.discs = post, .polygons = box}));
  EXPECT_FALSE(has_walls({.bounds = {{-20, -20, 0}, {20, 20, 3}}}));
  EXPECT_TRUE(has_walls({.discs = tank}));
  EXPECT_TRUE(has_walls({.polygons = hall(3)}));
  EXPECT_TRUE(has_walls({.bounds = {{-20, -2, 0}, {20, 2, 3}}}));
}

TEST(Passage, TheRoomIsOnTheWiderSide) {
  const auto walls = hall(4);
  expect_near(room({.polygons = walls}, 0.5), {0, -2.25});
  expect_near(room({.polygons = walls}, -0.5, -1.5), {0, 2.25});
  const std::array tanks{Disc{{5, 5}, 3}, Disc{{5, -4}, 3}};
  expect_near(room({.discs = tanks}, 0), {0, 1.75});
}

TEST(Passage, ALittleMoreRoomIsNotWorthChangingSides) {
  const auto walls = hall(4);
  expect_near(room({.polygons = walls}, 0.05, 1), {0, 1.7});
  expect_near(room({.polygons = walls}, -0.05, -1), {0, -1.7});
}

TEST(Passage, TheGeofenceHoldsOnlyTheVehiclesCentre) {
  const Input input{.bounds = {{-20, -2, 0}, {30, 2, 3}}};
  expect_near(room(input, 0.5), {0, -2.5});
  EXPECT_FALSE(room(input, 2.5));
}

TEST(Passage, NeedsAWallOnBothSidesAndTheWayBetweenThem) {
  const auto walls = hall(4);
  EXPECT_FALSE(room({.polygons = std::span(walls).first(1)}, 0.5));
  EXPECT_FALSE(room({.polygons = hall(20)}, 0.5));
  EXPECT_FALSE(room({.polygons = walls}, 0.5, 3));
}

}  // namespace
}  // namespace berth::control
