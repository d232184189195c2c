#include "search.h"

#include "berth/math/statistics.h"

namespace berth::fit {
namespace {

// A wrong lag can make up for an envelope that does not suit, so each lag gets the best of these.
constexpr std::array kRanges{12.0, 15.0, 20.0, 30.0};

bool fears_retreat(const Basis& basis, const Weights& weights) {
  using namespace arousal;
  constexpr double kClearly = 1.15;
  const auto felt_at = [&](double deviations) {
    Features features{};
    features[kDdot] = deviations - basis.mean[kDdot] * basis.inverse_scale[kDdot];
    double sum = 0;
    for (const double distance : {kNear / 3, kNear / 2, kNear}) {
      features[kD] = (distance - basis.mean[kD]) * basis.inverse_scale[kD];
      sum += horner<kDegree>(weights.data(), features);
    }
    return sum;
  };
  return felt_at(1) > kClearly * std::abs(felt_at(-1));
}

LagScore score(double lag, Samples samples, const Ridge& ridge, std::span<const float> trust) {
  Spread responses;
  for (std::size_t i = 0; i < samples.size(); ++i)
    responses.add(samples.response[i], trust.empty() ? 1 : trust[i]);
  LagScore best{lag, -kInfinity, false};
  for (const double range : kRanges) {
    samples.set_range(range);
    const Moments moments = moments_of(samples, trust, ridge);
    const Weights weights = solve(samples.basis, moments, ridge);
    const double explained =
        1 - moments.squared_error(weights) / (responses.count() * responses.variance());
    if (explained > best.explained) best = {lag, explained, fears_retreat(samples.basis, weights)};
  }
  return best;
}

/// Scores the lags about `spacing` apart that lie within `reach` of the selection's own.
std::vector<LagScore> scan(const Study& study, const Selection& selection, const Ridge& ridge,
                           double spacing, double reach, std::span<const float> trust,
                           double blur = 0) {
  const double period = usual_period(selection);
  const std::ptrdiff_t rows = std::max(std::lround(spacing / period), 1L);
  const double step = period * static_cast<double>(rows);
  const long steps = std::max(std::lround(reach / step), 1L);
  std::vector<LagScore> scores;
  for (long i = -steps; i <= steps; ++i) {
    const double lag = selection.lag + step * static_cast<double>(i);
    if (!Range{-period / 2, kLongestSearchedLag + period / 2}.holds(lag)) continue;
    scores.push_back(score(
        std::max(std::round(1e4 * lag) / 1e4, 0.0),
        gather_shifted(study, selection, {i * rows, std::lround(blur / period), kRanges.back()}),
        ridge, trust));
  }
  return scores;
}

}  // namespace

double usual_period(const Selection& selection) {
  std::vector<double> periods;
  for (const Reading& reading : selection.readings) {
    if (reading.gain > 0) periods.push_back(reading.period);
  }
  return periods.empty() ? Reading{}.period : quantile(periods, 0.5);
}

Weights rough_fit(const Study& study, const Selection& selection, const Ridge& ridge) {
  const Samples samples = gather(study, selection);
  return samples.basis.in_raw_units(solve(samples.basis, moments_of(samples, {}, ridge), ridge));
}

std::vector<LagScore> score_lags(const Study& study, Selection selection) {
  const double period = usual_period(selection);
  selection.range = kUsualRange;
  selection.lag = period * std::round(kLongestSearchedLag / 2 / period);
  return scan(study, selection, Ridge{}, 0.2, kLongestSearchedLag / 2, {});
}

double best_lag(std::span<const LagScore> scores) {
  const auto rank = [](const LagScore& score) {
    return std::pair(!score.fears_retreat, score.explained);
  };
  const auto best =
      std::max_element(scores.begin(), scores.end(),
                       [&](const LagScore& a, const LagScore& b) { return rank(a) < rank(b); });
  return best == scores.end() ? 0 : best->lag;
}

double refine_lag(const Study& study, Selection selection, const Ridge& ridge,
                  bool weighs_attention) {
  selection.range = kUsualRange;
  constexpr double kSpacing = 0.1;  // s
  constexpr double kReach = 0.3;
  if (weighs_attention) {
    const Samples samples = gather(study, selection);
    if (samples.size() == 0) return selection.lag;
    const std::vector<float> trust = run_em(samples, {.ridge = ridge}).attending;
    return best_lag(scan(study, selection, ridge, kSpacing, kReach, trust));
  }
  // Bursts are smeared in time, by the skin and by the decomposition. Unless the robot's motion is
  // smeared to match, that passes for a shorter lag.
  constexpr double kBlur = 0.3;  // s
  std::vector<LagScore> scores = scan(study, selection, ridge, kSpacing, kReach, {});
  for (const LagScore& blurred : scan(study, selection, ridge, kSpacing, kReach, {}, kBlur))
    scores.push_back(blurred);
  return best_lag(scores);
}

}  // namespace berth::fit
