#include "pomdp_notes.h"

namespace berth::report {
namespace {

constexpr long kUsuallyEnoughSteps = 20'000;
constexpr const char* kCostNote =
    "The value is a cost. As from pomdp-solve, policy.alpha holds its negative.";

}  // namespace

std::vector<std::string> notes_on(const pomdp::Problem& problem, const pomdp::SolveOptions& options,
                                  const pomdp::Solution& solution) {
  std::vector<std::string> notes;
  if (problem.is_fully_observed) {
    notes.emplace_back("The file has no observations, so the state is taken to be known.");
  } else if (options.method == pomdp::SolveMethod::qmdp) {
    notes.emplace_back(
        "QMDP's value is optimistic: it takes the state to be known after one step.");
  }
  if (solution.ending == pomdp::Ending::time_limit) {
    notes.emplace_back("Time ran out before the bounds met; a longer --time-limit may do better.");
  }
  if (solution.ending == pomdp::Ending::memory_limit) {
    notes.emplace_back("The vectors reached their limit of 1.2 GB before the bounds met.");
  }
  if (problem.is_cost) notes.emplace_back(kCostNote);
  return notes;
}

std::vector<std::string> notes_on(const pomdp::Problem& learned, const pomdp::Learner& learner,
                                  const pomdp::Training& training) {
  std::vector<std::string> notes;
  if (learner.steps() < kUsuallyEnoughSteps) {
    notes.emplace_back("These are few steps: a model of 3 or 4 states takes about 20,000 to fit.");
  }
  if (training.rewards_seen == 0) {
    notes.emplace_back("No step had a reward, so these steps say nothing of which action is best.");
  }
  if (training.table) {
    notes.emplace_back(
        "The policy of belief Q-learning is in q_table.csv; policy.alpha is QMDP's.");
  }
  if (learned.is_cost) notes.emplace_back(kCostNote);
  if (learned.is_cost && training.table)
    notes.emplace_back("q_table.csv also holds negated costs.");
  return notes;
}

std::vector<std::string> notes_on(const pomdp::RiskPlan& plan) {
  std::vector<std::string> notes;
  if (plan.grid != 0) {
    notes.push_back("Planned on a grid of spacing 1/" + std::to_string(plan.grid) +
                    ", so the optimum may be a little better than this value.");
  }
  return notes;
}

}  // namespace berth::report
