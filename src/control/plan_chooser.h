#pragma once

#include <array>
#include <span>
#include <vector>

#include "berth/control/controller.h"
#include "berth/control/kernel/model.h"
#include "scorer.h"

namespace berth::control {

/// Plans side by side, and what flying them gave.
struct PlanGroup {
  std::span<Group<float>> inputs;    // [step][input]
  std::vector<Group<float>> states;  // [step][state]
  Assessment assessment{};

  [[nodiscard]] CostShares costs(int lane) const noexcept;
  [[nodiscard]] float total_cost(int lane) const noexcept;
};

struct Choice {
  const PlanGroup* group;
  int lane;
  Origin origin;
  double effective_samples = 0;
  double temperature = 0;

  [[nodiscard]] float input(int index) const noexcept { return group->inputs[index][lane]; }
  [[nodiscard]] float state(int index) const noexcept { return group->states[index][lane]; }
  [[nodiscard]] bool is_safe() const noexcept { return group->assessment.harm[lane] == 0; }
};

/// Turns a tally into the plan to fly. Each `choose` also leaves in `plan` what the next update
/// should start from.
class PlanChooser {
 public:
  PlanChooser(const Options& options, const ModelKernels& model, const CpuKernels& kernels);

  /// Needed before any choice but `choose_weighted_noise`. It can run while a GPU scores.
  void fly_seeds(const Problem& problem) noexcept;

  /// Algorithm 3: the plan moves by the weighted noise, wherever that leads.
  Choice choose_weighted_noise(const Problem& problem, const Tally& tally,
                               std::span<float> plan) noexcept;
  /// The best safe one of the winners' average, the best sample and the seeds.
  Choice choose_among_winners(const Problem& problem, const Tally& tally,
                              std::span<float> plan) noexcept;
  Choice choose_among_seeds(std::span<float> plan) noexcept;
  Choice choose_braking(std::span<float> plan) noexcept;

  /// Lane 0 holds the sample. It overwrites the last choice.
  const PlanGroup& fly_sample(const Problem& problem, std::uint32_t sample) noexcept;

 private:
  static constexpr int kWinnerGroups = kHeats / kGroup;
  static constexpr int kBlendedGroups = kWinnerGroups + 1;  // and the seeds

  std::span<Group<float>> pool_group(int index) noexcept;
  [[nodiscard]] Choice best_seed() const noexcept;
  void fill_finalists(std::span<const float> plan) noexcept;
  void fly_finalists(const Problem& problem) noexcept;

  const CpuKernels& kernels_;
  double effective_samples_;
  std::size_t plan_length_;
  std::vector<Group<float>> pool_;  // the inputs of the winners, the seeds and the finalists
  PlanGroup seeds_;
  PlanGroup finalists_;
};

}  // namespace berth::control
