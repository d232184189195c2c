#include "harm.h"

#include <gtest/gtest.h>

#include <vector>

namespace berth::control {
namespace {

constexpr int kSteps = 50;  // of 0.1 s

/// Of a plan that is `depth` inside one kind of hazard from step `first` to before `last`.
Harm harm_in(float Gaps::*kind, float depth, int first, int last, float speed = 1) {
  std::vector gaps(kSteps + 1, Gaps{1, 1, 1, 0});
  for (int step = first; step < last; ++step) gaps[step + 1].*kind = -depth;
  return harm_of(gaps, 0.1F, [&](int) { return speed; });
}

Harm harm_of_alarm(float share_of_threshold) {
  const std::vector gaps(kSteps + 1, Gaps{1, 1, 1, share_of_threshold});
  return harm_of(gaps, 0.1F, [](int) { return 1.0F; });
}

TEST(Harm, TheLeastOfAGraverOneOutweighsAnyOfALesser) {
  EXPECT_GT(harm_in(&Gaps::obstacle, 1e-3F, kSteps - 1, kSteps, 0),
            harm_in(&Gaps::person, 9, 0, kSteps));
  EXPECT_GT(harm_in(&Gaps::person, 1e-3F, 0, 1), harm_in(&Gaps::person, 9, 25, kSteps));
  EXPECT_GT(harm_in(&Gaps::person, 1e-3F, kSteps - 1, kSteps),
            harm_in(&Gaps::overflight, 9, 0, kSteps));
  EXPECT_GT(harm_in(&Gaps::overflight, 1e-3F, 0, 1), harm_of_alarm(9));
  EXPECT_GT(harm_of_alarm(1.3F), Harm{});
  EXPECT_EQ(harm_of_alarm(1), Harm{});
  EXPECT_EQ(harm_in(&Gaps::obstacle, 0, 0, kSteps), Harm{});
}

TEST(Harm, MeetingAWallSlowlyBeatsGoingThroughItFast) {
  EXPECT_LT(harm_in(&Gaps::obstacle, 0.1F, 10, kSteps, 0.5F),
            harm_in(&Gaps::obstacle, 0.01F, 10, 11, 3));
}

TEST(Harm, FromInsideAnObstacleTheQuickestWayOutIsBest) {
  EXPECT_LT(harm_in(&Gaps::obstacle, 0.1F, -1, 3, 3), harm_in(&Gaps::obstacle, 0.1F, -1, 9, 0.1F));
}

TEST(Harm, AnIntrusionCountsByDepthAndTime) {
  const Harm brush = harm_in(&Gaps::person, 0.1F, 2, 4);
  EXPECT_LT(brush, harm_in(&Gaps::person, 0.2F, 2, 4));
  EXPECT_LT(brush, harm_in(&Gaps::person, 0.1F, 2, 5));
}

TEST(Harm, OnlyContactAndAnEarlyIntrusionAreUnsafe) {
  EXPECT_TRUE(harm_in(&Gaps::obstacle, 0.1F, 45, 46).is_unsafe());
  EXPECT_TRUE(harm_in(&Gaps::person, 0.1F, 5, 6).is_unsafe());
  EXPECT_FALSE(harm_in(&Gaps::person, 0.1F, 45, 46).is_unsafe());
  EXPECT_FALSE(harm_in(&Gaps::overflight, 0.1F, 5, 6).is_unsafe());
  EXPECT_FALSE(harm_of_alarm(9).is_unsafe());
}

}  // namespace
}  // namespace berth::control
