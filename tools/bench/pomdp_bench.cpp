// The long checks of `berth pomdp`, and its timings. Run it from the project's root:
//
//   pomdp_bench [--benchmark_filter=REGEX] [FOLDER OF CASSANDRA'S AND SARSOP'S PROBLEMS]
//
// It exits with 1 if any line is missed.
#include <benchmark/benchmark.h>

#include <cmath>
#include <ctime>
#include <iostream>

#include "berth/math/range.h"
#include "berth/pomdp/risk_loop.h"
#include "berth/pomdp/solve.h"
#include "berth/pomdp/training.h"
#include "berth/sim/results.h"
#include "pomdp/examples.h"

namespace {

using namespace berth::pomdp;
using namespace berth::testing;
using benchmark::State;

constexpr int kSeeds = 20;
constexpr int kFlights = 200;
constexpr int kSteps = 200'000;

int lines_missed = 0;

void expect(State& state, const std::string& name, double value, const berth::Range& range) {
  state.counters[name] = value;
  if (range.holds(value)) return;
  ++lines_missed;
  std::cerr << "MISSED: " << name << " = " << value << ": " << range.rule() << '\n';
}

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double loss_of_fit(const Comparison& result) {
  return result.true_log_likelihood - result.log_likelihood;
}

void learning_speed(State& state) {
  const Model truth = model_in(kDissertation);
  const std::vector<Step> steps =
      World(truth, memoryless_agent(behaviour_for(truth), 1), 1).steps(kSteps);
  std::vector<double> seconds;
  while (state.KeepRunning()) {
    Learner learner = learner_for(truth, LearnMethod::online_em, 1);
    auto next = steps.begin();
    const double began = cpu_seconds();
    train(
        learner, [&] { return *next++; }, kSteps);
    seconds.push_back(cpu_seconds() - began);
  }
  expect(state, "seconds", median(seconds), {0, 0.5});
}

/// States 1 and 2 emit alike, so only the transitions among states 3 and 4 can be identified.
double error_among_the_last_two(const Model& model, const Model& truth) {
  double error = 0;
  for (int a = 0; a < truth.actions(); ++a) {
    for (const int i : {2, 3}) {
      for (const int j : {2, 3}) {
        error = std::max(error, std::abs(model.transition[a](i, j) - truth.transition[a](i, j)));
      }
    }
  }
  return error;
}

bool learns_the_dissertation(const Model& truth, int seed) {
  Learner learner = learner_for(truth, LearnMethod::online_em, seed);
  const Comparison early = train(learner, truth, behaviour_for(truth), 20'000).comparison.value();
  const Training training = train(learner, truth, behaviour_for(truth), kSteps - 20'000);
  const Comparison& result = training.comparison.value();
  const ModelErrors& errors = result.errors.value();
  return loss_of_fit(early) <= 0.005 && loss_of_fit(result) <= 0.001 && errors.emission <= 0.02 &&
         errors.reward <= 0.1 && errors.reward_noise <= 0.02 && errors.q <= 6 &&
         error_among_the_last_two(training.model, truth) <= 0.02 &&
         result.reward >= 0.99 * result.true_reward;
}

Comparison trained(const Model& truth, LearnMethod method, int seed) {
  Learner learner = learner_for(truth, method, seed);
  return train(learner, truth, behaviour_for(truth), kSteps).comparison.value();
}

bool learns_the_drone(const Model& truth, int seed) {
  const Comparison result = trained(truth, LearnMethod::online_em, seed);
  const ModelErrors& errors = result.errors.value();
  return errors.transition <= 0.05 && errors.emission <= 0.04 && errors.q <= 1.5 &&
         result.reward >= 0.98 * result.true_reward;
}

void online_em(State& state, const char* file, bool (*learns)(const Model&, int)) {
  const Model truth = model_in(file);
  int passed = 0;
  for (int seed = 1; state.KeepRunning(); ++seed) passed += learns(truth, seed) ? 1 : 0;
  expect(state, "seeds_passed", passed, {kSeeds - 1, kSeeds});
}

void belief_q(State& state, const char* file, double least_median) {
  const Model truth = model_in(file);
  std::vector<double> shares;
  for (int seed = 1; state.KeepRunning(); ++seed) {
    const Comparison result = trained(truth, LearnMethod::belief_q, seed);
    shares.push_back(result.reward / result.true_reward);
  }
  expect(state, "median_share", median(shares), {least_median, 2});
  expect(state, "worst_share", *std::min_element(shares.begin(), shares.end()), {0.9, 2});
}

void recursive_estimator(State& state) {
  const Model truth = model_in(kDrone);
  std::vector<double> transition;
  std::vector<double> emission;
  std::vector<double> reward;
  for (LoopOptions options{.steps = 1'000'000, .learns = true}; state.KeepRunning();
       ++options.seed) {
    std::string error;
    const Loop loop = close_loop(truth, for_learning({}, truth), options, error).value();
    transition.push_back(loop.curve.back().transition_error);
    emission.push_back(loop.curve.back().emission_error);
    reward.push_back(loop.evaluation.reward);
  }
  expect(state, "median_transition_error", median(transition), {0, 0.07});
  expect(state, "median_emission_error", median(emission), {0, 0.02});
  expect(state, "median_reward", median(reward), {0.5, 1});
}

std::vector<double> flight_rewards(std::vector<std::string> overrides) {
  overrides.emplace_back("controller.backend=cpu");
  berth::sim::Scenario scenario = berth::sim::read_scenario("configs/adaptive.yaml", overrides);
  std::vector<double> rewards;
  for (scenario.controller.seed = 1; count_of(rewards) < kFlights; ++scenario.controller.seed) {
    rewards.push_back(simulate(scenario).summary.reward);
  }
  return rewards;
}

/// The best fixed threshold is picked on the same flights that it is judged on, which favours it.
void in_flight(State& state, const std::string& model, bool must_win) {
  const std::string model_key = "hidden_state.model=models/" + model + ".POMDP";
  while (state.KeepRunning()) {
    std::vector<double> gains =
        flight_rewards({model_key, "hidden_state.policy=models/" + model + ".alpha"});
    state.counters["adaptive"] = sum_of(gains) / kFlights;
    std::vector<double> best;
    for (const std::string threshold :
         {"0.8", "0.82", "0.84", "0.86", "0.9", "1.0", "1.2", "1.5"}) {
      const std::vector<double> fixed =
          flight_rewards({model_key, "hidden_state.policy=none", "safety.threshold=" + threshold});
      state.counters["fixed_" + threshold] = sum_of(fixed) / kFlights;
      if (best.empty() || sum_of(fixed) > sum_of(best)) best = fixed;
    }
    std::transform(gains.begin(), gains.end(), best.begin(), gains.begin(), std::minus());
    const double mean = sum_of(gains) / kFlights;
    const double variance = (dot(gains, gains) - kFlights * mean * mean) / (kFlights - 1);
    const double margin = 1.972 * std::sqrt(variance / kFlights);  // Student's, for 95%
    state.counters["gain"] = mean;
    state.counters["margin"] = margin;
    if (must_win) expect(state, "least_gain", mean - margin, {0, 1});
  }
}

void solving(State& state, const std::filesystem::path& file, std::optional<double> known) {
  const Problem problem = berth::io::read_pomdp(file);
  SolveOptions options;
  if (problem.discount == 1) options.horizon = 20;
  while (state.KeepRunning()) {
    std::string error;
    const double began = cpu_seconds();
    const Solution solution = solve(problem, options, error).value();
    state.counters["value"] = problem.as_stated(solution.value);
    state.counters["gap"] = solution.upper - solution.lower;
    if (!known) continue;
    expect(state, "error", std::abs(solution.value / *known - 1), {0, 0.001});
    expect(state, "seconds", cpu_seconds() - began, {0, 1});
  }
}

template <class... Arguments>
void add(const std::string& name, int iterations, const Arguments&... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), arguments...)
      ->Iterations(iterations)
      ->Unit(benchmark::kMillisecond);
}

void add_problems(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    std::optional<double> known;
    for (const KnownValue& example : kKnownValues) {
      if (name == example.file) known = example.value;
    }
    add("solve/" + name, 1, solving, entry.path(), known);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  add("learning_speed", 5, learning_speed);
  add("online_em/dissertation", kSeeds, online_em, kDissertation, learns_the_dissertation);
  add("online_em/sharp", kSeeds, online_em, kSharp, learns_the_dissertation);
  add("online_em/drone", kSeeds, online_em, kDrone, learns_the_drone);
  add("belief_q/dissertation", kSeeds, belief_q, kDissertation, 0.98);
  add("belief_q/sharp", kSeeds, belief_q, kSharp, 0.98);
  add("belief_q/drone", kSeeds, belief_q, kDrone, 0.94);
  add("recursive_estimator", kSeeds, recursive_estimator);
  add("in_flight/bystander", 1, in_flight, "bystander", true);
  add("in_flight/drone", 1, in_flight, "drone", false);
  if (argc > 1) add_problems(argv[1]);
  benchmark::RunSpecifiedBenchmarks();
  return lines_missed == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
