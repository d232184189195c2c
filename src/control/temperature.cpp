#include "temperature.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace berth::control {
namespace {

constexpr int kBisections = 9;
constexpr float kColdest = 1e-4F;
constexpr float kHottest = 1e6F;

float total_of(const Group<float>& group) {
  return std::reduce(group.values.begin(), group.values.end());
}

/// exp(-x) as (1 - x/16)¹⁶, which vectorises, and is exactly 0 from x = 16 on and for NaN.
float decay(float x) { return squared(squared(squared(squared(maximum(1 - x / 16, 0.0F))))); }

}  // namespace

Tempering temper(std::span<const Group<float>> costs, double effective_samples,
                 std::span<Group<float>> weights) noexcept {
  float best = kFloatInfinity;
  for (const Group<float>& group : costs) {
    for (const float cost : group.values) best = minimum(cost, best);
  }

  Tempering found;
  float total = 0;
  float cold = kColdest;
  float hot = kHottest;
  for (int round = 0; round < kBisections; ++round) {
    const float temperature = std::sqrt(cold * hot);
    const float coldness = 1 / temperature;
    Group<float> sums{};
    Group<float> squares{};
    for (std::size_t group = 0; group < costs.size(); ++group) {
      Group<float> lanes = costs[group];
      for (int lane = 0; lane < kGroup; ++lane) {
        lanes[lane] = decay((lanes[lane] - best) * coldness);
        sums[lane] += lanes[lane];
        squares[lane] += squared(lanes[lane]);
      }
      weights[group] = lanes;
    }
    total = total_of(sums);
    if (total == 0) return {};
    found = {temperature, squared(total) / total_of(squares)};
    (found.effective_samples < effective_samples ? cold : hot) = temperature;
  }
  for (Group<float>& group : weights) {
    for (float& weight : group.values) weight /= total;
  }
  return found;
}

}  // namespace berth::control
