#include "plan_chooser.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "berth/control/kernel/seeds.h"
#include "temperature.h"

namespace berth::control {
namespace {

enum Finalist : int { kAverage, kBestSample, kFinalists };

/// Harm decides, and cost breaks ties.
void keep_better(Choice& best, const Choice& other) {
  if (std::tie(other.harm, other.total_cost) < std::tie(best.harm, best.total_cost)) best = other;
}

Choice adopted(const Choice& choice, std::span<float> plan) {
  for (std::size_t i = 0; i < plan.size(); ++i) plan[i] = choice.input(static_cast<int>(i));
  return choice;
}

}  // namespace

PlanChooser::PlanChooser(const Options& options, const ModelKernels& model,
                         const CpuKernels& kernels)
    : model_(model),
      kernels_(kernels),
      sampling_(options.sampling),
      plan_length_(static_cast<std::size_t>(options.horizon) * model.axes),
      pool_((kBlendedGroups + 2) * plan_length_),
      seeds_{pool_group(kWinnerGroups),
             std::vector<Group<float>>(static_cast<std::size_t>(options.horizon) * model.states)},
      finalists_{pool_group(kBlendedGroups), seeds_.states},
      evasions_{pool_group(kBlendedGroups + 1), seeds_.states},
      gaps_(options.horizon + 1) {}

std::span<Group<float>> PlanChooser::pool_group(int index) noexcept {
  return std::span(pool_).subspan(index * plan_length_, plan_length_);
}

Choice PlanChooser::assess(const Problem& problem, const PlanGroup& group, int lane, Origin origin,
                           float bound) noexcept {
  Choice choice{&group, lane, origin};
  const float motion = group.costs.progress[lane] + group.costs.effort[lane];
  const HazardCosts<float> hazards =
      kernels_.assess_plan(problem, group.states.data(), lane, bound - motion, gaps_.data());
  const float hazard = hazards.arousal + hazards.people + hazards.obstacles;
  if (!(hazard < bound - motion)) return choice;

  choice.costs = {group.costs.progress[lane], group.costs.effort[lane], hazards.arousal,
                  hazards.people, hazards.obstacles};
  choice.total_cost = motion + hazard;
  choice.harm = harm_of(gaps_, problem.step_seconds, [&](int step) {
    return norm(make_vec<3>([&](int axis) {
      return axis < model_.axes ? choice.state(step * model_.states + model_.axes + axis) : 0;
    }));
  });
  return choice;
}

// A seed that is worse than the previous plan gets no weight, and so need not be assessed in full.
void PlanChooser::fly_seeds(const Problem& problem) noexcept {
  kernels_.fly_seeds(problem, false, seeds_.inputs.data(), seeds_.states.data(), seeds_.costs);
  const Choice previous = assess(problem, seeds_, kPreviousPlanSeed, Origin::previous_plan);
  best_seed_ = previous;
  for (int lane = 0; lane < kGroup; ++lane) {
    const Origin origin = lane == kBrakingSeed ? Origin::braking : Origin::feedback;
    const Choice seed = lane == kPreviousPlanSeed
                            ? previous
                            : assess(problem, seeds_, lane, origin, previous.cost_to_beat());
    seed_costs_[lane] = seed.total_cost;
    keep_better(best_seed_, seed);
  }
}

// Noise seldom finds a dodge at full effort.
void PlanChooser::evade(const Problem& problem, Choice& choice) noexcept {
  kernels_.fly_seeds(problem, true, evasions_.inputs.data(), evasions_.states.data(),
                     evasions_.costs);
  for (int lane = 0; lane < kGroup; ++lane)
    keep_better(choice, assess(problem, evasions_, lane, Origin::feedback));
}

void PlanChooser::fly_finalists(const Problem& problem, int count) noexcept {
  kernels_.fly_plans(problem, count, finalists_.inputs.data(), finalists_.states.data(),
                     finalists_.costs);
}

Choice PlanChooser::choose_weighted_noise(const Problem& problem, const Tally& tally,
                                          std::span<float> plan) noexcept {
  const WeightTotals& totals = tally.totals;
  for (std::size_t i = 0; i < plan_length_; ++i) {
    plan[i] += tally.weighted_noise[i] / totals.weight;
    finalists_.inputs[i][kAverage] = plan[i];
  }
  fly_finalists(problem, 1);
  Choice choice = assess(problem, finalists_, kAverage, Origin::average);
  choice.effective_samples = squared(totals.weight) / totals.squared_weight;
  choice.temperature = problem.temperature;
  return choice;
}

Choice PlanChooser::choose_among_winners(const Problem& problem, const Tally& tally,
                                         std::span<float> plan) noexcept {
  int best_heat = 0;
  for (int heat = 0; heat < kHeats; ++heat) {
    if (tally.winners[heat].rank < tally.winners[best_heat].rank) best_heat = heat;
  }
  if (!tally.winners[best_heat].exists()) return choose_among_seeds(plan);

  std::array<Group<float>, kBlendedGroups> costs{};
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
  costs[kWinnerGroups] = seed_costs_;

  std::array<Group<float>, kBlendedGroups> weights{};
  const Tempering tempering = temper(costs, sampling_.effective_samples, weights);
  kernels_.blend_plans(problem, pool_.data(), weights.data(), kBlendedGroups, plan.data());
  for (std::size_t i = 0; i < plan_length_; ++i) {
    finalists_.inputs[i][kAverage] = plan[i];
    finalists_.inputs[i][kBestSample] = pool_group(best_heat / kGroup)[i][best_heat % kGroup];
  }
  fly_finalists(problem, kFinalists);

  Choice choice = best_seed_;
  const auto bias = static_cast<float>(sampling_.average_bias * tempering.temperature);
  Choice average =
      assess(problem, finalists_, kAverage, Origin::average, choice.cost_to_beat() + bias);
  average.total_cost -= bias;
  keep_better(choice, average);
  keep_better(choice,
              assess(problem, finalists_, kBestSample, Origin::best_sample, choice.cost_to_beat()));
  if (choice.harm.intrusion > 0) evade(problem, choice);
  choice.effective_samples = tempering.effective_samples;
  choice.temperature = tempering.temperature;
  return adopted(choice, plan);
}

Choice PlanChooser::choose_among_seeds(std::span<float> plan) noexcept {
  return adopted(best_seed_, plan);
}

Choice PlanChooser::choose_braking(const Problem& problem, std::span<float> plan) noexcept {
  kernels_.fly_seeds(problem, false, seeds_.inputs.data(), seeds_.states.data(), seeds_.costs);
  return adopted(assess(problem, seeds_, kBrakingSeed, Origin::braking), plan);
}

Choice PlanChooser::fly_sample(const Problem& problem, std::uint32_t sample) noexcept {
  Group<std::uint32_t> samples{};
  samples.values.fill(sample);
  kernels_.expand_samples(problem, samples, finalists_.inputs.data());
  fly_finalists(problem, 1);
  return {&finalists_};
}

}  // namespace berth::control
