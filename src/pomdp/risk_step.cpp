#include "risk_step.h"

#include <set>

#include "product.h"
#include "relaxation.h"

namespace berth::pomdp {
namespace {

using Set = RiskStep::Set;

int index_of_least(std::span<const double> values) {
  return static_cast<int>(std::min_element(values.begin(), values.end()) - values.begin());
}

}  // namespace

Set scaled(Set set, double factor) {
  for (AlphaVector& vector : set) {
    for (double& value : vector.values) value *= factor;
  }
  return set;
}

RiskStep::RiskStep(const Model& model, const RiskOptions& options)
    : model_(model),
      sparse_(problem_of(model)),
      factors_(risk_factors(model, options.gamma)),
      exploration_(options.exploration) {}

double RiskStep::greedy_share() const { return std::max(0.0, 1 - model_.actions() * exploration_); }

double RiskStep::work_per_vector() const { return informed_work(sparse_) / model_.actions(); }

/// `values` are by the state after the action.
AlphaVector RiskStep::earlier(int action, std::span<const double> values) const {
  AlphaVector vector{action, std::vector<double>(model_.states())};
  for (int s = 0; s < model_.states(); ++s) {
    vector.values[s] = factors_(action, s) * dot(sparse_.transition[action][s], values);
  }
  return vector;
}

/// The part of each plan's value that comes through this action and observation.
Set RiskStep::projected(Set set, int action, int observation) const {
  for (AlphaVector& vector : set) {
    model_.weigh(vector.values, action, observation);
    vector = earlier(action, vector.values);
  }
  return set;
}

Set RiskStep::exactly(const Set& later, Envelope& envelope) const {
  std::vector<Set> by_action;
  Set chosen;
  for (int a = 0; a < model_.actions(); ++a) {
    Set sums = envelope.prune(projected(later, a, 0));
    for (int o = 1; o < model_.observations() && !envelope.has_given_up(); ++o) {
      sums = envelope.cross_sum(sums, envelope.prune(projected(later, a, o)));
    }
    chosen.insert(chosen.end(), sums.begin(), sums.end());
    by_action.push_back(std::move(sums));
  }
  chosen = envelope.prune(chosen);
  if (exploration_ == 0) return chosen;
  chosen = scaled(std::move(chosen), greedy_share());
  for (Set& set : by_action) {
    chosen = envelope.cross_sum(chosen, scaled(std::move(set), exploration_));
  }
  return chosen;
}

/// Each next state's weight in the value of a state, as far as that comes through an observation.
SparseVector RiskStep::ways_to_see(int action, int state, int observation) const {
  const Matrix& emission = model_.emission[model_.sensor_after(action)];
  SparseVector ways;
  for (const auto& [next, chance] : sparse_.transition[action][state]) {
    const double weight = factors_(action, state) * chance * emission(next, observation);
    if (weight > 0) ways.push_back({next, weight});
  }
  return ways;
}

/// `later` is by (state, vector).
std::vector<RiskStep::Choice> RiskStep::choose(const Matrix& later, int action,
                                               std::span<const SparseVector> points) const {
  std::vector<Choice> choices(points.size());
  Matrix projections(later.rows(), later.columns());
  std::vector<double> values(later.columns());
  const auto least_at = [&](const SparseVector& point) {
    multiply_wide(point, projections, values);
    const int index = index_of_least(values);
    return Entry{index, values[index]};
  };
  std::vector<double> can_see(model_.states());  // 1 or 0
  for (int o = 0; o < model_.observations(); ++o) {
    for (int s = 0; s < model_.states(); ++s) {
      const SparseVector ways = ways_to_see(action, s, o);
      if (!ways.empty() || can_see[s] > 0) multiply_wide(ways, later, projections[s]);
      can_see[s] = ways.empty() ? 0 : 1;
    }
    // Where the observation cannot follow a point, the sequel is chosen for the other states.
    const Entry usual{least_at(sparse(can_see)).index, 0};
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Entry best = dot(points[i], can_see) > 0 ? least_at(points[i]) : usual;
      choices[i].sequels.push_back(best.index);
      choices[i].value += best.value;
    }
  }
  return choices;
}

AlphaVector RiskStep::plan_of(int action, const Sequels& sequels, const Set& later) const {
  std::vector<double> values(model_.states());
  for (int s = 0; s < model_.states(); ++s) {
    for (const auto& [observation, likelihood] : sparse_.emission[action][s]) {
      values[s] += likelihood * later[sequels[observation]].values[s];
    }
  }
  return earlier(action, values);
}

Set RiskStep::at_points(const Set& later, std::span<const SparseVector> points) const {
  const Matrix table = by_state(later);
  std::vector<std::vector<Choice>> choices(model_.actions());
  for (int a = 0; a < model_.actions(); ++a) choices[a] = choose(table, a, points);

  Set set;
  std::set<std::vector<double>> known;
  for (std::size_t i = 0; i < points.size(); ++i) {
    int best = 0;
    for (int a = 1; a < model_.actions(); ++a) {
      if (choices[a][i].value < choices[best][i].value) best = a;
    }
    AlphaVector mix{best, std::vector<double>(model_.states())};
    for (int a = 0; a < model_.actions(); ++a) {
      const double chance = exploration_ + (a == best ? greedy_share() : 0);
      if (chance == 0) continue;
      const AlphaVector plan = plan_of(a, choices[a][i].sequels, later);
      for (int s = 0; s < model_.states(); ++s) mix.values[s] += chance * plan.values[s];
    }
    if (known.insert(mix.values).second) set.push_back(std::move(mix));
  }
  return set;
}

}  // namespace berth::pomdp
