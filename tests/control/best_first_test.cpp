#include "best_first.h"

#include <gmock/gmock.h>

#include "random.h"

namespace berth::testing {
namespace {

using control::BestFirst;
using control::kHeats;

TEST(BestFirst, ListsEachContenderOnceAndTheCheapestFirst) {
  Random random(1);
  for (int round = 0; round < 50; ++round) {
    std::vector<float> costs(static_cast<std::size_t>(kHeats) * random.whole(1, 64));
    for (float& cost : costs)
      cost = random.chance(0.02) ? NAN : static_cast<float>(random.between(-100, 100));
    BestFirst::Bounds bounds{};
    for (float& bound : bounds) bound = static_cast<float>(random.between(-100, 100));

    BestFirst order;
    const auto leaders = order.leaders(costs);
    const auto followers = order.followers(costs, bounds);
    std::vector<int> contenders;
    float least = kFloatInfinity;
    for (int place = 0; place < std::ssize(costs); ++place) {
      const int leader = leaders[place % kHeats];
      ASSERT_FALSE(costs[place] < costs[leader]);
      least = minimum(costs[place], least);
      if (place != leader && costs[place] < bounds[place % kHeats]) contenders.push_back(place);
    }
    std::vector<int> listed(followers.begin(), followers.end());
    std::sort(listed.begin(), listed.end());
    ASSERT_EQ(listed, contenders);
    for (std::size_t i = 1; i < followers.size(); ++i)
      ASSERT_LE(costs[followers[i - 1]] - least, 1.125 * (costs[followers[i]] - least) + 0.01);
  }
}

}  // namespace
}  // namespace berth::testing
