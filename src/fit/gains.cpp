#include "gains.h"

#include "berth/math/statistics.h"

namespace berth::fit {
namespace {

// A non-responder's gain, over their own deviation, is below this share of a good responder's.
constexpr double kFaint = 0.25;

struct WeightedRatio {
  float ratio;
  float weight;
};

double weighted_median(std::vector<WeightedRatio>& ratios) {
  std::sort(ratios.begin(), ratios.end(),
            [](const WeightedRatio& a, const WeightedRatio& b) { return a.ratio < b.ratio; });
  double left = 0;
  for (const auto& [ratio, weight] : ratios) left += weight / 2;
  for (const auto& [ratio, weight] : ratios) {
    left -= weight;
    if (left <= 0) return ratio;
  }
  return 0;
}

}  // namespace

void set_gains(const Study& study, const Weights& weights, GainEstimate estimate,
               Selection& selection) {
  std::vector<double> gains;
  std::vector<double> clarities;
  std::vector<double> positive_clarities;
  for (std::size_t subject = 0; subject < study.subjects.size(); ++subject) {
    Trend trend;
    std::vector<WeightedRatio> ratios;
    for_each_sample(study, subject, selection, [&](auto, const Features& features, double y) {
      const double predicted = value_at(features, weights, selection.range);
      trend.add(predicted, y);
      if (estimate == GainEstimate::median && predicted > 0) {
        ratios.push_back(
            {static_cast<float>(y / predicted), static_cast<float>(squared(predicted))});
      }
    });
    gains.push_back(estimate == GainEstimate::median ? weighted_median(ratios) : trend.slope());
    clarities.push_back(trend.varies() ? gains.back() * trend.x.deviation() / trend.y.deviation()
                                       : 0);
    if (clarities.back() > 0) positive_clarities.push_back(clarities.back());
  }

  const double least_clarity = kFaint * quantile(positive_clarities, 0.75);
  Spread responders;
  for (std::size_t subject = 0; subject < gains.size(); ++subject) {
    if (clarities[subject] > least_clarity) responders.add(gains[subject]);
  }
  for (std::size_t subject = 0; subject < gains.size(); ++subject) {
    selection.readings[subject].gain =
        clarities[subject] > least_clarity ? gains[subject] / responders.mean() : 0;
  }
}

}  // namespace berth::fit
