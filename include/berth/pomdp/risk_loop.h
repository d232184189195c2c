// Risk-sensitive control for ever, with a known model or one that is learned on the way.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "berth/pomdp/risk.h"
#include "berth/pomdp/simulate.h"
#include "berth/pomdp/watcher.h"

namespace berth::pomdp {

/// The information state, worked out afresh from the last few steps alone.
class MovingWindow {
 public:
  /// It looks back `length` steps from the newest observation.
  MovingWindow(const Model& model, double gamma, int length);

  void set_model(const Model& model);
  /// Returns the state, which sums to 1. It does not allocate.
  std::span<const double> see(int action_before, int observation) noexcept;

 private:
  Model model_;
  double gamma_;
  Matrix factors_;
  std::size_t length_;
  std::vector<Step> recent_;  // each observation, with the action before it
  std::vector<double> state_;
  std::vector<double> scratch_;
};

/// Frankpitt and Baras's recursive estimator of the transitions and emissions, which smooths over a
/// fixed lag. Costs belong to states by their order, so it starts from sticky states whose
/// observations rise in that order.
class RecursiveEstimator {
 public:
  /// It takes the sizes and the rewards of `known`, and nothing else.
  RecursiveEstimator(const Model& known, int lag, std::uint64_t seed);

  void see(int action_before, int observation);
  [[nodiscard]] const Model& estimate() const noexcept { return averaged_; }

 private:
  void smooth();
  void update();

  Model model_;
  Model averaged_;
  std::size_t lag_;
  long time_ = 0;
  long updates_ = 0;
  std::vector<Step> recent_;  // each observation, with the action before it
  std::vector<double> filtered_;
  std::vector<double> backward_;
  std::vector<double> scratch_;
  Matrix pair_;  // the chance of each (state, next state) at the start of the lag
  Matrix seen_;  // and of each (next state, observation)
  std::vector<Matrix> mean_pairs_;
  std::vector<Matrix> mean_seen_;
  std::vector<long> action_counts_;
  std::vector<long> sensor_counts_;
};

struct LoopOptions {
  int steps = 200'000;
  int window = 10;
  bool learns = false;  // the transitions and emissions, in place of being given them
  int replan_period = 2000;
  std::uint64_t seed = 1;
  Watcher watcher{};  // of the steps of learning, if it learns, or else of the evaluation
};

struct LoopCheckpoint {
  int steps = 0;
  double transition_error = 0;  // the greatest of any entry
  double emission_error = 0;
};

struct Loop {
  Model model;              // the one learned, or else the one given
  RiskPlan plan;            // for that model. Once it has learned, it no longer explores
  Evaluation evaluation{};  // of that plan, through the moving window
  std::vector<LoopCheckpoint> curve{};
  std::vector<Step> sample{};  // the start of the evaluation
  Matrix sample_states{};      // (step, state): its information states
};

/// `risk` with what learning needs: exploration, without which it can lock on to a wrong model, and
/// a coarse grid, since it plans so often.
RiskOptions for_learning(RiskOptions risk, const Model& model);

/// Runs the moving-window policy in a simulation of `truth`. Empty on bad options, as `error` says.
std::optional<Loop> close_loop(const Model& truth, const RiskOptions& risk,
                               const LoopOptions& options, std::string& error);

}  // namespace berth::pomdp
