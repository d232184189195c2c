#include "analysis.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "smoothing.h"
#include "tonic.h"

namespace berth::eda {
namespace {

constexpr std::size_t kMostSamplesUndecimated = 3000;
constexpr std::size_t kRoughSamples = 40'000;
constexpr double kCoarseRate = 4;     // Hz
constexpr double kRateSlack = 1.001;  // rounded stamps must not turn 16 Hz into 15.99
constexpr double kHumWindow = 0.1;    // s: whole cycles of both 50 and 60 Hz

/// Each kept sample is a short mean, so that noise and mains hum do not fold into the copy.
std::vector<double> decimated(std::span<const double> values, std::size_t factor, double rate) {
  const auto reach = std::min(static_cast<std::size_t>(kHumWindow / 2 * rate), factor / 2);
  std::vector<double> kept;
  for (std::size_t i = 0; i < values.size(); i += factor) {
    const std::span<const double> window =
        Stretch{i - std::min(i, reach), std::min(i + reach + 1, values.size())}.of(values);
    kept.push_back(std::accumulate(window.begin(), window.end(), 0.0) /
                   static_cast<double>(window.size()));
  }
  return kept;
}

std::size_t decimation_factor(std::size_t samples, double rate) {
  if (samples <= kMostSamplesUndecimated) return 1;
  return static_cast<std::size_t>(std::max(1.0, kRateSlack * rate / kCoarseRate));
}

std::size_t rough_step(std::size_t samples, std::size_t factor) {
  std::size_t step = std::min(samples / kRoughSamples + 1, factor);
  while (factor % step != 0) ++step;
  return step;
}

}  // namespace

Analysis::Analysis(std::span<const double> conductance, std::span<const Stretch> stretches,
                   double rate, double knot_spacing)
    : rate_(rate),
      knot_spacing_(knot_spacing),
      factor_(decimation_factor(conductance.size(), rate)),
      rough_step_(rough_step(conductance.size(), factor_)) {
  for (const Stretch& stretch : stretches) {
    Prepared& prepared = stretches_.emplace_back();
    prepared.smooth = smoothed_with_lead_in(stretch.of(conductance), rate);
    for (std::size_t i = 0; i < stretch.size(); i += rough_step_) {
      const double* three = &prepared.smooth[i];
      prepared.smooth_triples.insert(prepared.smooth_triples.end(), three, three + 3);
    }
    prepared.decimated = decimated(stretch.of(conductance), factor_, rate);
    prepared.smooth_decimated =
        smoothed_with_lead_in(prepared.decimated, rate / static_cast<double>(factor_));
  }
}

Analysis::Parts Analysis::parts(const Tau& tau, bool rough) const {
  const double coarse_rate = rate_ / static_cast<double>(factor_);
  const Response coarse(tau, coarse_rate);
  const Response fine(tau, rate_);
  const std::size_t step = rough ? rough_step_ : 1;
  Parts parts{};
  for (const Prepared& stretch : stretches_) {
    const Pchip knots = tonic_driver(stretch.decimated, coarse.deconvolve(stretch.smooth_decimated),
                                     coarse, coarse_rate, knot_spacing_);
    std::vector<double>& activation = parts.activations.emplace_back(
        rough ? fine.deconvolve(stretch.smooth_triples, 3) : fine.deconvolve(stretch.smooth));
    // The tonic driver is too slow for smoothing to change it.
    const std::vector<double>& tonic =
        parts.tonic_drivers.emplace_back(knots.sampled(activation.size(), factor_ / step));
    std::transform(activation.begin(), activation.end(), tonic.begin(), activation.begin(),
                   std::minus<>());
  }
  parts.criterion = criterion_of(parts.activations, rate_ / static_cast<double>(step));
  return parts;
}

}  // namespace berth::eda
