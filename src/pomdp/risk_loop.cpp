#include "berth/pomdp/risk_loop.h"

#include "belief_grid.h"
#include "check.h"
#include "product.h"
#include "tell.h"

namespace berth::pomdp {
namespace {

constexpr int kStepsShown = 120;
constexpr int kCheckpoints = 200;
constexpr int kEvaluationSteps = 200'000;

/// `Policy::action`, for many vectors and many calls.
class Chooser {
 public:
  explicit Chooser(const Policy& policy)
      : policy_(policy), table_(by_state(policy.vectors)), values_(policy.vectors.size()) {}

  int action(std::span<const double> state) {
    multiply_wide(state, table_, values_);
    return policy_.vectors[index_of_greatest(values_)].action;
  }

 private:
  const Policy& policy_;
  Matrix table_;
  std::vector<double> values_;
};

/// Each action has the chance `exploration`, and the policy's choice has the rest.
int randomised(int choice, int actions, double exploration, Dice& dice) {
  const double draw = dice.uniform();
  return draw < actions * exploration ? std::min(static_cast<int>(draw / exploration), actions - 1)
                                      : choice;
}

/// Acts, estimates and replans. False if a plan could not be made.
bool learn(const Model& truth, const RiskOptions& risk, const LoopOptions& options, Loop& loop,
           std::string& error) {
  RecursiveEstimator estimator(truth, options.window, options.seed);
  MovingWindow window(estimator.estimate(), risk.gamma, options.window);
  Dice dice(options.seed, 6);
  std::optional<RiskPlan> plan;
  const auto agent = [&](const Step& before, int observation) {
    estimator.see(before.action, observation);
    const int choice = plan->policy.action(window.see(before.action, observation));
    return randomised(choice, truth.actions(), risk.exploration, dice);
  };
  World world(truth, agent, options.seed);
  RiskOptions planning = risk;
  const int period = std::max(options.steps / kCheckpoints, 1);
  const Model& estimate = estimator.estimate();
  for (int step = 0; step < options.steps; ++step) {
    if (step % options.replan_period == 0) {
      plan = plan_for_risk(estimate, planning, error);
      if (!plan) return false;
      planning.grid = plan->grid;  // once exact planning has given up, it is not tried again
      window.set_model(estimate);
    }
    world.step();
    tell(options.watcher, step, options.steps);
    if ((options.steps - 1 - step) % period != 0) continue;
    loop.curve.push_back({step + 1, greatest_difference(estimate.transition, truth.transition),
                          greatest_difference(estimate.emission, truth.emission)});
  }
  loop.model = estimate;
  return true;
}

}  // namespace

MovingWindow::MovingWindow(const Model& model, double gamma, int length)
    : gamma_(gamma), length_(length), state_(model.states()), scratch_(model.states()) {
  set_model(model);
  recent_.reserve(length_ + 1);
}

void MovingWindow::set_model(const Model& model) {
  model_ = model;
  factors_ = risk_factors(model, gamma_);
}

std::span<const double> MovingWindow::see(int action_before, int observation) noexcept {
  if (recent_.size() > length_) recent_.erase(recent_.begin());
  recent_.push_back({observation, action_before});
  const auto forget = [&] { std::fill(state_.begin(), state_.end(), 1.0 / model_.states()); };
  forget();
  if (recent_.front().action == kNone) state_ = model_.start;
  for (const Step& step : recent_) {
    if (&step != recent_.data()) {
      for (int s = 0; s < model_.states(); ++s) scratch_[s] = state_[s] * factors_(step.action, s);
      multiply_wide(scratch_, model_.transition[step.action], state_);
    }
    model_.weigh(state_, step.action, step.observation);
    if (normalise(state_) == 0) forget();  // the model holds these steps impossible
  }
  return state_;
}

RiskOptions for_learning(RiskOptions risk, const Model& model) {
  risk.exploration = std::min(0.1, 0.5 / model.actions());
  risk.grid = std::min(8, finest_grid(model.states(), 200));
  return risk;
}

std::optional<Loop> close_loop(const Model& truth, const RiskOptions& risk,
                               const LoopOptions& options, std::string& error) {
  if (!check("steps", options.steps, {1, 1e9}, error) ||
      !check("window", options.window, {0, 1000}, error) ||
      !check("replan period", options.replan_period, {1, 1e9}, error)) {
    return std::nullopt;
  }
  Loop loop{truth, {}};
  RiskOptions final_risk = risk;
  if (options.learns) {
    if (!learn(truth, risk, options, loop, error)) return std::nullopt;
    final_risk.exploration = 0;
  }
  std::optional<RiskPlan> plan = plan_for_risk(loop.model, final_risk, error);
  if (!plan) return std::nullopt;
  loop.plan = std::move(*plan);

  const int steps = options.learns ? kEvaluationSteps : options.steps;
  loop.sample_states = Matrix(std::min(steps, kStepsShown), truth.states());
  MovingWindow window(loop.model, risk.gamma, options.window);
  Dice dice(options.seed, 7);
  Chooser chooser(loop.plan.policy);
  long taken = 0;
  const auto agent = [&](const Step& before, int observation) {
    const std::span<const double> state = window.see(before.action, observation);
    const int action =
        randomised(chooser.action(state), truth.actions(), final_risk.exploration, dice);
    if (!options.learns) tell(options.watcher, taken++, steps);
    if (const int t = count_of(loop.sample); t < kStepsShown) {
      std::copy(state.begin(), state.end(), loop.sample_states[t].begin());
      loop.sample.push_back({observation, action});
    }
    return action;
  };
  loop.evaluation = evaluate(truth, agent, steps, ~options.seed);
  return loop;
}

}  // namespace berth::pomdp
