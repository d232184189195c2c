#pragma once

#include <span>
#include <vector>

#include "berth/control/controller.h"
#include "berth/control/kernel/model.h"
#include "harm.h"
#include "scorer.h"

namespace berth::control {

/// Plans side by side, and what flying them gave.
struct PlanGroup {
  std::span<Group<float>> inputs;    // [step][input]
  std::vector<Group<float>> states;  // [step][state]
  MotionCosts costs{};
};

/// One plan of a group. Until it has been assessed in full, it loses to any that has.
struct Choice {
  const PlanGroup* group = nullptr;
  int lane = 0;
  Origin origin = Origin::average;
  CostShares costs{};
  float total_cost = kFloatInfinity;
  Harm harm{kFloatInfinity};
  double effective_samples = 0;
  double temperature = 0;

  [[nodiscard]] float input(int index) const noexcept { return group->inputs[index][lane]; }
  [[nodiscard]] float state(int index) const noexcept { return group->states[index][lane]; }
  /// What another plan must cost less than, to be better.
  [[nodiscard]] float cost_to_beat() const noexcept {
    return harm == Harm{} ? total_cost : kFloatInfinity;
  }
};

/// Turns a tally into the plan to fly. Each `choose` also leaves in `plan` what the next update
/// should start from.
class PlanChooser {
 public:
  PlanChooser(const Options& options, const ModelKernels& model, const CpuKernels& kernels);

  /// Needed before either `choose_among`. It can run while a GPU scores.
  void fly_seeds(const Problem& problem) noexcept;

  /// Algorithm 3: the plan moves by the weighted noise, wherever that leads.
  Choice choose_weighted_noise(const Problem& problem, const Tally& tally,
                               std::span<float> plan) noexcept;
  /// The best safe one of the winners' average, the best sample and the seeds.
  Choice choose_among_winners(const Problem& problem, const Tally& tally,
                              std::span<float> plan) noexcept;
  Choice choose_among_seeds(std::span<float> plan) noexcept;
  Choice choose_braking(const Problem& problem, std::span<float> plan) noexcept;

  /// Not assessed. It overwrites the last choice.
  Choice fly_sample(const Problem& problem, std::uint32_t sample) noexcept;

 private:
  static constexpr int kWinnerGroups = kHeats / kGroup;
  static constexpr int kBlendedGroups = kWinnerGroups + 1;  // and the seeds

  std::span<Group<float>> pool_group(int index) noexcept;
  void evade(const Problem& problem, Choice& choice) noexcept;
  void fly_finalists(const Problem& problem, int count) noexcept;
  Choice assess(const Problem& problem, const PlanGroup& group, int lane, Origin origin,
                float bound = kFloatInfinity) noexcept;

  const ModelKernels model_;
  const CpuKernels& kernels_;
  Sampling sampling_;
  std::size_t plan_length_;
  std::vector<Group<float>> pool_;  // the inputs of the winners, and of the next three
  PlanGroup seeds_;
  PlanGroup finalists_;
  PlanGroup evasions_;
  Group<float> seed_costs_{};
  Choice best_seed_;
  std::vector<Gaps> gaps_;
};

}  // namespace berth::control
