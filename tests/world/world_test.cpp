#include <gtest/gtest.h>

#include <numbers>

#include "berth/world/distance.h"
#include "berth/world/track.h"
#include "oracle.h"
#include "random.h"

namespace berth {
namespace {

double gap(const Vec2& from, const Vec2& to, const std::vector<Vec2>& vertices) {
  return polygon_gap(from, to, vertices.data(), static_cast<int>(vertices.size()));
}

TEST(Distance, APocketOfAConcavePolygonIsOutside) {
  const std::vector<Vec2> cup{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}};
  EXPECT_DOUBLE_EQ(gap({1.5, 2.5}, {1.5, 2}, cup), 0.5);
  EXPECT_DOUBLE_EQ(gap({0.25, 2}, {0.25, 2}, cup), -0.25);
  EXPECT_DOUBLE_EQ(gap({-1, 1}, {-1, 1}, cup), 1) << "level with two vertices";
}

TEST(Distance, AMoveCannotJumpAShape) {
  EXPECT_LT(gap({-1, 0}, {1, 0}, {{0, -1}, {0, 1}}), 0);
  EXPECT_DOUBLE_EQ(gap({-1, 1.25}, {1, 1.25}, {{0, -1}, {0, 1}}), 0.25);
  EXPECT_DOUBLE_EQ(disc_gap<double>({-5, 0.25}, {5, 0.25}, {0, 0}, 1), -0.75);
}

TEST(Distance, MatchesTheOracleOnRandomPolygons) {
  for (int seed = 0; seed < 300; ++seed) {
    testing::Random random(seed);
    for (const Polygon& polygon : testing::random_scene(seed, 1).polygons) {
      for (int move = 0; move < 20; ++move) {
        const Vec2 from = polygon.vertices()[0] + random.within<2>(2);
        const Vec2 to = from + random.within<2>(1);
        const std::vector vertices(polygon.vertices().begin(), polygon.vertices().end());
        ASSERT_NEAR(gap(from, to, vertices), testing::oracle_polygon_gap(from, to, vertices), 1e-7);
      }
    }
  }
}

TEST(Polygon, AFineOneIsSimplifiedToWithinTwoMillimetres) {
  std::vector<Vec2> corners{{0, 0}};
  for (int i = 0; i < 20'000; ++i) {
    const double angle = 3e-4 * i;
    corners.push_back((5 + std::sin(3 * angle)) * Vec2{std::cos(angle), std::sin(angle)});
  }
  const Polygon polygon(corners);
  const auto kept = polygon.main_vertices();
  EXPECT_LT(kept.size(), 400);
  EXPECT_EQ(polygon.vertices().size(), corners.size());
  for (std::size_t i = 0; i < corners.size(); i += 10) {
    const Vec2& at = corners[i];
    ASSERT_LE(std::abs(polygon_gap(at, at, kept.data(), static_cast<int>(kept.size()))), 0.002)
        << i;
  }
}

TEST(Track, ExistsFromItsFirstRowToItsLast) {
  const Track track{"a", {{1, {0, 0}}, {3, {4, 0}}}};
  EXPECT_FALSE(track.at(0.99));
  EXPECT_TRUE(track.at(1));
  EXPECT_TRUE(track.at(3));
  EXPECT_FALSE(track.at(3.01));
  EXPECT_TRUE(track.at(1.5).value().position == (Vec2{1, 0}));
  EXPECT_TRUE(track.at(1.5).value().velocity == (Vec2{2, 0}));
}

TEST(Track, FacesTheWayItWalksOrLastWalked) {
  Track track{"a", {{0, {0, 0}}, {1, {0, 0}}, {2, {0, 1}}, {3, {0, 1}}}};
  track.face_along_path();
  EXPECT_EQ(track.at(0.5).value().heading, 0);
  EXPECT_EQ(track.at(1.5).value().heading, std::numbers::pi / 2);
  EXPECT_EQ(track.at(2.5).value().heading, std::numbers::pi / 2);
}

}  // namespace
}  // namespace berth
