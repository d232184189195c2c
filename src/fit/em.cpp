#include "berth/fit/em.h"

#include "berth/math/statistics.h"

namespace berth::fit {
namespace {

using arousal::Attention;
using arousal::Emissions;

// Keeps both states reachable, so that no sample is impossible.
constexpr double kLeastChance = 1e-6;

double chance(double part, double whole) {
  return clamped(part / std::max(whole, kLeastChance), kLeastChance, 1 - kLeastChance);
}

/// The expected counts and sums of one E step.
struct Expectations {
  Smoothed smoothed;
  Spread first_attending;
  double could_lapse = 0;
  double could_recover = 0;
  std::array<Spread, arousal::kMostComponents> components;
};

class Em {
 public:
  Em(const Samples& samples, const EmOptions& options) : samples_(samples), options_(options) {
    Spread spread;
    for (const float response : samples.response) spread.add(response);
    floor_ = options.least_deviation * spread.deviation();
    summary_.attending.assign(samples.size(), 1);
    summary_.attention.noise_growth = options.noise_growth / spread.deviation();

    summary_.weights = solve(samples.basis, moments_of(samples, {}, options.ridge), options.ridge);
    widenings_.reserve(samples.size());
    for (const Run& run : samples.runs) {
      for (const double predicted : predict_for(run))
        widenings_.push_back(static_cast<float>(summary_.attention.widening(predicted)));
    }
    fit_response();
    for (int k = 0; k < options.components; ++k) {
      summary_.attention.weights[k] = 1.0 / options.components;
      summary_.attention.means[k] = quantile(samples.response, 1 - 0.5 / (1 + 4 * k));
      summary_.attention.deviations[k] = spread.deviation();
    }
  }

  EmSummary run() && {
    std::vector<double>& likelihoods = summary_.likelihoods;
    while (true) {
      const Expectations expected = expect();
      const double likelihood =
          expected.smoothed.log_likelihood / static_cast<double>(samples_.size()) -
          penalty(summary_.weights, options_.ridge) / (2 * squared(summary_.attention.noise));
      summary_.converged =
          !likelihoods.empty() && likelihood - likelihoods.back() < options_.tolerance;
      likelihoods.push_back(likelihood);
      if (summary_.converged || std::ssize(likelihoods) >= options_.most_iterations) break;
      maximise(expected);
    }
    return std::move(summary_);
  }

 private:
  const std::vector<double>& predict_for(const Run& run) {
    predicted_.resize(run.count);
    predict(samples_, summary_.weights, run.first, predicted_);
    return predicted_;
  }

  Expectations expect() {
    const Emissions emissions(summary_.attention);
    Expectations expected;
    for (const Run& run : samples_.runs) {
      const std::vector<double>& predicted = predict_for(run);
      densities_.resize(run.count);
      attending_.resize(run.count);
      for (std::size_t i = 0; i < run.count; ++i) {
        densities_[i] =
            emissions.of(samples_.response[run.first + i], predicted[i], widenings_[run.first + i]);
      }
      const Smoothed smoothed =
          forward_backward(summary_.attention, first_attending_, densities_, attending_);
      expected.smoothed.log_likelihood += smoothed.log_likelihood;
      expected.smoothed.lapses += smoothed.lapses;
      expected.smoothed.recoveries += smoothed.recoveries;
      expected.first_attending.add(attending_[0]);
      tally(run, expected);
    }
    return expected;
  }

  void tally(const Run& run, Expectations& expected) {
    for (std::size_t i = 0; i < run.count; ++i) {
      summary_.attending[run.first + i] = static_cast<float>(attending_[i]);
      const double distracted = 1 - attending_[i];
      if (i + 1 < run.count) {
        expected.could_lapse += attending_[i];
        expected.could_recover += distracted;
      }
      if (distracted <= 0) continue;
      for (int k = 0; k < options_.components; ++k) {
        expected.components[k].add(
            samples_.response[run.first + i],
            distracted * densities_[i].components[k] / densities_[i].distracted);
      }
    }
  }

