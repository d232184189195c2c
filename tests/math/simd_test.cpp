#include <numeric>

#include "back_ends.h"
#include "random.h"
#include "simd_operations.h"

namespace berth::testing {
namespace {

class Simd : public OnEachBackEnd {
 protected:
  static PackResults run(const Lanes& a, const Lanes& b) {
    PackTest* test = run_baseline;
#ifdef __x86_64__
    if (GetParam() != "sse2") test = GetParam() == "avx2" ? run_avx2 : run_avx512;
#endif
    PackResults results{};
    test(a, b, results);
    return results;
  }
};

TEST_P(Simd, EachOperationGivesWhatTheScalarOneDoes) {
  constexpr int kExact = kOperations - 2;  // fused multiply-adds round the Gaussians differently
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    const Lanes a = take<float, kLanes>(random.within<kLanes>(100));
    const Lanes b = take<float, kLanes>(random.within<kLanes>(100));
    const PackResults results = run(a, b);
    for (int lane = 0; lane < kLanes; ++lane) {
      const auto expected = apply_operations(a[lane], b[lane]);
      for (int i = 0; i < kExact; ++i) ASSERT_EQ(results.operations[i][lane], expected[i]) << i;
      for (int i = kExact; i < kOperations; ++i)
        ASSERT_NEAR(results.operations[i][lane], expected[i], 1e-6);
    }
    EXPECT_EQ(results.paired_operations, results.operations);
    EXPECT_NEAR(results.sum_of_a, std::accumulate(a.values.begin(), a.values.end(), 0.0), 1e-3);
  }
}

TEST_P(Simd, OverRootIsRightToThreePartsInTenMillion) {
  Random random(2);
  double worst = 0;
  for (int round = 0; round < 10'000; ++round) {
    const Lanes a = take<float, kLanes>(random.within<kLanes>(100));
    const Lanes b = make_vec<kLanes>(
        [&](int) { return static_cast<float>(std::pow(10, random.between(-20, 20))); });
    const PackResults results = run(a, b);
    ASSERT_EQ(results.paired_a_over_root_b, results.a_over_root_b);
    for (int lane = 0; lane < kLanes; ++lane) {
      const double error = results.a_over_root_b[lane] / over_root<double>(a[lane], b[lane]) - 1;
      ASSERT_TRUE(std::isfinite(error)) << b[lane];
      worst = std::max(worst, std::abs(error));
    }
  }
  EXPECT_LE(worst, 3e-7);
}

TEST_P(Simd, AnySeesEveryLane) {
  EXPECT_FALSE(run({}, {}).any_a_is_positive);
  EXPECT_FALSE(run({}, {}).any_paired_a_is_positive);
  for (int lane = 0; lane < kLanes; ++lane) {
    Lanes a{};
    a[lane] = 1;
    EXPECT_TRUE(run(a, a).any_a_is_positive) << lane;
    EXPECT_TRUE(run(a, a).any_paired_a_is_positive) << lane;
  }
}

BERTH_RUN_ON(Simd, BERTH_INSTRUCTION_SETS);

}  // namespace
}  // namespace berth::testing
