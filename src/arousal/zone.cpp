#include "berth/arousal/zone.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace berth::arousal {
namespace {

constexpr int kRates = ZoneTable::kRates;
constexpr int kPowers = kDegree + 1;
using Cubic = std::array<double, kPowers>;  // coefficients, from the constant up

constexpr int kFineBits = 48;  // without them, a `double` has 16 values to an octave

// Covers the rounding of `float` rollouts.
constexpr double kRoundingAllowance = 1e-3;

Cubic powers_up_to_cube(double x) { return {1, x, x * x, x * x * x}; }

/// The same polynomial in x - centre. Written out, so that loops over cells vectorise.
template <int Degree = kDegree>
Cubic recentred(const Cubic& c, double centre) {
  static_assert(Degree > 0 && Degree <= 3);
  const double cubed = Degree == 3 ? centre * c[3] : 0;
  const double square = Degree == 3 ? c[2] + cubed : c[2];
  const double line = Degree > 1 ? c[1] + centre * square : c[1];
  if constexpr (Degree == 3)
    return {c[0] + centre * line, line + centre * (square + cubed), square + 2 * cubed, c[3]};
  return {c[0] + centre * line, Degree == 2 ? line + centre * square : line, square, 0};
}

/// The most that a polynomial strays, within `half_width` of 0, from its value there.
template <int Degree>
double swing(const Cubic& cubic, double half_width) {
  double most = std::abs(cubic[Degree]) * half_width;
  for (int i = Degree - 1; i > 0; --i) most = (most + std::abs(cubic[i])) * half_width;
  return most;
}

template <int Degree>
double largest_magnitude(const Cubic& cubic, double centre, double half_width) {
  const Cubic local = recentred<Degree>(cubic, centre);
  return std::abs(local[0]) + swing<Degree>(local, half_width);
}

double rate_at(int edge, double speed) { return speed * (2.0 * edge / kRates - 1); }

/// The range rates that the cubic is asked about in each cell, once `evaluate` has slowed them.
struct RateCells {
  RateCells(double top_speed, double covered_speed)
      : speed(std::min(top_speed, covered_speed)), pace(top_speed / speed) {
    for (int rate = 0; rate < kRates; ++rate) {
      const double first = rate_at(rate, top_speed);
      const double last = rate_at(rate + 1, top_speed);
      const double low = std::max(std::min(first, first / pace), -speed);
      const double high = std::min(std::max(last, last / pace), speed);
      centre[rate] = (low + high) / 2;
      half_width[rate] = (high - low) / 2;
    }
  }

  double speed;
  double pace;
  std::array<double, kRates> centre{};
  std::array<double, kRates> half_width{};
};

/// Bounds the model from above, knowing only distance, range rate and top speed.
class ModelBound {
 public:
  explicit ModelBound(const Model& model) : coverage_(model.coverage), range_(model.range) {
    // By Cauchy-Schwarz, terms with p position and q velocity factors sum to at most
    // |weights| × distance^p × speed^q.
    for (int term = 0; term < kTerms; ++term) {
      if (model.weights[term] == 0) continue;
      const auto power = powers_of(term);
      const int p = power[kX] + power[kY] + power[kZ];
      const int q = power[kVx] + power[kVy] + power[kVz];
      if (p + q == 0) {
        radial_[power[kDdot]][power[kD]] = model.weights[term];
      } else {
        double& length = directional_[power[kDdot]][power[kD]][p][q];
        length = std::sqrt(squared(length) + squared(model.weights[term]));
      }
    }
  }

  /// Narrows the bound to distances from `low` to `high`.
  void set_distances(double low, double high) {
    const Range& covered = coverage_.distance;
    factor_ = envelope(std::max(low, covered.low), 1 / range_) *
              std::max(covered.low / std::max<double>(low, kTouching), 1.0) *
              (1 + kRoundingAllowance);
    const double least = clamped(low, covered.low, covered.high);
    const double most = clamped(high, covered.low, covered.high);
    const Cubic half_widths = powers_up_to_cube((most - least) / 2);
    const Cubic distances = powers_up_to_cube(most);
    // The cubic is given a covered height, which may be farther off than the drone is.
    const Cubic offsets = powers_up_to_cube(std::sqrt(
        squared(high) + squared(clamped(0.0, coverage_.height.low, coverage_.height.high))));
    extra_ = {};
    for (int rate = 0; rate < kPowers; ++rate) {
      const Cubic local = recentred(radial_[rate], (least + most) / 2);
      for (int d = 0; rate + d < kPowers; ++d) {
        local_[d][rate] = local[d] * half_widths[d];
        for (int p = 0; rate + d + p < kPowers; ++p) {
          for (int q = 0; rate + d + p + q < kPowers; ++q)
            extra_[rate][q] += directional_[rate][d][p][q] * distances[d] * offsets[p];
        }
      }
    }
  }

