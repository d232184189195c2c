// While the nerve rests, three evenly spaced levels obey  y₂ - (p + q) y₁ + p q y₀ = tonic,  where
// p and q are the response's poles. A burst can only add to the left side. So the poles are those
// that lay the most triples flat along the lower edge of the rest, which reweighted least squares
// finds.
#include "recovery.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "berth/math/statistics.h"

namespace berth::eda {
namespace {

// A level is the mean of two blocks. Shorter ones would follow the noise, and longer ones would
// seldom fit between bursts.
constexpr double kBlock = 1;  // s
// The tonic level is taken to be straight over a window of about so many triples.
constexpr std::size_t kWindow = 40;
constexpr std::size_t kShortestWindow = 15;

constexpr int kIterations = 12;      // of each stage
constexpr double kEdgeShare = 0.15;  // of the triples lie below the edge that the first stage finds
constexpr double kLeastMiss = 1e-6;  // µS
constexpr double kLeastClarity = 3;  // the resting levels' spread over their noise
constexpr double kShortestTau = 0.25;  // s
constexpr int kStepsPerOctave = 24;
constexpr int kRises = 4 * kStepsPerOctave;   // to 4 s
constexpr int kDecays = 6 * kStepsPerOctave;  // to 16 s

using Window = std::vector<Vec3>;  // of triples, each with its earliest level first
using Scatter = std::array<Vec3, 3>;

std::vector<Window> windows_of(std::span<const double> conductance,
                               std::span<const Stretch> stretches, std::size_t block) {
  std::vector<Window> windows;
  for (const Stretch& stretch : stretches) {
    std::vector<double> levels;
    for (std::size_t first = stretch.begin; first + 2 * block <= stretch.end; first += block) {
      const std::span<const double> values = conductance.subspan(first, 2 * block);
      levels.push_back(std::reduce(values.begin(), values.end()) / static_cast<double>(2 * block));
    }
    if (levels.size() < kShortestWindow + 4) continue;
    const std::size_t triples = levels.size() - 4;
    const std::size_t count = std::max<std::size_t>((triples + kWindow / 2) / kWindow, 1);
    const std::size_t first = windows.size();
    windows.resize(first + count);
    for (std::size_t i = 0; i < triples; ++i)
      windows[first + i * count / triples].push_back({levels[i], levels[i + 2], levels[i + 4]});
  }
  return windows;
}

/// The triples less each window's weighted line, end to end.
std::vector<Vec3> detrended(std::span<const Window> windows, std::span<const double> weights) {
  std::vector<Vec3> triples;
  for (const Window& window : windows) {
    std::array<Trend, 3> lines;
    for (std::size_t i = 0; i < window.size(); ++i) {
      for (int level = 0; level < 3; ++level)
        lines[level].add(static_cast<double>(i), window[i][level], weights[triples.size() + i]);
    }
    const Vec3 start = make_vec<3>([&](int level) { return lines[level].at(0); });
    const Vec3 slope = make_vec<3>([&](int level) { return lines[level].slope(); });
    for (std::size_t i = 0; i < window.size(); ++i)
      triples.push_back(window[i] - start - static_cast<double>(i) * slope);
  }
  return triples;
}

/// Per unit of weight.
Scatter scatter_of(std::span<const Vec3> triples, std::span<const double> weights) {
  const double per_weight = 1 / std::reduce(weights.begin(), weights.end());
  Scatter scatter{};
  for (std::size_t i = 0; i < triples.size(); ++i) {
    for (int row = 0; row < 3; ++row)
      scatter[row] = scatter[row] + per_weight * weights[i] * triples[i][row] * triples[i];
  }
  return scatter;
}

struct Recovery {
  Tau tau;
  Vec3 taps;  // a triple's product with them is its miss
};

/// Of all τ on a lattice, that with the least squared miss. Noise adds to a miss in proportion to
/// the size of the taps, and so favours a quick τ unless the taps `are_normalised`.
Recovery flattest(const Scatter& scatter, double spacing, bool are_normalised) {
  const auto seconds_at = [](int step) {
    return kShortestTau * std::exp2(1.0 * step / kStepsPerOctave);
  };
  std::array<double, kDecays + 1> poles{};
  for (int step = 0; step <= kDecays; ++step) poles[step] = std::exp(-spacing / seconds_at(step));
  Recovery best{};
  double least = kInfinity;
  for (int rise = 0; rise <= kRises; ++rise) {
    for (int decay = rise; decay <= kDecays; ++decay) {
      const Vec3 taps{poles[rise] * poles[decay], -poles[rise] - poles[decay], 1};
      const double cost = dot(taps, make_vec<3>([&](int row) { return dot(scatter[row], taps); })) /
                          (are_normalised ? squared_norm(taps) : 1);
      if (cost >= least) continue;
      least = cost;
      best = {{seconds_at(rise), seconds_at(decay)}, taps};
    }
  }
  return best;
}

// Both take a miss in units of the usual one. The first makes least squares a quantile regression,
// which needs no good start. The second then shuts the bursts out altogether.
double weight_for_edge(double miss) {
  return (miss > 0 ? kEdgeShare : 1 - kEdgeShare) / std::max(std::abs(miss), 0.2);
}

double weight_for_rest(double miss) {
  return miss > 0 ? 1 / squared(1 + squared(miss)) : 1 / std::max(1.0, -miss / 2);
}

}  // namespace

std::optional<Tau> measure_tau(std::span<const double> conductance,
                               std::span<const Stretch> stretches, double rate) {
  const double block =
      std::clamp(std::round(kBlock * rate), 1.0, static_cast<double>(conductance.size()));
  const std::vector<Window> windows =
      windows_of(conductance, stretches, static_cast<std::size_t>(block));
  if (windows.empty()) return std::nullopt;
  std::vector<double> weights;
  for (const Window& window : windows) weights.insert(weights.end(), window.size(), 1.0);

  for (int iteration = 0;; ++iteration) {
    const std::vector<Vec3> triples = detrended(windows, weights);
    const Scatter scatter = scatter_of(triples, weights);
    const auto [tau, taps] = flattest(scatter, 2 * block / rate, iteration > kIterations);
    std::vector<double> sizes;
    sizes.reserve(triples.size());
    for (const Vec3& triple : triples) sizes.push_back(std::abs(dot(taps, triple)));
    const double usual_miss = std::max(quantile(std::move(sizes), 0.5), kLeastMiss);
    if (iteration == 2 * kIterations) {
      const bool is_clear = std::sqrt(scatter[0][0]) > kLeastClarity * usual_miss / norm(taps);
      return is_clear ? std::optional(tau) : std::nullopt;
    }
    const auto weight_for = iteration < kIterations ? weight_for_edge : weight_for_rest;
    for (std::size_t i = 0; i < triples.size(); ++i)
      weights[i] = weight_for(dot(taps, triples[i]) / usual_miss);
  }
}

}  // namespace berth::eda
