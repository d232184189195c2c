#include "berth/pomdp/training.h"

#include <cmath>

#include "berth/pomdp/filter.h"
#include "berth/pomdp/simulate.h"
#include "effort.h"
#include "tell.h"

namespace berth::pomdp {
namespace {

constexpr long kCheckpoints = 100;
constexpr long kStepsShown = 120;
constexpr int kHeldOutSteps = 40'000;
constexpr int kEvaluationSteps = 200'000;

/// Feeds the learner. `like` gives the states their order and names, if it can.
Training run(Learner& learner, const std::function<Step()>& next, long count, const Model* like,
             const Watcher& watcher) {
  const Effort clock(0);
  Training training;
  std::vector<std::pair<long, Learner::Estimate>> estimates;
  const long period = std::max(count / kCheckpoints, 500L);
  for (long left = count - 1; left >= 0; --left) {
    const Step step = next();
    learner.learn(step);
    tell(watcher, count - left, count);
    training.rewards_seen += std::isnan(step.reward) ? 0 : 1;
    if (left < kStepsShown) training.last_steps.push_back(step);
    // Most is learned early on.
    const bool is_early = learner.steps() < period && learner.steps() % (period / 5) == 0;
    if ((is_early || left % period == 0) && left > 0)
      estimates.emplace_back(learner.steps(), learner.estimate());
  }
  estimates.emplace_back(learner.steps(), learner.estimate());
  // The best start may change, and each has its own order of states.
  const Model& last = estimates.back().second.model;
  training.model = like != nullptr ? relabelled(last, *like) : last;
  training.q = q_values(training.model);
  for (const auto& [steps, estimate] : estimates) {
    training.curve.push_back(
        {steps, estimate.scores, q_values(relabelled(estimate.model, training.model))});
  }
  if (learner.options().method == LearnMethod::belief_q) {
    training.table.emplace(training.model, learner.kept_steps());
  }
  training.seconds = clock.seconds();

  Filter filter(training.model);
  training.last_beliefs = Matrix(count_of(training.last_steps), training.model.states());
  for (int t = 0; t < training.last_beliefs.rows(); ++t) {
    const Step& step = training.last_steps[t];
    const std::span<const double> belief = filter.see(step.observation);
    std::copy(belief.begin(), belief.end(), training.last_beliefs[t].begin());
    filter.act(step.action, step.reward);
  }
  return training;
}

Comparison compare(const Training& training, const Model& truth, const Matrix& behaviour,
                   std::uint64_t seed) {
  const Model& model = training.model;
  const Matrix true_q = q_values(truth);
  const std::vector<Step> held_out =
      World(truth, memoryless_agent(behaviour, seed), seed).steps(kHeldOutSteps);
  const auto from_table = [&](std::span<const double> belief) {
    return training.table->action(belief);
  };
  const Agent agent =
      training.table ? belief_agent(model, from_table) : belief_agent(model, policy_of(training.q));
  Comparison comparison{
      log_likelihood(model, held_out), log_likelihood(truth, held_out),
      evaluate(truth, agent, kEvaluationSteps, seed).reward,
      evaluate(truth, belief_agent(truth, policy_of(true_q)), kEvaluationSteps, seed).reward};
  if (can_relabel(model, truth)) {
    comparison.errors = {greatest_difference(model.transition, truth.transition),
                         greatest_difference(model.emission, truth.emission),
                         greatest_difference(model.reward, truth.reward),
                         std::abs(model.reward_noise - truth.reward_noise),
                         greatest_difference(training.q, true_q)};
  }
  return comparison;
}

}  // namespace

void add_reward_classes(std::span<const Step> steps, std::vector<double>& classes) {
  for (const Step& step : steps) {
    if (std::isnan(step.reward) || count_of(classes) > LearnOptions::kMostClasses) continue;
    const auto place = std::lower_bound(classes.begin(), classes.end(), step.reward);
    if (place == classes.end() || *place != step.reward) classes.insert(place, step.reward);
  }
}

bool is_behaviour(const Matrix& chances, const Model& model) {
  if (chances.rows() != model.observations() || chances.columns() != model.actions()) return false;
  for (int o = 0; o < chances.rows(); ++o) {
    const std::span<const double> row = chances[o];
    if (*std::min_element(row.begin(), row.end()) < 0 || std::abs(sum_of(row) - 1) > 1e-3)
      return false;
  }
  std::vector<double> totals(model.actions());
  multiply(std::vector<double>(chances.rows(), 1), chances, totals);
  return std::count(totals.begin(), totals.end(), 0) == 0;
}

Training train(Learner& learner, const std::function<Step()>& next, long count,
               const Watcher& watcher) {
  return run(learner, next, count, nullptr, watcher);
}

Training train(Learner& learner, const Model& truth, const Matrix& behaviour, long count,
               const Watcher& watcher) {
  const std::uint64_t seed = learner.options().seed;
  World world(truth, memoryless_agent(behaviour, seed), seed);
  for (long seen = 0; seen < learner.steps(); ++seen) world.step();
  Training training = run(
      learner, [&] { return world.step(); }, count, &truth, watcher);
  training.comparison = compare(training, truth, behaviour, ~seed);
  return training;
}

}  // namespace berth::pomdp
