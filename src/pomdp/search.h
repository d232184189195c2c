#pragma once

#include <memory>
#include <vector>

#include "berth/pomdp/learner.h"
#include "starts.h"

namespace berth::pomdp {

Layout layout_of(const LearnOptions& options);

/// All of a learner's starts. They work in units where the first rewards have a mean of 0 and a
/// deviation from 1 to 10, which is what their step sizes and limits suit.
struct Learner::Search {
  /// The `first` steps only set the units and the starting points.
  Search(const LearnOptions& options, std::span<const Step> first);

  /// Takes the whole blocks at the front of `steps`, and returns how many steps that was.
  int digest(const LearnOptions& options, std::span<const Step> steps);
  [[nodiscard]] Estimate estimate(const LearnOptions& options) const;

  Layout layout;
  double centre = 0;
  double unit = 1;
  /// Of the steps, averaged as the scores are, to put those in the user's units.
  double rewarded_share = 0;
  long digested = 0;
  int last_action = kNone;
  std::vector<std::unique_ptr<Starts>> groups;

 private:
  [[nodiscard]] Datum datum_of(const LearnOptions& options, const Step& step) const;
  [[nodiscard]] Model model_of(const LearnOptions& options, int start) const;
};

}  // namespace berth::pomdp
