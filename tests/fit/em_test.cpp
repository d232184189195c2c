#include "berth/fit/em.h"

#include <gtest/gtest.h>

#include "berth/fit/experiment.h"
#include "random.h"

namespace berth::fit {
namespace {

using arousal::Emissions;
using testing::Random;

struct Enumerated {
  Smoothed smoothed;
  std::vector<double> attending;
};

/// Sums over every sequence of states. A set bit is a distracted sample.
Enumerated enumerate(const arousal::Attention& attention, double first,
                     const std::vector<Emissions::Densities>& densities) {
  const std::size_t length = densities.size();
  Enumerated sums{{}, std::vector<double>(length)};
  double total = 0;
  for (unsigned states = 0; states < 1U << length; ++states) {
    const auto attends = [&](std::size_t i) { return (states >> i & 1U) == 0; };
    double chance = 1;
    double prior = first;
    for (std::size_t i = 0; i < length; ++i) {
      chance *=
          std::exp(densities[i].log_scale) *
          (attends(i) ? prior * densities[i].attending : (1 - prior) * densities[i].distracted);
      prior = attends(i) ? 1 - attention.lapse : attention.recovery;
    }
    total += chance;
    for (std::size_t i = 0; i < length; ++i) {
      if (attends(i)) sums.attending[i] += chance;
      if (i == 0 || attends(i - 1) == attends(i)) continue;
      (attends(i) ? sums.smoothed.recoveries : sums.smoothed.lapses) += chance;
    }
  }
  for (double& chance : sums.attending) chance /= total;
  sums.smoothed = {std::log(total), sums.smoothed.lapses / total, sums.smoothed.recoveries / total};
  return sums;
}

TEST(ForwardBackward, MatchesEnumeration) {
  Random random(1);
  for (int round = 0; round < 100; ++round) {
    const arousal::Attention attention{.lapse = random.between(0.001, 0.9),
                                       .recovery = random.between(0.001, 0.9),
                                       .noise = random.between(0.2, 1),
                                       .weights = {0.3, 0.7},
                                       .means = {0, 1}};
    std::vector<Emissions::Densities> densities(1 + round % 10);
    for (auto& each : densities)
      each = Emissions(attention).of(random.between(-1, 2), random.between(0, 1), 1.5);
    const double first = random.between(0.01, 0.99);
    std::vector<double> attending(densities.size());
    const Smoothed smoothed = forward_backward(attention, first, densities, attending);
    const Enumerated expected = enumerate(attention, first, densities);
    EXPECT_NEAR(smoothed.log_likelihood, expected.smoothed.log_likelihood, 1e-10);
    EXPECT_NEAR(smoothed.lapses, expected.smoothed.lapses, 1e-10);
    EXPECT_NEAR(smoothed.recoveries, expected.smoothed.recoveries, 1e-10);
    for (std::size_t i = 0; i < attending.size(); ++i)
      EXPECT_NEAR(attending[i], expected.attending[i], 1e-10);
  }
}

TEST(ForwardBackward, DoesNotUnderflow) {
  const std::vector densities(100'000, Emissions::Densities{0.01, 0.01, {}, -3});
  std::vector<double> attending(densities.size());
  const arousal::Attention attention;
  EXPECT_NEAR(forward_backward(attention, 0.5, densities, attending).log_likelihood,
              1e5 * (std::log(0.01) - 3), 1e-4);
  EXPECT_NEAR(attending.back(), attention.usual_share(), 1e-9);
}

Study small_study(std::uint64_t seed) {
  const ExperimentOptions options{.seed = seed, .subjects = 2, .passes = 6, .least_speed = 2};
  return synthetic_study(plan_experiment(options), options);
}

const Selection kTwoSubjects{.readings = {{}, {}}, .range = 20, .lag = kSyntheticLag};

TEST(Regression, MomentsAndRawWeightsAgreeWithTheModel) {
  const Study study = small_study(1);
  const Samples samples = gather(study, kTwoSubjects);
  Random random(2);
  Weights weights{};
  for (double& weight : weights) weight = random.between(-0.1, 0.1);
  std::vector<float> trust(samples.size());
  for (float& weight : trust) weight = static_cast<float>(random.between(0, 1));
  std::vector<double> predicted(samples.size());
  predict(samples, weights, 0, predicted);

  const arousal::Model model{.weights = samples.basis.in_raw_units(weights), .range = 20};
  double error = 0;
  for (const fit::Run& run : samples.runs) {
    for (std::size_t i = 0; i < run.count; ++i) {
      const Observation& row = study.subjects[run.subject].rows[run.first_row + i];
      const double felt = model.felt_by(
          {.head_height = 0}, {take<double, 3>(row.position), take<double, 3>(row.velocity)});
      ASSERT_NEAR(predicted[run.first + i], felt, 1e-5);
      error += trust[run.first + i] * squared(felt - samples.response[run.first + i]);
    }
  }
  ASSERT_GT(error, 10);
  EXPECT_NEAR(moments_of(samples, trust, kEveryTerm).squared_error(weights), error, 1e-6 * error);
}

TEST(Regression, SumsThatARidgeLeavesOutDoNotChangeItsFit) {
  const Samples samples = gather(small_study(1), kTwoSubjects);
  const Moments all = moments_of(samples, {}, kEveryTerm);
  for (const Ridge& ridge : {Ridge{}, Ridge{.vertical = 0.1}, Ridge{.directional = 0.1},
                             Ridge{.sided = 0.01}, Ridge{.vertical = 1, .sided = 0.01}}) {
    EXPECT_EQ(solve(samples.basis, moments_of(samples, {}, ridge), ridge),
              solve(samples.basis, all, ridge));
  }
}

TEST(Em, PenalisedLikelihoodNeverFalls) {
  for (int round = 0; round < 8; ++round) {
    const double ridge = std::pow(10, -round);
    const EmSummary em = run_em(gather(small_study(round), kTwoSubjects),
                                {.ridge = {1e-4, ridge, ridge},
                                 .components = 1 + round % 4,
                                 .most_iterations = 20,
                                 .tolerance = -kInfinity,
                                 .least_deviation = round % 2 == 0 ? 0.25 : 0.001,
                                 .holds_weights = round == 3});
    ASSERT_EQ(em.likelihoods.size(), 20U);
    EXPECT_GT(em.likelihoods.back(), em.likelihoods.front() + 0.01);
    for (std::size_t i = 1; i < em.likelihoods.size(); ++i)
      EXPECT_GE(em.likelihoods[i], em.likelihoods[i - 1] - 1e-9) << round << ", " << i;
  }
}

}  // namespace
}  // namespace berth::fit
