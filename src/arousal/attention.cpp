#include "berth/arousal/attention.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "berth/math/scalar.h"

namespace berth::arousal {

double Attention::widening(double predicted) const noexcept {
  return std::sqrt(1 + squared(noise_growth * std::max(predicted, 0.0)));
}

Emissions::Gaussian Emissions::Gaussian::weighing(double weight, double mean,
                                                  double deviation) noexcept {
  return {mean, 0.5 / squared(deviation),
          std::log(weight / (deviation * std::sqrt(2 * std::numbers::pi)))};
}

double Emissions::Gaussian::log_density(double value) const noexcept {
  return log_peak - half_precision * squared(value - mean);
}

Emissions::Emissions(const Attention& attention) noexcept
    : noise_(Gaussian::weighing(1, 0, attention.noise)) {
  for (int k = 0; k < kMostComponents; ++k) {
    mixture_[k] =
        Gaussian::weighing(attention.weights[k], attention.means[k], attention.deviations[k]);
    if (attention.weights[k] > 0) components_ = k + 1;
  }
}

Emissions::Densities Emissions::of(double activation, double predicted,
                                   double widening) const noexcept {
  const double log_attending = noise_.log_density((activation - predicted) / widening);
  Densities densities{0, 0, {}, log_attending};
  for (int k = 0; k < components_; ++k) {
    densities.components[k] = mixture_[k].log_density(activation);
    densities.log_scale = std::max(densities.log_scale, densities.components[k]);
  }
  densities.attending = std::exp(log_attending - densities.log_scale) / widening;
  for (int k = 0; k < components_; ++k) {
    densities.components[k] = std::exp(densities.components[k] - densities.log_scale);
    densities.distracted += densities.components[k];
  }
  return densities;
}

AttentionFilter::AttentionFilter(const Attention& attention, double gain) noexcept
    : attention_(attention),
      emissions_(attention),
      gain_(gain),
      attending_(attention.usual_share()) {}

double AttentionFilter::update(double time, double activation, double predicted) noexcept {
  if (!std::isfinite(time) || time <= last_time_) return attending_;
  const double periods = (time - std::exchange(last_time_, time)) / attention_.period;
  const double memory = std::max(1 - attention_.lapse - attention_.recovery, 0.0);
  attending_ = std::lerp(attention_.usual_share(), attending_, std::pow(memory, periods));

  const double expected = lagged(time, predicted);
  const Emissions::Densities densities =
      emissions_.of(activation / gain_, expected, attention_.widening(expected));
  // Samples that come faster than the study's say no more in a period than one of its did.
  const double share = std::min(periods, 1.0);
  const double if_attending = attending_ * std::pow(densities.attending, share);
  const double total = if_attending + (1 - attending_) * std::pow(densities.distracted, share);
  if (total > 0) attending_ = if_attending / total;  // not so after a NaN
  return attending_;
}

double AttentionFilter::lagged(double time, double predicted) noexcept {
  const auto at = [&](std::size_t index) -> Prediction& { return past_[index % kRemembered]; };
  const double then = time - attention_.lag;
  while (oldest_ + 1 < end_ && at(oldest_ + 1).time <= then) ++oldest_;
  // Spaced so that one lag's worth fills half of the ring, at any rate.
  const double spacing = 2 * attention_.lag / kRemembered;
  const Prediction now{time, predicted};
  const Prediction before = end_ > 0 ? at(oldest_) : now;
  const Prediction after = oldest_ + 1 < end_ ? at(oldest_ + 1) : now;
  if (end_ == 0 || time - at(end_ - 1).time >= spacing) at(end_++) = now;

  if (after.time <= then) return after.value;
  if (before.time > then) return std::nan("");
  return std::lerp(before.value, after.value, (then - before.time) / (after.time - before.time));
}

}  // namespace berth::arousal
