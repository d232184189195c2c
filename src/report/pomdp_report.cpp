#include "berth/report/pomdp_report.h"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "berth/report/page.h"
#include "pomdp_notes.h"

namespace berth::report {
namespace {

using nlohmann::json;
using pomdp::count_of;

constexpr int kMostStatesShown = 32;
constexpr int kMostValuesShown = 100'000;

json rows_of(const pomdp::Matrix& matrix) {
  json rows = json::array();
  for (int i = 0; i < matrix.rows(); ++i)
    rows.push_back(std::vector(matrix[i].begin(), matrix[i].end()));
  return rows;
}

json rows_of(const std::vector<pomdp::Matrix>& matrices) {
  json all = json::array();
  for (const pomdp::Matrix& matrix : matrices) all.push_back(rows_of(matrix));
  return all;
}

json rows_as_stated(pomdp::Matrix rewards, const pomdp::Problem& problem) {
  for (double& value : rewards.values()) value = problem.as_stated(value);
  return rows_of(rewards);
}

json model_data(const pomdp::Model& model, const pomdp::Problem& problem) {
  return {{"transition", rows_of(model.transition)},
          {"emission", rows_of(model.emission)},
          {"reward", rows_as_stated(model.reward, problem)}};
}

json episode_step(std::span<const double> belief, int action, int observation) {
  json step{{"action", action}, {"observation", observation}};
  step["greatest"] = belief[pomdp::index_of_greatest(belief)];
  if (count_of(belief) <= kMostStatesShown)
    step["belief"] = std::vector(belief.begin(), belief.end());
  return step;
}

json episode_of(const std::vector<pomdp::Step>& steps, const pomdp::Matrix& beliefs) {
  json episode = json::array();
  for (int t = 0; t < count_of(steps); ++t) {
    episode.push_back(episode_step(beliefs[t], steps[t].action, steps[t].observation));
  }
  return episode;
}

/// Adds what the three commands share to `data`.
PomdpReport finish(json data, const pomdp::Problem& problem, const pomdp::Policy& policy,
                   std::vector<std::string> notes) {
  const pomdp::Names& names = problem.names;
  json& summary = data["summary"];
  summary["format"] = 1;
  summary["values"] = problem.is_cost ? "cost" : "reward";
  summary["states"] = names.states.size();
  summary["actions"] = names.actions.size();
  summary["observations"] = names.observations.size();
  summary["vectors"] = policy.vectors.size();
  summary["notes"] = notes;
  data["names"] = {
      {"states", names.states}, {"actions", names.actions}, {"observations", names.observations}};
  const bool is_small = policy.vectors.size() * names.states.size() <= kMostValuesShown;
  for (const auto& [action, values] : policy.vectors) {
    data["policy"].push_back({{"action", action}, {"values", is_small ? json(values) : json()}});
  }
  return {report_files("pomdp", data), std::move(notes)};
}

json summary_of(const pomdp::Comparison& comparison, const pomdp::Problem& problem) {
  json summary{{"log_likelihood", comparison.log_likelihood},
               {"true_log_likelihood", comparison.true_log_likelihood},
               {"mean_per_step", problem.as_stated(comparison.reward)},
               {"true_mean_per_step", problem.as_stated(comparison.true_reward)}};
  if (const std::optional<pomdp::ModelErrors>& errors = comparison.errors) {
    summary["errors"] = {{"transition", errors->transition},
                         {"emission", errors->emission},
                         {"reward", errors->reward},
                         {"reward_noise", errors->reward_noise},
                         {"q", errors->q}};
  }
  return summary;
}

}  // namespace

std::string_view name_of(pomdp::Ending ending) {
  constexpr std::array kNames{"converged", "settled", "time_limit", "memory_limit"};
  return kNames[static_cast<std::size_t>(ending)];
}

PomdpReport solve_report(const std::string& title, const pomdp::Problem& problem,
                         const pomdp::SolveOptions& options, const pomdp::Solution& solution,
                         const std::vector<pomdp::EpisodeStep>& episode) {
  const double lower = problem.as_stated(solution.lower);
  const double upper = problem.as_stated(solution.upper);
  const bool is_qmdp = options.method == pomdp::SolveMethod::qmdp || problem.is_fully_observed;
  json data{{"command", "solve"}, {"title", title}, {"progress", json::array()}};
  data["summary"] = {{"value", problem.as_stated(solution.value)},
                     {"lower_bound", std::min(lower, upper)},
                     {"upper_bound", std::max(lower, upper)},
                     {"method", is_qmdp ? "qmdp" : "point-based"},
                     {"ending", name_of(solution.ending)},
                     {"discount", problem.discount},
                     {"horizon", options.horizon ? json(*options.horizon) : json()},
                     {"backups", solution.backups},
                     {"solve_ms", 1e3 * solution.seconds}};
  for (const pomdp::Progress& point : solution.progress) {
    data["progress"].push_back({{"ms", 1e3 * point.seconds},
                                {"value", problem.as_stated(point.lower)},
                                {"bound", problem.as_stated(point.upper)}});
  }
  int observation = pomdp::kNone;
  for (const pomdp::EpisodeStep& step : episode) {
    data["episode"].push_back(episode_step(step.belief, step.action, observation));
    observation = step.observation;
  }
  return finish(std::move(data), problem, solution.policy, notes_on(problem, options, solution));
}

PomdpReport learn_report(const std::string& title, const pomdp::Problem& learned,
                         const pomdp::Learner& learner, const pomdp::Training& training) {
  constexpr std::array kMethods{"em", "gradient", "belief-q"};
  const pomdp::Model& model = training.model;
  const pomdp::Policy policy = policy_of(training.q);
  const std::vector<double>& scores = training.curve.back().scores;
  json data{{"command", "learn"},
            {"title", title},
            {"model", model_data(model, learned)},
            {"episode", episode_of(training.last_steps, training.last_beliefs)}};
  data["summary"] = {
      {"value", learned.as_stated(policy.value(model.start))},
      {"method", kMethods[static_cast<std::size_t>(learner.options().method)]},
      {"steps", learner.steps()},
      {"starts", learner.options().starts},
      {"seed", learner.options().seed},
      {"discount", model.discount},
      {"log_likelihood", scores[pomdp::index_of_greatest(scores)]},
      {"reward_noise", model.reward_classes.empty() ? json(model.reward_noise) : json()},
      {"q", rows_as_stated(training.q, learned)},
      {"held_out", training.comparison ? summary_of(*training.comparison, learned) : json()},
      {"learn_ms", 1e3 * training.seconds}};
  for (const pomdp::Checkpoint& point : training.curve) {
    data["curve"].push_back({{"steps", point.steps},
                             {"scores", point.scores},
                             {"q", rows_as_stated(point.q, learned)}});
  }
  return finish(std::move(data), learned, policy, notes_on(learned, learner, training));
}

PomdpReport risk_report(const std::string& title, const pomdp::Problem& problem,
                        const pomdp::RiskOptions& risk, const pomdp::LoopOptions& options,
                        const pomdp::Loop& loop) {
  const pomdp::RiskPlan& plan = loop.plan;
  json data{{"command", "risk"},
            {"title", title},
            {"curve", json::array()},
            {"episode", episode_of(loop.sample, loop.sample_states)}};
  json& summary = data["summary"];
  summary = {{"value", problem.as_stated(0 - plan.cost)},
             {"criterion", std::exp(plan.cost / risk.gamma)},
             {"log_scale", plan.log_scale},
             {"gamma", risk.gamma},
             {"horizon", risk.horizon},
             {"exploration", risk.exploration},
             {"exact", plan.grid == 0},
             {"grid", plan.grid},
             {"window", options.window},
             {"steps", options.steps},
             {"seed", options.seed},
             {"mean_per_step", problem.as_stated(loop.evaluation.reward)},
             {"state_shares", loop.evaluation.state_shares},
             {"action_shares", loop.evaluation.action_shares}};
  for (const pomdp::LoopCheckpoint& point : loop.curve) {
    summary["errors"] = {{"transition", point.transition_error},
                         {"emission", point.emission_error}};
    data["curve"].push_back({{"steps", point.steps}, {"errors", summary["errors"]}});
  }
  if (options.learns) data["model"] = model_data(loop.model, problem);
  return finish(std::move(data), problem, plan.policy, notes_on(plan));
}

}  // namespace berth::report