  void maximise(const Expectations& expected) {
    Attention& attention = summary_.attention;
    first_attending_ = chance(expected.first_attending.mean(), 1);
    attention.lapse = chance(expected.smoothed.lapses, expected.could_lapse);
    attention.recovery = chance(expected.smoothed.recoveries, expected.could_recover);

    double distracted = 0;
    for (const Spread& component : expected.components) distracted += component.count();
    for (int k = 0; k < options_.components && distracted > 0; ++k) {
      const Spread& component = expected.components[k];
      attention.weights[k] = component.count() / distracted;
      if (component.count() == 0) continue;
      attention.means[k] = component.mean();
      attention.deviations[k] = std::max(component.deviation(), floor_);
    }

    fit_response();
  }

  void fit_response() {
    double attending = 0;
    trust_.resize(samples_.size());
    for (std::size_t i = 0; i < samples_.size(); ++i) {
      attending += summary_.attending[i];
      trust_[i] = summary_.attending[i] / squared(widenings_[i]);
    }
    const Moments moments = moments_of(samples_, trust_, options_.ridge);
    if (!options_.holds_weights) summary_.weights = solve(samples_.basis, moments, options_.ridge);
    // The penalty is scaled by the noise, so it belongs in the noise's own update: without it the
    // likelihood could fall.
    const double misfit = moments.squared_error(summary_.weights) +
                          moments.count * penalty(summary_.weights, options_.ridge);
    summary_.attention.noise =
        std::max(std::sqrt(misfit / std::max(attending, kLeastChance)), floor_);
  }

  const Samples& samples_;
  const EmOptions& options_;
  double floor_;
  double first_attending_ = 0.9;
  EmSummary summary_;
  std::vector<float> widenings_;  // fixed at the start, so that each M step is exact
  std::vector<float> trust_;
  std::vector<double> predicted_;  // these three are for one run
  std::vector<Emissions::Densities> densities_;
  std::vector<double> attending_;
};

}  // namespace

Smoothed forward_backward(const Attention& attention, double first_attending,
                          std::span<const Emissions::Densities> densities,
                          std::span<double> attending) {
  const auto next_attending = [&](double now) {
    return now * (1 - attention.lapse) + (1 - now) * attention.recovery;
  };
  Smoothed smoothed;
  double prior = first_attending;
  double product = 1;  // of the scales whose logarithm is not yet taken
  for (std::size_t i = 0; i < densities.size(); ++i) {
    const double if_attending = prior * densities[i].attending;
    const double scale = if_attending + (1 - prior) * densities[i].distracted;
    attending[i] = if_attending / scale;
    prior = next_attending(attending[i]);
    smoothed.log_likelihood += densities[i].log_scale;
    product *= scale;
    if (i % 16 == 0) smoothed.log_likelihood += std::log(std::exchange(product, 1));
  }
  smoothed.log_likelihood += std::log(product);

  // Backwards, each filtered probability is corrected by how the next one changed.
  for (std::size_t i = densities.size(); i-- > 1;) {
    const double filtered = attending[i - 1];
    const double foreseen = next_attending(filtered);
    const double to_attending = attending[i] / foreseen;
    const double to_distracted = (1 - attending[i]) / (1 - foreseen);
    const double lapse = filtered * attention.lapse * to_distracted;
    smoothed.lapses += lapse;
    smoothed.recoveries += (1 - filtered) * attention.recovery * to_attending;
    attending[i - 1] =
        filtered < 1 ? std::min(lapse + filtered * (1 - attention.lapse) * to_attending, 1.0) : 1;
  }
  return smoothed;
}

EmSummary run_em(const Samples& samples, const EmOptions& options) {
  return Em(samples, options).run();
}

}  // namespace berth::fit
