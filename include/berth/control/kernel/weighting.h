// How costs become weights, as far as the back ends take part in it.
#pragma once

#include <cmath>
#include <cstdint>

#include "berth/control/kernel/problem.h"

namespace berth::control {

struct Weighting {
  float temperature;
  float cutoff;  // a sample this far behind the best of its rivals has no weight

  /// The samples cut off weigh, all together, less than a thousandth of the best one.
  static Weighting among(int rivals, double temperature) {
    return {static_cast<float>(temperature),
            static_cast<float>(temperature * std::log(1e3 * rivals))};
  }

  /// A sample that costs this much or more is out, once one of its rivals has cost `best`. It lies
  /// just past a tie, which must go to the same sample whichever is scored first.
  [[nodiscard]] BERTH_HD float bound_after(float best) const {
    const float bound = best + cutoff;
    return bound + (magnitude(bound) * 0x1p-22F + 1e-30F);
  }

  /// (4.15), with ρ = `best`. A cost that is not finite has none.
  [[nodiscard]] BERTH_HD float weight(float cost, float best) const {
    return cost < bound_after(best) ? std::exp((best - cost) / temperature) : 0.0F;
  }
};

struct WeightTotals {
  float best = kFloatInfinity;  // the cost whose weight is 1
  float weight = 0;
  float squared_weight = 0;

  /// Both are weighed against this one's `best`.
  BERTH_HD WeightTotals operator+(const WeightTotals& other) const {
    return {best, weight + other.weight, squared_weight + other.squared_weight};
  }
};

/// A cost and a sample in one integer, so that the least is the cheapest and ties go to the lower
/// sample. An integer minimum does not depend on the order in which it is taken.
struct Runner {
  std::uint64_t rank = ~0ULL;

  /// A cost that is not finite gives nobody.
  BERTH_HD static Runner of(float cost, std::uint32_t sample) {
    if (!(magnitude(cost) < kFloatInfinity)) return {};
    const std::uint32_t bits = bits_of(cost);
    const std::uint32_t ordered = (bits & kSign) != 0 ? ~bits : bits | kSign;
    return {std::uint64_t{ordered} << 32 | sample};
  }

  [[nodiscard]] BERTH_HD bool exists() const { return rank != ~0ULL; }
  [[nodiscard]] BERTH_HD std::uint32_t sample() const {
    return exists() ? static_cast<std::uint32_t>(rank) : 0;
  }
  [[nodiscard]] BERTH_HD float cost() const {
    const auto ordered = static_cast<std::uint32_t>(rank >> 32);
    if (!exists()) return kFloatInfinity;
    return from_bits((ordered & kSign) != 0 ? ordered ^ kSign : ~ordered);
  }
  BERTH_HD void keep_better(Runner other) { rank = other.rank < rank ? other.rank : rank; }

 private:
  static constexpr std::uint32_t kSign = 0x80000000U;
};

}  // namespace berth::control
