// A whole run of a learner, and how well it did.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "berth/pomdp/belief_q.h"
#include "berth/pomdp/learner.h"
#include "berth/pomdp/watcher.h"

namespace berth::pomdp {

struct Checkpoint {
  long steps = 0;
  std::vector<double> scores;  // as in `Learner::Estimate`
  Matrix q;
};

/// The greatest error of any entry, with the states matched.
struct ModelErrors {
  double transition = 0;
  double emission = 0;
  double reward = 0;
  double reward_noise = 0;
  double q = 0;
};

/// Against the model that made the steps, on fresh ones. Figures are means for a step.
struct Comparison {
  double log_likelihood = 0;
  double true_log_likelihood = 0;
  double reward = 0;
  double true_reward = 0;               // of QMDP with the true model
  std::optional<ModelErrors> errors{};  // if `can_relabel`
};

struct Training {
  Model model;
  Matrix q;                        // by (action, state); `policy_of` makes it a policy
  std::optional<BeliefQ> table{};  // with `LearnMethod::belief_q`
  std::vector<Checkpoint> curve{};
  long rewards_seen = 0;  // in this run
  std::vector<Step> last_steps{};
  Matrix last_beliefs{};  // (step, state)
  double seconds = 0;
  std::optional<Comparison> comparison{};
};

/// Adds the rewards of `steps` to the rising `classes`, stopping once there are too many for a
/// learner.
void add_reward_classes(std::span<const Step> steps, std::vector<double>& classes);

/// Whether `chances`, by (observation, action), are distributions that try every action.
bool is_behaviour(const Matrix& chances, const Model& model);

/// Feeds `learner` with `count` steps from `next`.
Training train(Learner& learner, const std::function<Step()>& next, long count,
               const Watcher& watcher = {});

/// The same with steps simulated from `truth`, taking actions with the `behaviour`'s chances by
/// (observation, action). A learner that was restored goes on with the stream where it left off.
Training train(Learner& learner, const Model& truth, const Matrix& behaviour, long count,
               const Watcher& watcher = {});

}  // namespace berth::pomdp
