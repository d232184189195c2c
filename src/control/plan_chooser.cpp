#include "plan_chooser.h"

#include <algorithm>
#include <cmath>

#include "berth/control/kernel/seeds.h"
#include "temperature.h"

namespace berth::control {
namespace {

constexpr int kAverageLane = 0;
constexpr int kBestSampleLane = 1;

/// Harm decides, and cost breaks ties. A plan that is not finite loses to every other.
bool is_better(const Choice& a, const Choice& b) {
  const auto rank = [](const Choice& choice) {
    const float cost = choice.group->total_cost(choice.lane);
    const float harm = choice.group->assessment.harm[choice.lane];
    return std::isfinite(cost + harm) ? std::pair{harm, cost}
                                      : std::pair{kFloatInfinity, kFloatInfinity};
  };
  return rank(a) < rank(b);
}

Choice adopted(const Choice& choice, std::span<float> plan) {
  for (std::size_t i = 0; i < plan.size(); ++i) plan[i] = choice.input(static_cast<int>(i));
  return choice;
}

}  // namespace

CostShares PlanGroup::costs(int lane) const noexcept {
  return {assessment.progress[lane], assessment.effort[lane], assessment.arousal[lane],
          assessment.people[lane], assessment.obstacles[lane]};
}

float PlanGroup::total_cost(int lane) const noexcept {
  return assessment.progress[lane] + assessment.effort[lane] + assessment.arousal[lane] +
         assessment.people[lane] + assessment.obstacles[lane];
}

PlanChooser::PlanChooser(const Options& options, const ModelKernels& model,
                         const CpuKernels& kernels)
    : kernels_(kernels),
      effective_samples_(options.sampling.effective_samples),
      plan_length_(static_cast<std::size_t>(options.horizon) * model.inputs),
      pool_((kBlendedGroups + 1) * plan_length_),
      seeds_{pool_group(kWinnerGroups),
             std::vector<Group<float>>(static_cast<std::size_t>(options.horizon) * model.states)},
      finalists_{pool_group(kBlendedGroups), seeds_.states} {}

std::span<Group<float>> PlanChooser::pool_group(int index) noexcept {
  return std::span(pool_).subspan(index * plan_length_, plan_length_);
}

void PlanChooser::fly_seeds(const Problem& problem) noexcept {
  kernels_.fly_seeds(problem, seeds_.inputs.data(), seeds_.states.data(), seeds_.assessment);
}

void PlanChooser::fill_finalists(std::span<const float> plan) noexcept {
  // Spare lanes repeat the plan, so that they come near no hazard of their own.
  for (std::size_t i = 0; i < plan_length_; ++i) finalists_.inputs[i].values.fill(plan[i]);
}

void PlanChooser::fly_finalists(const Problem& problem) noexcept {
  kernels_.fly_plans(problem, finalists_.inputs.data(), finalists_.states.data(),
                     finalists_.assessment);
}

Choice PlanChooser::choose_weighted_noise(const Problem& problem, const Tally& tally,
                                          std::span<float> plan) noexcept {
  const WeightTotals& totals = tally.totals;
  for (std::size_t i = 0; i < plan_length_; ++i) plan[i] += tally.weighted_noise[i] / totals.weight;
  fill_finalists(plan);
  fly_finalists(problem);
  return {&finalists_, kAverageLane, Origin::average,
          squared(totals.weight) / totals.squared_weight, problem.temperature};
}

Choice PlanChooser::choose_among_winners(const Problem& problem, const Tally& tally,
                                         std::span<float> plan) noexcept {
  std::array<Group<float>, kBlendedGroups> costs{};
  int best_heat = 0;
  for (int heat = 0; heat < kHeats; ++heat) {
    if (tally.winners[heat].rank < tally.winners[best_heat].rank) best_heat = heat;
  }
  if (!tally.winners[best_heat].exists()) return choose_among_seeds(plan);
  for (int group = 0; group < kWinnerGroups; ++group) {
    Group<std::uint32_t> samples{};
    for (int lane = 0; lane < kGroup; ++lane) {
      // An empty heat borrows a sample that is known to be finite, and gives it no weight.
      const Runner winner = tally.winners[group * kGroup + lane];
      samples[lane] = (winner.exists() ? winner : tally.winners[best_heat]).sample();
      costs[group][lane] = winner.cost();
    }
    kernels_.expand_samples(problem, samples, pool_group(group).data());
  }
  for (int lane = 0; lane < kGroup; ++lane) costs[kWinnerGroups][lane] = seeds_.total_cost(lane);

  std::array<Group<float>, kBlendedGroups> weights{};
  const Tempering tempering = temper(costs, effective_samples_, weights);
  kernels_.blend_plans(problem, pool_.data(), weights.data(), kBlendedGroups, plan.data());
  fill_finalists(plan);
  for (std::size_t i = 0; i < plan_length_; ++i) {
    finalists_.inputs[i][kBestSampleLane] = pool_group(best_heat / kGroup)[i][best_heat % kGroup];
  }
  fly_finalists(problem);

  Choice choice = std::min({best_seed(), Choice{&finalists_, kAverageLane, Origin::average},
                            Choice{&finalists_, kBestSampleLane, Origin::best_sample}},
                           is_better);
  choice.effective_samples = tempering.effective_samples;
  choice.temperature = tempering.temperature;
  return adopted(choice, plan);
}

Choice PlanChooser::best_seed() const noexcept {
  Choice best{&seeds_, kBrakingSeed, Origin::braking};
  for (int lane = 0; lane < kGroup; ++lane) {
    const Choice seed{&seeds_, lane,
                      lane == kPreviousPlanSeed ? Origin::previous_plan : Origin::feedback};
    if (is_better(seed, best)) best = seed;
  }
  return best;
}

Choice PlanChooser::choose_among_seeds(std::span<float> plan) noexcept {
  return adopted(best_seed(), plan);
}

Choice PlanChooser::choose_braking(std::span<float> plan) noexcept {
  return adopted({&seeds_, kBrakingSeed, Origin::braking}, plan);
}

const PlanGroup& PlanChooser::fly_sample(const Problem& problem, std::uint32_t sample) noexcept {
  Group<std::uint32_t> samples{};
  samples.values.fill(sample);
  kernels_.expand_samples(problem, samples, finalists_.inputs.data());
  fly_finalists(problem);
  return finalists_;
}

}  // namespace berth::control
