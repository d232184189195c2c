#include "held_out.h"

#include "gains.h"

namespace berth::fit {
namespace {

constexpr std::size_t kFolds = 8;
constexpr std::array kRidgeLadder{kInfinity, 1.0, 0.1, 0.01, 1e-3};
// The side matters most near the person, where x and y are small, so these terms need large
// weights.
constexpr std::array kSidedLadder{kInfinity, 1e-3};
// Subjects who all saw the same few paths cannot reveal a fit that is wild off them.
constexpr double kLeastRidgeOnFewBearings = 0.1;
// A less usual choice must remove an error of this size, as a share of the responses' root mean
// square.
constexpr double kWorthwhile = 0.02;

/// The first that is about as small as any.
std::size_t first_good(const std::vector<double>& errors) {
  const double good = *std::min_element(errors.begin(), errors.end()) + squared(kWorthwhile);
  std::size_t index = 0;
  while (errors[index] > good) ++index;
  return index;
}

}  // namespace

std::vector<float> trust_in(const Samples& samples, std::span<const float> attending) {
  constexpr double kHalfWeightAt = 8;  // m
  std::vector<float> trust(samples.size());
  for (std::size_t i = 0; i < trust.size(); ++i) {
    const double remoteness = squared(squared(samples.distance(i) / kHalfWeightAt));
    trust[i] = static_cast<float>((attending.empty() ? 1 : attending[i]) * 2 / (1 + remoteness));
  }
  return trust;
}

double choose_range(Samples samples, std::span<const float> trust, const Ridge& ridge) {
  constexpr std::array kRanges{kUsualRange, 30.0, 15.0};
  std::vector<double> errors;
  for (const double range : kRanges) {
    samples.set_range(range);
    errors.push_back(Folds(samples, trust, ridge).held_out_error(ridge));
  }
  return kRanges[first_good(errors)];
}

Folds::Folds(const Samples& samples, std::span<const float> trust, const Ridge& loosest)
    : basis_(samples.basis), inside_(kFolds, Moments(loosest)), outside_(inside_) {
  std::size_t fold = 0;
  for (auto run = samples.runs.begin(); run != samples.runs.end(); fold = (fold + 1) % kFolds) {
    const Run first = *run;
    std::size_t size = 0;
    for (; run != samples.runs.end() && run->group == first.group; ++run) size += run->count;
    inside_[fold].add(samples, trust, first.first, size);
    fold_of_group_.resize(first.group + 1, fold);
  }
  for (std::size_t left_out = 0; left_out < kFolds; ++left_out) {
    for (std::size_t other = 0; other < kFolds; ++other) {
      if (other != left_out) outside_[left_out].add(inside_[other]);
    }
  }
}

double Folds::held_out_error(const Ridge& ridge) const {
  double error = 0;
  double squares = 0;
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    error += inside_[fold].squared_error(solve(basis_, outside_[fold], ridge));
    squares += inside_[fold].squares;
  }
  return error / squares;
}

Ridge Folds::choose_ridge(bool covers_bearings) const {
  Ridge ridge;
  const auto relax = [&](double& weight, std::span<const double> ladder, double least) {
    std::vector<double> errors;
    for (const double rung : ladder) {
      weight = rung;
      if (rung >= least) errors.push_back(held_out_error(ridge));
    }
    weight = ladder[first_good(errors)];
  };
  relax(ridge.vertical, kRidgeLadder, 0);
  relax(ridge.sided, kSidedLadder, 0);
  relax(ridge.directional, kRidgeLadder, covers_bearings ? 0 : kLeastRidgeOnFewBearings);
  return ridge;
}

std::vector<Trend> Folds::trends(const Study& study, const Selection& selection,
                                 const Ridge& ridge) const {
  std::vector<Weights> fits;
  fits.reserve(kFolds);
  for (const Moments& moments : outside_)
    fits.push_back(basis_.in_raw_units(solve(basis_, moments, ridge)));
  std::vector<Trend> groups(study.subjects.size() * selection.parts);
  for (std::size_t subject = 0; subject < study.subjects.size(); ++subject) {
    const auto add = [&](std::size_t row, const Features& features, double response) {
      const std::size_t group = selection.group_of(study, subject, row);
      const std::size_t fold = group < fold_of_group_.size() ? fold_of_group_[group] : 0;
      groups[group].add(value_at(features, fits[fold], selection.range), response);
    };
    for_each_sample(study, subject, selection, add);
  }
  return groups;
}

double gain_of(const Trend& trend) { return trend.correlation() * std::abs(trend.correlation()); }

bool rises_beyond_chance(std::span<const Trend> groups) {
  Spread correlations;
  for (const Trend& group : groups) {
    if (group.varies()) correlations.add(group.correlation());
  }
  const double freedom = correlations.count() - 1;
  if (freedom < 2) return false;
  const double critical = 2.58 + 4.9 / freedom + 13 / squared(freedom);  // Student's t, to 12%
  return correlations.mean() * std::sqrt(freedom) > critical * correlations.deviation();
}

}  // namespace berth::fit
