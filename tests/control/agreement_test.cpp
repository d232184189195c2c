// Every back end against the float64 oracle, on the same noise.
#include <algorithm>
#include <cmath>

#include "assembly.h"
#include "back_ends.h"
#include "cpu_scorer.h"
#include "oracle.h"
#include "problem_writer.h"
#include "random.h"

namespace berth::testing {
namespace {

using control::kGroup;
using control::kHeats;

/// Relative to the size of the cost's terms, which at a high temperature cancel.
double tolerance_on(double cost, const Scene& scene) {
  return 2e-5 * (10 + std::abs(cost) + 20 * scene.options.sampling.temperature);
}
constexpr double kMeanNoiseTolerance = 5e-3;  // m/s²
constexpr double kWeightTolerance = 0.01;     // relative

void expect_cost(float cost, const OracleSample& expected, const Scene& scene) {
  EXPECT_GE(cost, expected.low_cost - tolerance_on(cost, scene));
  EXPECT_LE(cost, expected.high_cost + tolerance_on(cost, scene));
}

void expect_winners(const control::Tally& tally, const std::vector<OracleSample>& samples,
                    const Scene& scene) {
  for (int heat = 0; heat < kHeats; ++heat) {
    const control::Runner winner = tally.winners[heat];
    ASSERT_EQ(winner.exists(), heat < std::ssize(samples));
    if (!winner.exists()) continue;
    ASSERT_EQ(winner.sample() % kHeats, heat);
    expect_cost(winner.cost(), samples.at(winner.sample()), scene);
    for (std::size_t rival = heat; rival < samples.size(); rival += kHeats) {
      EXPECT_LE(winner.cost(), samples[rival].high_cost + tolerance_on(winner.cost(), scene));
    }
  }
}

/// False, having checked nothing, if a sample with weight grazes a limit.
bool expect_weighted_noise(const control::Tally& tally, const std::vector<OracleSample>& samples,
                           const Scene& scene) {
  double best = kInfinity;
  for (const OracleSample& sample : samples) best = std::min(best, sample.high_cost);
  const auto weight_of = [&](double cost) {
    return std::exp((best - cost) / scene.options.sampling.temperature);
  };
  double total = 0;
  double squares = 0;
  double doubt = 0;
  std::vector<double> sums(scene.plan.size());
  for (const OracleSample& sample : samples) {
    const double weight = weight_of(sample.high_cost);
    total += weight;
    squares += weight * weight;
    doubt += weight_of(sample.low_cost) - weight;
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * sample.noise[i];
  }
  if (doubt > 1e-3 * total) return false;

  EXPECT_NEAR(tally.totals.best, best, tolerance_on(best, scene));
  EXPECT_NEAR(tally.totals.weight, total, kWeightTolerance * total);
  EXPECT_NEAR(tally.totals.squared_weight, squares, 2 * kWeightTolerance * squares);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    EXPECT_NEAR(tally.weighted_noise[i] / tally.totals.weight, sums[i] / total,
                kMeanNoiseTolerance);
  }
  return true;
}

class Agreement : public OnEachBackEnd {
 protected:
  /// False if the scene could not be judged.
  bool expect_agreement(const Scene& scene) {
    SCOPED_TRACE("seed " + std::to_string(scene.options.seed));
    const auto airframe = control::make_airframe(scene.options);
    control::ProblemWriter writer(scene.options, *airframe);
    control::Status status;
    const auto& problem = writer.write(scene.input(), scene.situation, scene.plan, 0, status);
    EXPECT_TRUE(status.ok());
    const auto scorer = make_scorer(scene.options);
    control::Deadline none;
    scorer->start(problem);
    const control::Tally tally = scorer->finish(none);
    EXPECT_EQ(tally.samples_scored, scene.options.samples) << scorer->error();
    if (tally.failed) return false;
    const auto samples = oracle_samples(scene);
    if (problem.has_fixed_temperature()) return expect_weighted_noise(tally, samples, scene);
    expect_winners(tally, samples, scene);
    return true;
  }

