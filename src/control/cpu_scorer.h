#pragma once

#include <atomic>
#include <vector>

#include "berth/control/kernel/model.h"
#include "best_first.h"
#include "crew.h"
#include "scorer.h"

namespace berth::control {

/// The tables for `instruction_set`, or null if this processor or this build lacks it.
const CpuKernels* find_cpu_kernels(const ModelKernels& model, InstructionSet instruction_set);

/// The CPU back end, a branch and bound. Every sample gets its motion cost; only those that could
/// still carry weight are flown again among the hazards. The bounds depend on the threads and
/// their timing, but they drop only samples that have no weight, so the result does not.
class CpuScorer final : public Scorer {
 public:
  CpuScorer(const Options& options, const CpuKernels& kernels, int inputs);

  void start(const Problem& problem) noexcept override { problem_ = &problem; }
  Tally finish(Deadline& deadline) noexcept override;
  [[nodiscard]] std::string name() const override { return kernels_.instruction_set; }

 private:
  struct alignas(64) Worker {
    Group<std::uint32_t> queue{};  // samples that wait for their hazard costs
    Group<float> queued_costs{};
    BestFirst order;
    std::array<float, kHeats> bounds{};  // by heat; a sample that costs as much is out
    std::array<Runner, kHeats> winners{};
    float best = kFloatInfinity;
    std::vector<MotionRun> knots;
    std::vector<Group<float>> sums;
  };

  int score_samples(Deadline& deadline) noexcept;
  void score_chunk(Worker& worker, int first, int count) noexcept;
  void score_places(Worker& worker, int first, std::span<const int> places) noexcept;
  void score_queue(Worker& worker, int count) noexcept;
  void share_bounds(Worker& worker) noexcept;
  void weigh_samples(Tally& tally) noexcept;
  void weigh_share(Worker& worker, std::span<const std::uint32_t> samples, float best,
                   int share) noexcept;

  const CpuKernels& kernels_;
  Weighting weighting_;
  const Problem* problem_ = nullptr;
  int chunk_;
  std::size_t plan_length_;
  std::vector<float> costs_;
  std::vector<std::uint32_t> contenders_;
  std::vector<WeightTotals> share_totals_;
  std::vector<float> share_sums_;
  std::vector<float> weighted_noise_;
  std::vector<Worker> workers_;
  alignas(64) std::array<std::atomic<float>, kHeats> shared_bounds_{};
  alignas(64) std::atomic<int> next_task_{0};
  Crew crew_;
};

}  // namespace berth::control
