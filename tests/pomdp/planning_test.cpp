#include <gmock/gmock.h>

#include "berth/math/scalar.h"
#include "berth/pomdp/risk_loop.h"
#include "berth/pomdp/solve.h"
#include "examples.h"
#include "random_model.h"

namespace berth::testing {
namespace {

using namespace pomdp;
using ::testing::HasSubstr;
using Weights = std::vector<double>;

const std::filesystem::path kRoot = BERTH_SOURCE_DIR;

Solution solved(const Problem& problem, const SolveOptions& options = {}) {
  std::string error;
  return solve(problem, options, error).value();
}

RiskPlan planned(const Model& model, const RiskOptions& options) {
  std::string error;
  return plan_for_risk(model, options, error).value();
}

double best_over_all_histories(const Model& model, const Weights& weights, int steps) {
  double best = steps == 0 ? 0 : -kInfinity;
  for (int a = 0; steps > 0 && a < model.actions(); ++a) {
    double value = dot(weights, model.reward[a]);
    for (int o = 0; o < model.observations(); ++o) {
      value += model.discount *
               best_over_all_histories(model, successor(model, weights, a, o), steps - 1);
    }
    best = std::max(best, value);
  }
  return best;
}

double risk_over_all_histories(const Model& model, const RiskOptions& risk, const Weights& weights,
                               int steps) {
  const auto charged = [&](std::span<const double> amounts, double sign) {
    Weights result = weights;
    for (int s = 0; s < count_of(amounts); ++s)
      result[s] *= std::exp(sign * amounts[s] / risk.gamma);
    return result;
  };
  if (steps == 0) return sum_of(charged(risk.terminal_costs, 1));
  Weights values(model.actions());
  for (int a = 0; a < model.actions(); ++a) {
    for (int o = 0; o < model.observations(); ++o) {
      const Weights next = successor(model, charged(model.reward[a], -1), a, o);
      values[a] += risk_over_all_histories(model, risk, next, steps - 1);
    }
  }
  return (1 - model.actions() * risk.exploration) *
             *std::min_element(values.begin(), values.end()) +
         risk.exploration * sum_of(values);
}

double risk_over_all_histories(const Model& model, const RiskOptions& risk) {
  double sum = 0;
  for (int o = 0; o < (model.observes_first() ? model.observations() : 1); ++o) {
    Weights first = model.start;
    model.weigh(first, kNone, o);
    sum += risk_over_all_histories(model, risk, first, risk.horizon);
  }
  return sum;
}

TEST(References, QValuesHaveEveryPrintedDigit) {
  const auto error = [](const char* file, const Matrix& printed) {
    return greatest_difference(q_values(model_in(kRoot / file)), printed);
  };
  EXPECT_LE(error(kDissertation, matrix_of({{108.9649, 103.8477, 101.0354, 135.3469},
                                            {115.3874, 108.0869, 103.1541, 97.9771}})),
            5e-5);
  EXPECT_LE(error(kSharp, matrix_of({{238.2564, 248.6757, 227.2488, 262.6499},
                                     {246.5132, 240.6111, 268.8811, 227.8408}})),
            5e-5);
  EXPECT_LE(error(kDrone, matrix_of({{14.2655, 12.2784, 5.7615},
                                     {14.6412, 12.3110, 4.6955},
                                     {14.8684, 10.9885, 4.6222}})),
            5e-5);
}

TEST(References, MeanRewardsHaveEveryPrintedDigit) {
  const auto knowing_the_state = [](const char* file) {
    const Model model = model_in(kRoot / file);
    const Policy policy = policy_of(q_values(model));
    Matrix sensor(model.states(), model.states());
    std::vector<int> actions;
    for (int s = 0; s < model.states(); ++s) {
      sensor(s, s) = 1;
      actions.push_back(policy.action(sensor[s]));
    }
    return long_run_reward(model, sensor, actions);
  };
  const auto memoryless = [](const char* file, const std::vector<int>& actions) {
    const Model model = model_in(kRoot / file);
    return long_run_reward(model, model.emission[0], actions);
  };
  EXPECT_THAT((Weights{knowing_the_state(kDissertation), knowing_the_state(kSharp),
                       knowing_the_state(kDrone), memoryless(kDissertation, {1, 0}),
                       memoryless(kSharp, {1, 0}), memoryless(kDrone, {0, 0, 0, 0}),
                       memoryless(kDrone, {1, 1, 1, 1}), memoryless(kDrone, {2, 2, 2, 2}),
                       memoryless(kDrone, {2, 1, 0, 0})}),
              ::testing::Pointwise(::testing::DoubleNear(5e-7),
                                   {5.810056, 12.990654, 0.675, 4.858125, 4.990578, 0.201982,
                                    0.307071, -0.654472, 0.473285}));
}

TEST(References, OnTheDroneABeliefBeatsEveryPolicyWithoutMemory) {
  const Model drone = model_in(kRoot / kDrone);
  const auto reward = [&](const Agent& agent) { return evaluate(drone, agent, 200'000, 1).reward; };
  const auto memoryless = [&](const std::vector<int>& actions) {
    return reward([&](const Step&, int observation) { return actions[observation]; });
  };
  const Policy policy = solved(problem_of(drone), {.precision = 1e-2}).policy;
  const double belief = reward(belief_agent(drone, policy, /*sees_rewards=*/false));
  EXPECT_GE(belief, memoryless({2, 1, 0, 0}) + 0.03);
  for (int a = 0; a < 3; ++a) EXPECT_GE(belief, memoryless({a, a, a, a}) + 0.19);
}

TEST(Solve, WithAHorizonMatchesTryingEveryHistory) {
  Random random(1);
  for (int trial = 0; trial < 40; ++trial) {
    Model model = random_model(random, 5);
    if (trial % 2 == 0) model.discount = 1;
    const int horizon = random.whole(1, 4);
    const double best = best_over_all_histories(model, model.start, horizon);
    const Solution solution = solved(problem_of(model), {.horizon = horizon, .precision = 1e-6});
    EXPECT_NEAR(solution.value, best, 1e-5) << trial;
    EXPECT_LE(solution.lower, best + 1e-12) << trial;
    EXPECT_GE(solution.upper, best - 1e-12) << trial;
    EXPECT_GE(solved(problem_of(model), {SolveMethod::qmdp, horizon}).value, best - 1e-12) << trial;
  }
}

TEST(Solve, ItsBoundsHoldTheValueOfALongHorizon) {
  Random random(2);
  for (int trial = 0; trial < 10; ++trial) {
    Model model = random_model(random, 4);
    model.discount = 0.2;
    const double tail = 3 * std::pow(0.2, 5) / 0.8;
    const double best = best_over_all_histories(model, model.start, 5);
    const Solution solution = solved(problem_of(model));
    EXPECT_EQ(solution.ending, Ending::converged) << trial;
    EXPECT_NEAR(solution.lower, best, tail) << trial;
    EXPECT_NEAR(solution.upper, best, tail) << trial;
  }
}

TEST(Solve, ThePolicyEarnsItsValueAndRepeats) {
  const Problem problem = io::read_pomdp(kRoot / kDrone);
  const Solution solution = solved(problem, {.precision = 1e-2});
  EXPECT_EQ(io::alpha_text(solution.policy),
            io::alpha_text(solved(problem, {.precision = 1e-2}).policy));
  constexpr int kRuns = 2000;
  double mean = 0;
  for (int run = 0; run < kRuns; ++run) {
    double weight = 1.0 / kRuns;
    for (const EpisodeStep& step : play(problem, solution.policy, 100, run)) {
      mean += weight * dot(step.belief, problem.reward[step.action]);
      weight *= problem.discount;
    }
  }
  EXPECT_NEAR(mean, solution.value, 0.3);
}

TEST(Solve, ReachesTheKnownValuesOfPublicProblems) {
  const auto folder = std::filesystem::path(BERTH_SHARED_DIR) / "data/pomdp";
  if (!exists(folder)) GTEST_SKIP();
  for (const auto& [file, value] : kKnownValues) {
    EXPECT_NEAR(solved(io::read_pomdp(folder / file), {.precision = 1e-3}).value, value,
                1e-3 * value);
  }
}

TEST(Risk, TheReferenceCaseHasEveryPrintedDigit) {
  const Model model = model_in(kRoot / kRiskReference);
  const Matrix printed =
      matrix_of({{0.5, 54.59886048, 983.3894858, 17503.68998, 310387.7788, 14.944127382},
                 {1, 5.000220399, 15.09242734, 46.20712884, 141.1399749, 11.644422788},
                 {2, 1.888180819, 2.923092497, 4.447385408, 6.641973090, 8.735566452},
                 {10, 1.104612244, 1.164223780, 1.225546424, 1.289456162, 5.574073350}});
  for (int row = 0; row < printed.rows(); ++row) {
    const double gamma = printed(row, 0);
    for (int steps = 1; steps <= 4; ++steps) {
      const double last_digit = std::pow(10, std::floor(std::log10(printed(row, steps))) - 9);
      EXPECT_NEAR(std::exp(planned(model, {gamma, steps, {0, 1}}).cost / gamma),
                  printed(row, steps), last_digit / 2);
    }
    EXPECT_NEAR(planned(model, {gamma, 10, {0, 1}}).cost, printed(row, 5), 5e-10);
  }
  EXPECT_NEAR(std::exp(planned(model, {2, 2, {0, 1}, 0.1}).cost / 2), 3.0478762938, 5e-11);
  EXPECT_NEAR(std::exp(planned(model, {2, 3, {0, 1}, 0.1}).cost / 2), 4.7486746696, 5e-11);
  EXPECT_NEAR(planned(model, {1e7, 3, {0, 1}}).cost, 1.831856, 1e-6);
}

TEST(Risk, MatchesTryingEveryHistoryAndAGridIsNeverBelow) {
  Random random(3);
  for (int trial = 0; trial < 300; ++trial) {
    const Model model = random_model(random, 4);
    RiskOptions risk{std::exp(random.between(-2.5, 4)), random.whole(1, 4), Weights(model.states()),
                     trial % 4 == 0 ? 0.1 : 0};
    if (risk.exploration > 0) risk.horizon = std::min(risk.horizon, 2);
    for (double& cost : risk.terminal_costs) cost = random.between(-1, 1);
    const double expected = std::log(risk_over_all_histories(model, risk));
    const RiskPlan plan = planned(model, risk);
    ASSERT_EQ(plan.grid, 0) << trial;
    EXPECT_NEAR(plan.cost / risk.gamma, expected, 1e-12) << trial << " gamma " << risk.gamma;
    risk.grid = 3;
    EXPECT_GE(planned(model, risk).cost / risk.gamma, expected - 1e-12) << trial;
  }
}

TEST(Risk, AFineGridComesCloseToTheExactValue) {
  const Model drone = model_in(kRoot / kDrone);
  for (const double exploration : {0.0, 0.1}) {
    const double exact = planned(drone, {5, 2, {0, 1, 2}, exploration}).cost;
    EXPECT_NEAR(planned(drone, {5, 2, {0, 1, 2}, exploration, 30}).cost, exact, 1e-4);
  }
}

TEST(Risk, ALongRunTellsHowFarItHasCome) {
  std::vector<double> shares;
  std::string error;
  const LoopOptions options{.steps = 1000, .watcher = [&](double done) { shares.push_back(done); }};
  ASSERT_TRUE(close_loop(model_in(kRoot / kDrone), {.grid = 2}, options, error));
  ASSERT_GT(shares.size(), 5);
  EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
  EXPECT_NEAR(shares.back(), 0.95, 0.05);
}

TEST(Risk, SomeAversionCalmsPeopleAndTooMuchBackfires) {
  const Model drone = model_in(kRoot / kDrone);
  std::string error;
  const Evaluation usual =
      close_loop(drone, {.grid = 20}, {.steps = 100'000}, error).value().evaluation;
  EXPECT_NEAR(usual.reward, 0.512, 0.015);
  EXPECT_NEAR(usual.state_shares[2], 0.058, 0.006);
  const Loop fearful =
      close_loop(drone, {.gamma = 2, .grid = 20}, {.steps = 50'000}, error).value();
  EXPECT_NEAR(fearful.evaluation.state_shares[2], 0.78, 0.05);
}

TEST(Risk, TheEstimatorLearnsInClosedLoop) {
  const Model drone = model_in(kRoot / kDrone);
  std::string error;
  const Loop loop = close_loop(drone, for_learning({}, drone), {100'000, 10, true}, error).value();
  EXPECT_LT(loop.curve.back().transition_error, 0.25);
  EXPECT_LT(loop.curve.back().emission_error, 0.08);
  EXPECT_GT(loop.curve.front().emission_error, 0.08);
  EXPECT_GT(loop.evaluation.reward, 0.47);
}

TEST(Planning, RefusesWhatItCannotDo) {
  const Problem problem = io::read_pomdp(kRoot / kRiskReference);
  const Model model = model_in(kRoot / kRiskReference);
  std::string error;
  EXPECT_FALSE(solve(problem, {}, error));
  EXPECT_THAT(error, HasSubstr("a discount of 1 needs a horizon"));
  EXPECT_FALSE(solve(problem, {.horizon = 0}, error));
  EXPECT_THAT(error, HasSubstr("horizon = 0: must be"));
  EXPECT_FALSE(plan_for_risk(model, {.exploration = 0.6}, error));
  EXPECT_THAT(error, HasSubstr("exploration = 0.6: must be a number from 0 to 0.5"));
  EXPECT_FALSE(plan_for_risk(model, {.terminal_costs = {1}}, error));
  EXPECT_THAT(error, HasSubstr("one for each state"));
}

}  // namespace
}  // namespace berth::testing
