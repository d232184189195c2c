// Searches for the lag, which the regression takes as given.
#pragma once

#include "berth/fit/em.h"

namespace berth::fit {

/// The least-squares cubic of a selection, in raw features.
Weights rough_fit(const Study& study, const Selection& selection, const Ridge& ridge);

/// How well a cubic in d and ddot alone does at each lag from 0 to `kLongestSearchedLag`.
std::vector<LagScore> score_lags(const Study& study, Selection selection);

/// A response to approach at one lag looks much like a response to retreat at a shorter one. The
/// second would call an approach calm, so a fit that fears retreat wins only if they all do.
double best_lag(std::span<const LagScore> scores);

/// The best lag near the selection's own, to 0.1 s. Weighing by attention keeps distractions out.
double refine_lag(const Study& study, Selection selection, const Ridge& ridge,
                  bool weighs_attention);

/// The period that most subjects were sampled at.
double usual_period(const Selection& selection);

}  // namespace berth::fit
