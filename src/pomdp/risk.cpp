#include "berth/pomdp/risk.h"

#include <cmath>

#include "belief_grid.h"
#include "check.h"
#include "risk_step.h"

namespace berth::pomdp {
namespace {

using Set = RiskStep::Set;

constexpr double kMostGridPoints = 20'000;
constexpr double kFallbackGridPoints = 2000;
constexpr double kMostStepWork = 2e10;  // some seconds

double greatest_cost(const Model& model) {
  return -*std::min_element(model.reward.values().begin(), model.reward.values().end());
}

/// The information states that the first step can begin with. They sum to the start belief.
std::vector<SparseVector> first_states(const Model& model) {
  std::vector<SparseVector> states;
  for (int o = 0; o < (model.observes_first() ? model.observations() : 1); ++o) {
    std::vector<double> state = model.start;
    model.weigh(state, kNone, o);
    states.push_back(sparse(state));
  }
  return states;
}

/// The dynamic programme. Empty if it is exact, with a `grid` of 0, and gave up.
std::optional<RiskPlan> plan_on(int grid, const Model& model, const RiskOptions& options,
                                const RiskStep& step_back) {
  const std::vector<SparseVector> first = first_states(model);
  std::vector<SparseVector> points = grid_points(model.states(), grid);
  points.insert(points.begin(), first.begin(), first.end());
  Envelope envelope;

  std::vector<double> terminal = options.terminal_costs;
  terminal.resize(model.states());
  const double worst = terminal[index_of_greatest(terminal)];
  for (double& cost : terminal) cost = std::exp((cost - worst) / options.gamma);
  Set set{{0, terminal}};
  double log_scale = (worst + options.horizon * greatest_cost(model)) / options.gamma;
  for (int step = 0; step < options.horizon; ++step) {
    set = grid == 0 ? step_back.exactly(set, envelope) : step_back.at_points(set, points);
    if (envelope.has_given_up()) return std::nullopt;
    double size = 0;
    for (const auto& [action, values] : set)
      size = std::max(size, values[index_of_greatest(values)]);
    if (size == 0) break;  // all has underflowed
    set = scaled(std::move(set), 1 / size);
    log_scale += std::log(size);
  }
  RiskPlan plan{{scaled(std::move(set), -1)}, log_scale, 0, grid};
  double sum = 0;
  for (const SparseVector& state : first) sum -= plan.policy.value(dense(state, model.states()));
  plan.cost = sum > 1e-250 ? options.gamma * (log_scale + std::log(sum)) : std::nan("");
  return plan;
}

bool is_valid(const Model& model, const RiskOptions& options, std::string& error) {
  const std::vector<double>& terminal = options.terminal_costs;
  if (!terminal.empty() && count_of(terminal) != model.states()) {
    error = "terminal costs: must be " + std::to_string(model.states()) + ", one for each state";
    return false;
  }
  const auto is_cost = [&](double cost) {
    return check("terminal cost", cost, {-1e15, 1e15}, error);
  };
  const double finest = finest_grid(model.states(), kMostGridPoints);
  return std::all_of(terminal.begin(), terminal.end(), is_cost) &&
         check("gamma", options.gamma, {1e-9, 1e12}, error) &&
         check("horizon", options.horizon, {1, 10'000}, error) &&
         check("exploration", options.exploration, {0, 1.0 / model.actions()}, error) &&
         check("grid", options.grid, {0, finest}, error);
}

}  // namespace

Matrix risk_factors(const Model& model, double gamma) {
  const double worst = greatest_cost(model);
  Matrix factors = model.reward;
  for (double& value : factors.values()) value = std::exp((-value - worst) / gamma);
  return factors;
}

std::optional<RiskPlan> plan_for_risk(const Model& model, const RiskOptions& options,
                                      std::string& error) {
  if (!is_valid(model, options, error)) return std::nullopt;
  const RiskStep step_back(model, options);
  std::optional<RiskPlan> plan = plan_on(options.grid, model, options, step_back);
  if (!plan) {
    // Even the coarsest grid may keep a vector for each state and each first observation.
    const double work = step_back.work_per_vector() * (model.states() + model.observations());
    if (!check("(states + observations) × ways to move and then observe", work, {0, kMostStepWork},
               error)) {
      return std::nullopt;
    }
    plan = plan_on(finest_grid(model.states(), kFallbackGridPoints), model, options, step_back);
  }
  if (std::isfinite(plan->cost)) return plan;
  error = "gamma = " + text_of(options.gamma) +
          ": is too small for these costs; exp(cost / gamma) spans more than a double can hold";
  return std::nullopt;
}

}  // namespace berth::pomdp