  /// Seeds 0 to 3 are the two presets in the plane and in space.
  template <class Change>
  void expect_agreement(int scenes, int samples, const Change& change) {
    int judged = 0;
    for (int seed = 0; seed < scenes; ++seed) {
      Scene scene = random_scene(seed + 1000 * samples, samples);
      change(scene);
      judged += expect_agreement(scene) ? 1 : 0;
    }
    EXPECT_GE(judged, 0.75 * scenes);
  }
};

TEST_P(Agreement, OnRandomScenes) {
  expect_agreement(40, 101, [](Scene&) {});
}

TEST_P(Agreement, OnEverySampleWhenEachHasAHeatToItself) {
  expect_agreement(60, 29, [](Scene& scene) { scene.options.sampling.temperature = 0; });
}

TEST_P(Agreement, AlongARoute) {
  expect_agreement(12, 31, [](Scene& scene) {
    Random random(scene.options.seed);
    scene.route = random_route(random, scene.situation.state.position);
  });
}

TEST_P(Agreement, WithAnIdentifiedModel) {
  expect_agreement(24, 30, [](Scene& scene) {
    Random random(scene.options.seed);
    scene.lagging = {.gain = random.between(0.8, 1.3),
                     .lag = random.between(0.08, 0.3),
                     .rate_limit = random.between(3, 12)};
    scene.options.dynamics = scene.lagging->model(scene.options.axes, scene.options.step / 2);
    for (int i = 2 * scene.options.axes; i < 4 * scene.options.axes; ++i) {
      scene.situation.full_state[i] = random.between(-0.8, 0.8);
    }
  });
}

TEST_P(Agreement, OnOneSample) {
  expect_agreement(4, 1, [](Scene&) {});
}

// Enough for a sweep of several rounds a block.
TEST_P(Agreement, OnManySamples) {
  const int samples = GetParam() == "cuda" ? 120'007 : 20'011;
  expect_agreement(4, samples, [](Scene& scene) { scene.set_horizon(3); });
}

TEST_P(Agreement, OnHorizonsLongerThanABlock) {
  for (const int samples : {5, 33}) {
    expect_agreement(4, samples, [](Scene& scene) {
      scene.options.step = 0.01;
      scene.set_horizon(555);
    });
  }
}

// Short, so that compute-sanitizer can run it: both kernels, and each way that a problem travels.
TEST_P(Agreement, OnEachLaunchShape) {
  const int many = GetParam() == "cuda" ? 30'011 : 1601;
  for (const auto& [samples, steps, people] :
       {std::tuple{many / 15, 35, 2}, {many, 5, 2}, {70, 9, 55}, {70, 9, 125}}) {
    expect_agreement(4, samples, [steps = steps, people = people](Scene& scene) {
      scene.set_horizon(steps);
      Random random(people);
      scene.people.assign(people, {});
      for (Person& person : scene.people) {
        person.position = horizontal(scene.situation.state.position) + random.within<2>(5);
      }
    });
  }
}

BERTH_RUN_ON(Agreement, BERTH_INSTRUCTION_SETS, "emulated_forwards", "emulated_backwards", "cuda");

using CpuKernels = OnEachBackEnd;
constexpr int kKernelScenes = 400;

TEST_P(CpuKernels, CostEverySampleAsTheOracleDoes) {
  constexpr int kSamples = 3 * kGroup;
  int hazardous = 0;
  int grazing = 0;
  for (int seed = 0; seed < kKernelScenes; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    const Scene scene = random_scene(seed, kSamples);
    const auto airframe = control::make_airframe(scene.options);
    const auto& kernels = *find_cpu_kernels(airframe->kernels(), instruction_set_named(GetParam()));
    control::ProblemWriter writer(scene.options, *airframe);
    control::Status status;
    const auto& problem = writer.write(scene.input(), scene.situation, scene.plan, 0, status);
    const auto expected = oracle_samples(scene);
    std::vector<control::MotionRun> knots(control::motion_room(problem.steps, scene.options.axes));
    std::vector<float> motion_costs(kSamples + control::kMotionRun);
    kernels.score_motion(problem, 0, kSamples, knots.data(), motion_costs.data());
    for (std::uint32_t first = 0; first < kSamples; first += kGroup) {
      control::Group<float> costs{take<float, kGroup>(motion_costs, static_cast<int>(first))};
      kernels.add_hazards(problem, {make_vec<kGroup>([&](int lane) { return first + lane; })},
                          {make_vec<kGroup>([](int) { return kFloatInfinity; })}, costs);
      for (int lane = 0; lane < kGroup; ++lane) {
        const OracleSample& sample = expected[first + lane];
        expect_cost(costs[lane], sample, scene);
        hazardous += sample.meets_hazard ? 1 : 0;
        grazing += sample.high_cost - sample.low_cost > 0.01 * std::abs(sample.high_cost) ? 1 : 0;
      }
    }
  }
  // The scenes do test the hazards, and the oracle's allowance for grazing seldom applies.
  EXPECT_GT(hazardous, kKernelScenes * kSamples / 2);
  EXPECT_LT(grazing, kKernelScenes * kSamples / 50);
}

BERTH_RUN_ON(CpuKernels, BERTH_INSTRUCTION_SETS);

/// Whether `change` moves a cost in one of those scenes by far more than the tolerance.
bool would_be_noticed(void (*change)(Scene&)) {
  for (int seed = 0; seed < kKernelScenes; ++seed) {
    Scene scene = random_scene(seed, 4);
    const auto before = oracle_samples(scene);
    change(scene);
    const auto after = oracle_samples(scene);
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (std::max(after[i].low_cost - before[i].high_cost,
                   before[i].low_cost - after[i].high_cost) >
          5 * tolerance_on(before[i].high_cost, scene))
        return true;
    }
  }
  return false;
}