  /// Expands about the middle of each cell, and takes every term but the constant at its worst.
  void raise(std::array<float, kRates>& ceiling, const RateCells& cells) const {
    Cubic extra{};
    for (int rate = 0; rate < kPowers; ++rate)
      extra[rate] = extra_[rate][0] + swing<kDegree>(extra_[rate], cells.speed);
    for (int rate = 0; rate < kRates; ++rate) {
      const double centre = cells.centre[rate];
      const double half = cells.half_width[rate];
      const Cubic middle = recentred(local_[0], centre);
      const double bound = middle[0] + swing<kDegree>(middle, half) +
                           largest_magnitude<2>(local_[1], centre, half) +
                           largest_magnitude<1>(local_[2], centre, half) + std::abs(local_[3][0]) +
                           extra[0] + swing<kDegree>(extra, std::abs(centre) + half);
      ceiling[rate] = maximum(ceiling[rate], static_cast<float>(factor_ * cells.pace * bound));
    }
  }

 private:
  template <class Element>
  using ByPower = std::array<Element, kPowers>;

  Coverage coverage_;
  double range_;
  ByPower<Cubic> radial_{};                         // [power of ddot][of d]
  ByPower<ByPower<ByPower<Cubic>>> directional_{};  // [of ddot][of d][of position][of velocity]
  double factor_ = 0;                               // the envelope, and looming by nearness
  ByPower<Cubic> local_{};                          // [of the distance's offset][of ddot]
  ByPower<Cubic> extra_{};                          // the directional part: [of |ddot|][of speed]
};

}  // namespace

ZoneTable::ZoneTable(const Model& model, double vehicle_speed) : range_(model.range) {
  if (!std::isfinite(range_)) return;  // a bare polynomial is bounded nowhere
  std::vector<RateCells> rates;
  rates.reserve(sheets_.size());
  for (std::size_t i = 0; i < sheets_.size(); ++i) {
    sheets_[i].speed = kSpeedFactors[i] * vehicle_speed;
    rates.emplace_back(sheets_[i].speed, model.coverage.speed);
  }
  ModelBound bound(model);
  for (int cell = kDistances - 1; cell >= 0; --cell) {
    bound.set_distances(distance_at(cell), distance_at(cell + 1));
    for (std::size_t i = 0; i < sheets_.size(); ++i) {
      auto& ceiling = sheets_[i].ceiling;
      if (cell + 1 < kDistances) ceiling[cell] = ceiling[cell + 1];
      bound.raise(ceiling[cell], rates[i]);
    }
  }
}

// The cells are narrowest near the person, where thresholds are met.
double ZoneTable::distance_at(int edge) const noexcept {
  return range_ * squared(static_cast<double>(edge) / kDistances);
}

double ZoneTable::coarse_level(double level) noexcept {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(level) >> kFineBits << kFineBits);
}

Zone ZoneTable::zone(double level, double relative_speed) noexcept {
  for (Sheet& sheet : sheets_) {
    if (relative_speed >= sheet.speed) continue;
    Fitted& kept = sheet.fitted[(std::bit_cast<std::uint64_t>(level) >> kFineBits) % kKeptZones];
    if (kept.level != level) kept = {level, fit_zone(sheet, level)};
    return kept.zone;
  }
  return {squared(range_), 0, 0, range_};
}

Zone ZoneTable::fit_zone(const Sheet& sheet, double level) const noexcept {
  std::array<double, kRates> calm_beyond{};
  for (int rate = 0; rate < kRates; ++rate) {
    const auto& ceiling = sheet.ceiling;
    const auto* calm = std::partition_point(ceiling.begin(), ceiling.end(),
                                            [&](const auto& most) { return most[rate] >= level; });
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
      const double slowest = std::abs(rate_at(approaches ? rate + 1 : rate, sheet.speed));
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
