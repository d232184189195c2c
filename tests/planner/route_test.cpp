#include "berth/planner/route.h"

#include <gtest/gtest.h>

#include "problems.h"
#include "sampling.h"

namespace berth::planner {
namespace {

using testing::Course;
using testing::resting_at;
using testing::wall;

Course across() { return {resting_at({-5, 0}), resting_at({5, 0})}; }

double length_of(const Polyline& route) {
  double length = 0;
  for (std::size_t i = 1; i < route.points.size(); ++i)
    length += norm(route.points[i] - route.points[i - 1]);
  return length;
}

double least_gap(const Problem& problem, const Polyline& route) {
  double gap = kInfinity;
  for (std::size_t i = 1; i < route.points.size(); ++i) {
    gap = std::min(gap, testing::obstacle_gap(problem, route.points[i - 1], route.points[i]));
  }
  return gap;
}

TEST(Route, IsStraightWhenItCanBeAndOtherwiseHugsADisc) {
  Course course = across();
  course.discs = {{{0, 3}, 2}};
  EXPECT_EQ(find_route(problem_of(course)).points.size(), 2);
  course.discs[0].center = {};
  const double reach = 2.53;  // with the margin and the leeway
  const double shortest = 2 * std::sqrt(25 - squared(reach)) + 2 * reach * std::asin(reach / 5);
  EXPECT_NEAR(length_of(find_route(problem_of(course), {.margin = 0.5})), shortest + 0.01, 0.01);
}

TEST(Route, KeepsItsMarginOutOfPocketsAndThroughMazes) {
  for (int seed = 0; seed < 60; ++seed) {
    const Course course = seed % 2 == 0 ? testing::pocket_course(seed)
                                        : testing::maze_course(seed, 6, 3, seed % 3 * 0.1);
    const Problem problem = problem_of(course);
    const Polyline route = find_route(problem, {.margin = 0.4});
    ASSERT_TRUE(route.ok()) << seed;
    EXPECT_EQ(route.points.front(), horizontal(course.start.position));
    EXPECT_EQ(route.points.back(), horizontal(course.goal.position));
    EXPECT_GE(least_gap(problem, route), 0.4) << seed;
  }
}

TEST(Route, GivesUpItsMarginOnlyAtANarrowDoor) {
  Course course = across();
  course.bounds = {{-9, -9, 0}, {9, 9, 9}};
  course.polygons = {wall({0, -9}, {0, 6}), wall({0, 6.45}, {0, 9}), wall({-3, -9}, {-3, 3})};
  Problem problem = problem_of(course);
  problem.vehicle.radius = 0.2;
  const Polyline route = find_route(problem, {.margin = 0.5});
  ASSERT_TRUE(route.ok());
  EXPECT_GT(least_gap(problem, route), 0.01);
  problem.polygons = problem.polygons.last(1);
  EXPECT_GE(least_gap(problem, route), 0.5);

  problem.polygons = course.polygons;
  problem.vehicle.radius = 0.225;
  EXPECT_EQ(find_route(problem, {.margin = 0.5}).failure, Failure::no_route);
}

TEST(Route, SaysWhyThereIsNone) {
  Course course = across();
  course.polygons = {wall({0, -4}, {0, 4})};
  course.bounds.min[1] = -4;
  EXPECT_TRUE(find_route(problem_of(course)).ok());
  course.bounds.max[1] = 4;
  EXPECT_EQ(find_route(problem_of(course)).failure, Failure::no_route);
  course.people = {{{5, 0.5}}};
  EXPECT_EQ(find_route(problem_of(course)).failure, Failure::goal_blocked);
  course.polygons = {wall({-5, 0}, {-4, 0}, 2)};
  EXPECT_EQ(find_route(problem_of(course)).failure, Failure::start_blocked);
  course.discs = {{{std::nan(""), 0}, 1}};
  EXPECT_EQ(find_route(problem_of(course)).failure, Failure::bad_input);
}

// Corners out of the way make the search take its short cuts for large scenes.
TEST(Route, AmongManyObstaclesIsWithinThreePercentOfTheShortest) {
  for (int seed = 0; seed < 20; ++seed) {
    testing::Random random(seed);
    Course course{resting_at({-45, 0}), resting_at({45, 0})};
    while (course.discs.size() < 200) {
      course.discs.push_back(
          {{random.between(-40, 40), random.between(-40, 40)}, random.between(0.2, 2)});
    }
    if (seed % 2 == 0) course.polygons = {wall({20, -random.between(5, 60)}, {20, 50})};
    for (int i = -30; seed % 4 == 1 && i < 30; ++i) course.discs.push_back({{20, 1.5 * i}, 1});
    const double shortest = length_of(find_route(problem_of(course)));
    while (course.discs.size() < 400) course.discs.push_back({{random.between(500, 900), 0}, 0.5});
    const Polyline route = find_route(problem_of(course));
    ASSERT_TRUE(route.ok()) << seed;
    EXPECT_GT(least_gap(problem_of(course), route), 0) << seed;
    EXPECT_NEAR(length_of(route) / shortest, 1.015, 0.016) << seed;
  }
}

TEST(Route, IsKnownToBeStraightWithoutASearch) {
  Course course = across();
  course.discs = {{{-5, 1.2}, 1}};  // the margin gives way beside the start
  EXPECT_TRUE(has_straight_route(problem_of(course), {.margin = 0.5}));
  course.discs[0].center[0] = 0;
  EXPECT_TRUE(has_straight_route(problem_of(course)));
  EXPECT_FALSE(has_straight_route(problem_of(course), {.margin = 0.5}));
}

/// A flood fill over cells of 5 cm whose centres are at least `gap` from every disc.
bool floods_through(const Course& course, double gap) {
  constexpr int kSide = 241;
  const auto point_of = [](int cell) {
    const int row = cell / kSide;
    return Vec2{cell % kSide * 0.05 - 6, row * 0.05 - 6};
  };
  std::vector<bool> seen(static_cast<std::size_t>(kSide) * kSide);
  std::vector<int> open{120 * kSide + 20};
  while (!open.empty()) {
    const int cell = open.back();
    open.pop_back();
    if (cell < 0 || cell >= kSide * kSide || seen[cell]) continue;
    seen[cell] = true;
    if (course.gap_at(point_of(cell)) < gap) continue;
    open.insert(open.end(), {cell - kSide, cell + kSide});
    if (cell % kSide > 0) open.push_back(cell - 1);
    if (cell % kSide < kSide - 1) open.push_back(cell + 1);
  }
  return seen[120 * kSide + 220];
}

TEST(Route, ExistsInAThicketExactlyWhenAFloodGetsThrough) {
  int sealed = 0;
  for (int seed = 0; seed < 40; ++seed) {
    testing::Random random(seed);
    Course course = across();
    course.bounds = {{-6, -6, 0}, {6, 6, 9}};
    while (course.discs.size() < 55) {
      course.discs.push_back(
          {{random.between(-3.5, 3.5), random.between(-6, 6)}, random.between(0.5, 1.1)});
    }
    const Problem problem = problem_of(course);
    const Polyline route = find_route(problem, {.margin = seed % 2 * 0.3});
    sealed += static_cast<int>(!route.ok());
    EXPECT_TRUE(route.ok() ? least_gap(problem, route) > 0 : !floods_through(course, 0.005))
        << seed;
    for (const Vec2& point : route.points) EXPECT_LE(max_norm(point), 6) << seed;
  }
  EXPECT_GT(sealed, 5);
  EXPECT_LT(sealed, 35);
}

}  // namespace
}  // namespace berth::planner
