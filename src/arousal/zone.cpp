#include "berth/arousal/zone.h"

#include <algorithm>
#include <cmath>

namespace berth::arousal {
namespace {

constexpr int kPowers = kDegree + 1;
using Cubic = std::array<double, kPowers>;  // coefficients, from the constant up

// Covers the rounding of `float` rollouts.
constexpr double kRoundingAllowance = 1e-3;

Cubic powers_up_to_cube(double x) { return {1, x, x * x, x * x * x}; }

/// The same polynomial in x - centre.
Cubic recentred(Cubic cubic, double centre) {
  for (int done = 0; done < kDegree; ++done) {
    for (int i = kDegree - 1; i >= done; --i) cubic[i] += centre * cubic[i + 1];
  }
  return cubic;
}

/// Bounds the model's cubic from above, knowing only distance, range rate and top speed.
class CubicBound {
 public:
  CubicBound(const Model& model, double speed) {
    // By Cauchy-Schwarz, terms with p position and q velocity factors sum to at most
    // |weights| × distance^p × speed^q.
    std::array<std::array<std::array<Cubic, kPowers>, kPowers>, kPowers> squares{};
    for (int term = 0; term < kTerms; ++term) {
      if (model.weights[term] == 0) continue;
      const auto power = powers_of(term);
      const int p = power[kX] + power[kY] + power[kZ];
      const int q = power[kVx] + power[kVy] + power[kVz];
      if (p + q == 0) {
        radial_[power[kD]][power[kDdot]] = model.weights[term];
      } else {
        squares[power[kD]][power[kDdot]][p][q] += squared(model.weights[term]);
      }
    }
    const Cubic speeds = powers_up_to_cube(speed);
    for (int d = 0; d < kPowers; ++d) {
      for (int rate = 0; d + rate < kPowers; ++rate) {
        for (int p = 0; d + rate + p < kPowers; ++p) {
          for (int q = 0; d + rate + p + q < kPowers; ++q) {
            directional_[d + p][rate] += std::sqrt(squares[d][rate][p][q]) * speeds[q];
          }
        }
      }
    }
  }

  /// Narrows the bound to range rates from `low` to `high`.
  void set_rates(double low, double high) {
    const Cubic half_widths = powers_up_to_cube((high - low) / 2);
    const Cubic fastest = powers_up_to_cube(std::max(-low, high));
    for (int d = 0; d < kPowers; ++d) {
      const Cubic in_rate = recentred(radial_[d], (low + high) / 2);
      extra_[d] = 0;
      for (int rate = 0; rate < kPowers; ++rate) {
        by_rate_[rate][d] = in_rate[rate] * half_widths[rate];
        extra_[d] += directional_[d][rate] * fastest[rate];
      }
    }
  }

  /// Expands about the middle of the cell, and takes every term but the constant at its worst.
  [[nodiscard]] double over_distances(double low, double high) const {
    const Cubic half_widths = powers_up_to_cube((high - low) / 2);
    const Cubic farthest = powers_up_to_cube(high);
    double bound = 0;
    for (int rate = 0; rate < kPowers; ++rate) {
      const Cubic local = recentred(by_rate_[rate], (low + high) / 2);
      for (int d = 0; d < kPowers; ++d) {
        bound += d + rate == 0 ? local[0] : std::abs(local[d]) * half_widths[d];
      }
      bound += extra_[rate] * farthest[rate];
    }
    return bound;
  }

 private:
  std::array<Cubic, kPowers> radial_{};       // [power of d][power of ddot]
  std::array<Cubic, kPowers> directional_{};  // the same, on |ddot|
  std::array<Cubic, kPowers> by_rate_{};      // [power of the rate's offset][power of d]
  Cubic extra_{};                             // the directional part, by power of d
};

double rate_at(int edge, int cells, double speed) { return speed * (2.0 * edge / cells - 1); }

}  // namespace

ZoneTable::ZoneTable(const Model& model, double vehicle_speed) : range_(model.range) {
  if (!std::isfinite(range_)) return;  // a bare polynomial is bounded nowhere
  for (std::size_t i = 0; i < sheets_.size(); ++i) {
    Sheet& sheet = sheets_[i];
    sheet.speed = kSpeedFactors[i] * vehicle_speed;
    CubicBound bound(model, sheet.speed);
    for (int rate = 0; rate < kRates; ++rate) {
      bound.set_rates(rate_at(rate, kRates, sheet.speed), rate_at(rate + 1, kRates, sheet.speed));
      double ceiling = 0;
      for (int cell = kDistances - 1; cell >= 0; --cell) {
        const double envelope = squared(1 - distance_at(cell) / range_);
        ceiling = std::max(
            ceiling, envelope * bound.over_distances(distance_at(cell), distance_at(cell + 1)));
        sheet.ceiling[rate][cell] = static_cast<float>(ceiling * (1 + kRoundingAllowance));
      }
    }
  }
}

// The cells are narrowest near the person, where thresholds are met.
double ZoneTable::distance_at(int edge) const noexcept {
  return range_ * squared(static_cast<double>(edge) / kDistances);
}

Zone ZoneTable::zone(double level, double relative_speed) noexcept {
  for (Sheet& sheet : sheets_) {
    if (relative_speed >= sheet.speed) continue;
    if (sheet.cached_level != level) {
      sheet.cached_level = level;
      sheet.cached_zone = fit_zone(sheet, level);
    }
    return sheet.cached_zone;
  }
  return {squared(range_), 0, 0, range_};
}

Zone ZoneTable::fit_zone(const Sheet& sheet, double level) const noexcept {
  std::array<double, kRates> calm_beyond{};
  for (int rate = 0; rate < kRates; ++rate) {
    const auto& ceiling = sheet.ceiling[rate];
    const auto* calm = std::partition_point(ceiling.begin(), ceiling.end(),
                                            [&](float most) { return most >= level; });
    calm_beyond[rate] = distance_at(static_cast<int>(calm - ceiling.begin()));
  }
  const double reach = *std::max_element(calm_beyond.begin(), calm_beyond.end());

  // The radius covers at least the two cells beside a range rate of 0, and the slopes cover the
  // rest.
  const auto zone_with = [&](double radius) {
    Zone zone{squared(radius) + kRoundingAllowance, 0, 0, reach};
    for (int rate = 0; rate < kRates; ++rate) {
      const double distance = calm_beyond[rate];
      if (distance <= radius) continue;
      const bool approaches = rate < kRates / 2;
      const double slowest = std::abs(rate_at(approaches ? rate + 1 : rate, kRates, sheet.speed));
      double& slope = approaches ? zone.lead : zone.trail;
      slope = std::max(slope, (squared(distance) - squared(radius)) / (distance * slowest));
    }
    return zone;
  };
  // Roughly the area covered at half the top speed.
  const auto size = [&](const Zone& zone) {
    return zone.squared_radius + squared(zone.lead * sheet.speed / 4);
  };
  const double least_radius = std::max(calm_beyond[kRates / 2 - 1], calm_beyond[kRates / 2]);
  Zone best = zone_with(least_radius);
  for (const double share : {0.05, 0.1, 0.16}) {
    const Zone wider = zone_with(std::lerp(least_radius, reach, share));
    if (size(wider) < size(best)) best = wider;
  }
  return best;
}

}  // namespace berth::arousal
