// Judging a fit on subjects that it has not seen.
#pragma once

#include "berth/fit/regression.h"
#include "berth/math/statistics.h"

namespace berth::fit {

/// Weighs each sample by its chance of attention, if there is one, and by its nearness: thresholds
/// are met near the person, but most samples are far off.
std::vector<float> trust_in(const Samples& samples, std::span<const float> attending);

/// The range whose envelope best suits how the response falls with distance.
double choose_range(Samples samples, std::span<const float> trust, const Ridge& ridge);

/// The groups of a study, dealt into folds.
class Folds {
 public:
  /// `trust` weighs the samples, as in `Moments::add`. No fit may have a term that `loosest` leaves
  /// out.
  Folds(const Samples& samples, std::span<const float> trust, const Ridge& loosest);

  /// The squared error on held-out groups, as a share of their squared responses.
  [[nodiscard]] double held_out_error(const Ridge& ridge) const;

  /// The strictest ridge that predicts held-out groups about as well as any. Terms in direction
  /// are let go further if the passes came from all round.
  [[nodiscard]] Ridge choose_ridge(bool covers_bearings) const;

  /// For each group, non-responders too, its responses against a fit that left it out.
  [[nodiscard]] std::vector<Trend> trends(const Study& study, const Selection& selection,
                                          const Ridge& ridge) const;

 private:
  Basis basis_;
  std::vector<std::size_t> fold_of_group_;
  std::vector<Moments> inside_;
  std::vector<Moments> outside_;
};

/// The share of the variance that a trend explains, with the sign of its slope.
double gain_of(const Trend& trend);

/// Whether the groups' correlations are above 0 by more than chance: a one-sided t test at about
/// 0.5%. Samples are far from independent, but groups are.
bool rises_beyond_chance(std::span<const Trend> groups);

}  // namespace berth::fit
