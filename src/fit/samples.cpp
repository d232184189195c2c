#include "berth/fit/samples.h"

#include "berth/math/statistics.h"

namespace berth::fit {
namespace {

constexpr double kConstant = 0.01;  // m or m/s; a feature that varies less is dropped
// A feature that barely varies is not blown up to the size of the rest, so the ridge restrains it.
constexpr double kLeastScale = 0.5;
constexpr double kGap = 3.5;                  // periods
constexpr std::size_t kLongestRun = 100'000;  // bounds the memory of forward-backward

void standardise(Samples& samples) {
  for (int feature = 0; feature < kFeatures; ++feature) {
    Spread spread;
    for (const float value : samples.features[feature]) spread.add(value);
    samples.basis.mean[feature] = spread.count() > 0 ? spread.mean() : 0;
    if (spread.deviation() > kConstant) {
      samples.basis.inverse_scale[feature] = 1 / std::max(spread.deviation(), kLeastScale);
    }
    const double mean = samples.basis.mean[feature];
    const double inverse_scale = samples.basis.inverse_scale[feature];
    for (float& value : samples.features[feature])
      value = static_cast<float>((value - mean) * inverse_scale);
  }
}

/// `describe(subject, row, features)` may change the features.
template <class Describe>
Samples gather_with(const Study& study, const Selection& selection, const Describe& describe) {
  Samples samples;
  for (std::size_t subject = 0; subject < study.subjects.size(); ++subject) {
    const std::vector<Observation>& rows = study.subjects[subject].rows;
    const Reading& reading = selection.readings[subject];
    if (reading.gain == 0) continue;
    const double longest_step = kGap * reading.period * static_cast<double>(selection.stride);
    const auto continues = [&](const Run& run, std::size_t row, std::size_t group) {
      return run.group == group && run.count < kLongestRun &&
             run.first_row + run.count * selection.stride == row &&
             rows[row].time - rows[row - selection.stride].time < longest_step;
    };
    const auto append = [&](std::size_t row, Features features, double response) {
      describe(subject, row, features);
      const std::size_t group = selection.group_of(study, subject, row);
      if (samples.runs.empty() || !continues(samples.runs.back(), row, group))
        samples.runs.push_back({samples.size(), 0, subject, group, row});
      ++samples.runs.back().count;
      for (int i = 0; i < kFeatures; ++i)
        samples.features[i].push_back(static_cast<float>(features[i]));
      samples.envelope.push_back(
          static_cast<float>(arousal::envelope(features[arousal::kD], 1 / selection.range)));
      samples.response.push_back(static_cast<float>(response / reading.gain));
    };
    for_each_sample(study, subject, selection, append);
  }
  standardise(samples);
  return samples;
}

}  // namespace

Weights Basis::in_raw_units(const Weights& weights) const {
  Weights raw = weights;
  for (int feature = 0; feature < kFeatures; ++feature) {
    Weights expanded{};
    for (int term = 0; term < arousal::kTerms; ++term) {
      if (raw[term] == 0) continue;
      // The binomial expansion of ((x - mean) × inverse_scale)^power, from its highest term down.
      auto powers = arousal::powers_of(term);
      double weight = raw[term] * std::pow(inverse_scale[feature], powers[feature]);
      for (int taken = 1; powers[feature] >= 0; ++taken) {
        expanded[term_index(powers, arousal::kDegree)] += weight;
        weight *= -mean[feature] * powers[feature]-- / taken;
      }
    }
    raw = expanded;
  }
  return raw;
}

double Samples::distance(std::size_t sample) const {
  const double scale = basis.has(arousal::kD) ? 1 / basis.inverse_scale[arousal::kD] : 0;
  return basis.mean[arousal::kD] + scale * features[arousal::kD][sample];
}

void Samples::set_range(double range) {
  for (std::size_t i = 0; i < size(); ++i)
    envelope[i] = static_cast<float>(arousal::envelope(distance(i), 1 / range));
}

Samples gather(const Study& study, const Selection& selection) {
  return gather_with(study, selection, [](auto&&...) {});
}

Samples gather_shifted(const Study& study, const Selection& selection, const Shift& shift) {
  return gather_with(
      study, selection, [&](std::size_t subject, std::size_t row, Features& features) {
        const std::vector<Observation>& rows = study.subjects[subject].rows;
        const auto earlier_by = [&](std::ptrdiff_t count) {
          const std::size_t earlier = row - count;  // wraps round before the first
          const double longest = selection.readings[subject].period *
                                 (1.5 * std::abs(static_cast<double>(count)) + kGap);
          if (earlier < rows.size() && rows[earlier].has_robot() &&
              norm(rows[earlier].velocity) <= selection.top_speed &&
              std::abs(rows[row].time - rows[earlier].time) < longest)
            return features_of(rows[earlier]);
          Features absent = features;
          absent[arousal::kD] = shift.absent_distance;
          return absent;
        };
        features = shift.blur == 0
                       ? earlier_by(shift.rows)
                       : (1.0 / 3) * (earlier_by(shift.rows - shift.blur) + earlier_by(shift.rows) +
                                      earlier_by(shift.rows + shift.blur));
      });
}

}  // namespace berth::fit
