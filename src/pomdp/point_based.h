#pragma once

#include <vector>

#include "berth/math/scalar.h"
#include "berth/pomdp/dice.h"
#include "berth/pomdp/solve.h"
#include "lower_bound.h"
#include "successors.h"
#include "upper_bound.h"

namespace berth::pomdp {

/// Point-based value iteration. A trial walks forwards from the start belief, then improves the
/// bounds at the beliefs that it met, from the last to the first.
class PointBased {
 public:
  PointBased(const Problem& problem, const SolveOptions& options, Effort& effort);

  Solution run();

 private:
  /// What is known of one step of the horizon, or of all time.
  struct Stage {
    LowerBound lower;
    UpperBound upper;
    Matrix observed;  // QMDP's table
  };
  struct Choice {
    int action;
    double value;
  };
  /// The vector to go on with after an observation.
  struct Sequel {
    int observation;
    int vector;
  };
  /// Who picks the actions of a sampled trial.
  enum class Guide { policy, true_state };

  Stage& stage(int step) { return stages_[options_.horizon ? step : 0]; }
  [[nodiscard]] bool is_last(int step) const { return step + 1 == options_.horizon; }
  [[nodiscard]] double tolerance() const;

  /// Smith and Simmons's heuristic search: it goes where the bounds are furthest apart.
  void bounding_trial();
  /// A simulated run, which goes where a good policy is likely to.
  void sampled_trial(SparseVector belief, Guide guide);
  int guided_action(Guide guide, const SparseVector& belief, int state, int step);
  /// Gives a small problem plans for beliefs that the start does not lead to.
  void cover_simplex();

  Choice most_hopeful(const SparseVector& belief, int step);
  void back_up(const SparseVector& belief, int step);
  AlphaVector plan_of(int action, std::span<const Sequel> sequels, const LowerBound& next);

  void measure();
  std::optional<Ending> ending();

  const Problem& problem_;
  SolveOptions options_;
  Effort& effort_;
  Successors successors_;
  Dice dice_;
  SparseVector start_;
  std::vector<Stage> stages_;
  int depth_;  // of a sampled trial
  double reward_size_ = 0;
  long vectors_ = 0;
  double risen_to_ = -kInfinity;  // the value, and the work, when it last rose by the tolerance
  double risen_at_ = 0;
  Solution solution_;
};

}  // namespace berth::pomdp
