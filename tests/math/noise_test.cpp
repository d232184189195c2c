#include "berth/math/noise.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <numbers>
#include <vector>

namespace berth::noise {
namespace {

constexpr int kDraws = 200'000;
const double kStandardError = 1 / std::sqrt(kDraws);

Vec<float, 3> draw_at(std::uint64_t seed, std::uint64_t update, std::uint32_t sample, int step) {
  return gaussians<3>(stream_of(make_key(seed, update), sample), step);
}

TEST(Noise, IsCloseToTheExactBoxMullerTransform) {
  for (std::uint32_t top = 0; top < 1U << 16; ++top) {
    const std::uint32_t word = top << 16 | (mix(top) & 0xffffU);
    const double radius = (word % 2 == 0 ? 1 : -1) * std::sqrt(-2 * std::log((top + 0.5) / 65536));
    const double angle = static_cast<std::int16_t>(word | 1U) / 65536.0 * std::numbers::pi;
    const auto pair = gaussian_pair(word);
    ASSERT_NEAR(pair[0], radius * std::cos(angle), 0.005) << word;
    ASSERT_NEAR(pair[1], radius * std::sin(angle), 0.005) << word;
  }
}

TEST(Noise, PassesKolmogorovSmirnovOnEachAxis) {
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<double> values(kDraws);
    for (int i = 0; i < kDraws; ++i) values[i] = draw_at(1, 0, i / 50, i % 50)[axis];
    std::sort(values.begin(), values.end());
    double farthest = 0;
    for (int i = 0; i < kDraws; ++i) {
      const double normal = std::erfc(-values[i] / std::numbers::sqrt2) / 2;
      farthest = std::max(farthest, std::abs(normal - (i + 0.5) / kDraws));
    }
    EXPECT_LT(farthest, 1.95 * kStandardError) << "axis " << axis;  // p = 0.001
  }
}

TEST(Noise, NeighboursInEveryCounterAreUncorrelated) {
  const std::vector<std::function<float(std::uint32_t, int)>> neighbours{
      [](std::uint32_t sample, int step) { return draw_at(2, 5, sample, step)[0]; },
      [](std::uint32_t sample, int step) { return draw_at(1, 6, sample, step)[0]; },
      [](std::uint32_t sample, int step) { return draw_at(1, 5, sample + 1, step)[0]; },
      [](std::uint32_t sample, int step) { return draw_at(1, 5, sample, step + 1)[0]; },
      [](std::uint32_t sample, int step) { return draw_at(1, 5, sample, step)[1]; },
      [](std::uint32_t sample, int step) { return draw_at(1, 5, sample, step)[2]; }};
  for (const auto& neighbour : neighbours) {
    double of_values = 0;
    double of_squares = 0;
    for (int i = 0; i < kDraws; ++i) {
      const double a = draw_at(1, 5, i / 50, i % 50)[0];
      const double b = neighbour(i / 50, i % 50);
      of_values += a * b / kDraws;
      of_squares += (a * a - 1) * (b * b - 1) / 2 / kDraws;
    }
    EXPECT_NEAR(of_values, 0, 4 * kStandardError);
    EXPECT_NEAR(of_squares, 0, 4 * kStandardError);
  }
}

}  // namespace
}  // namespace berth::noise