#define BERTH_EXPECT_NOTICED(...) \
  EXPECT_TRUE(would_be_noticed([](Scene& scene) { __VA_ARGS__; })) << #__VA_ARGS__

TEST(RandomScenes, LetEachLimitMatter) {
  BERTH_EXPECT_NOTICED(scene.options.vehicle.limits_each_axis = false);
  BERTH_EXPECT_NOTICED(scene.options.vehicle.limits_each_axis = true);
  BERTH_EXPECT_NOTICED(scene.options.vehicle.max_climb.reset());
  BERTH_EXPECT_NOTICED(scene.options.vehicle.max_descent.reset());
  BERTH_EXPECT_NOTICED(scene.situation.speed_limit = kInfinity);
  BERTH_EXPECT_NOTICED(scene.situation.speed_reserve = 0);
  BERTH_EXPECT_NOTICED(scene.situation.acceleration_limit = kInfinity);
  BERTH_EXPECT_NOTICED(scene.situation.thrust.reset());
  BERTH_EXPECT_NOTICED(scene.situation.tried_acceleration = kInfinity);
  BERTH_EXPECT_NOTICED(scene.situation.response.lag = 0);
  BERTH_EXPECT_NOTICED(scene.situation.clearance = 0);
  BERTH_EXPECT_NOTICED(scene.situation.dodging_room = 0);
}

TEST(RandomScenes, LetEachPartOfTheIntentMatter) {
  BERTH_EXPECT_NOTICED(scene.situation.intent.state = control::Guidance::cruising);
  BERTH_EXPECT_NOTICED(scene.situation.intent.hold.reset());
  BERTH_EXPECT_NOTICED(scene.situation.intent.lane = {});
  BERTH_EXPECT_NOTICED(scene.situation.intent.heights.low = -kInfinity);
  BERTH_EXPECT_NOTICED(scene.situation.intent.heights.high = kInfinity);
  BERTH_EXPECT_NOTICED(scene.situation.intent.may_overfly = false);
  BERTH_EXPECT_NOTICED(scene.situation.intent.dodging_share = 1);
  BERTH_EXPECT_NOTICED(scene.situation.intent.room_to_pass = kInfinity);
  BERTH_EXPECT_NOTICED(scene.situation.intent.arousal_margin_at_goal = 1);
  BERTH_EXPECT_NOTICED(scene.situation.intent.people_margin_at_goal = 1);
  BERTH_EXPECT_NOTICED(for (auto& one : scene.situation.intent.concessions) one.threshold = 0);
  BERTH_EXPECT_NOTICED(for (auto& one : scene.situation.intent.concessions) one.may_overfly = {});
}

TEST(RandomScenes, LetPeoplesHeightsAndDistancesMatter) {
  BERTH_EXPECT_NOTICED(scene.options.safety.overhead = kDefaultOverhead);
  BERTH_EXPECT_NOTICED(scene.options.costs.overflight.hit = 0);
  BERTH_EXPECT_NOTICED(for (Person& person : scene.people) person.distance.reset());
}

}  // namespace
}  // namespace berth::testing
