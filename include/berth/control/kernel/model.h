// A dynamics model, compiled for every back end. The controller reaches it through these tables,
// which is why it is not a template itself.
#pragma once

#include <cstdint>

#include "berth/control/kernel/hazard_costs.h"
#include "berth/control/kernel/problem.h"

namespace berth::control {

/// The CPU kernels work on groups of this many samples or plans, whatever their SIMD width.
inline constexpr int kGroup = 16;

template <class T>
struct alignas(64) Group : Vec<T, kGroup> {};

/// The motion pass takes two groups at a time.
inline constexpr int kMotionRun = 2 * kGroup;
struct alignas(64) MotionRun : Vec<float, kMotionRun> {};

/// The runs that the motion pass needs: for the knots, and then the inputs.
inline std::size_t motion_room(int steps, int inputs) {
  return static_cast<std::size_t>(knot_count(steps, 1) + steps) * inputs;
}

struct MotionCosts {
  Group<float> progress;
  Group<float> effort;
};

/// From a move to the nearest safety distance, to the space above one, and to the nearest obstacle.
/// Exact only within the margins.
struct Gaps {
  float person;
  float overflight;
  float obstacle;
  float arousal;  // not a gap: the highest, as a share of the threshold
};

/// `plans` and `sums` are [step][input]; `states` are [step][state].
struct CpuKernels {
  const char* instruction_set;
  /// Motion costs of `count` samples from `first` on. It writes up to the end of the last run.
  /// `knots` is `motion_room` to work in.
  void (*score_motion)(const Problem&, std::uint32_t first, int count, MotionRun* knots,
                       float* costs);
  /// Adds hazard costs. It may stop short on a sample whose cost has reached its bound.
  void (*add_hazards)(const Problem&, const Group<std::uint32_t>& samples,
                      const Group<float>& bounds, Group<float>& costs);
  void (*add_weighted_noise)(const Problem&, const Group<std::uint32_t>& samples,
                             const Group<float>& weights, Group<float>* sums);
  /// The samples' inputs, within the limits.
  void (*expand_samples)(const Problem&, const Group<std::uint32_t>& samples, Group<float>* plans);
  /// The usual seeds, or those that evade.
  void (*fly_seeds)(const Problem&, bool evades, Group<float>* plans, Group<float>* states,
                    MotionCosts&);
  /// Flies the first `count` plans, and brings them within the limits.
  void (*fly_plans)(const Problem&, int count, Group<float>* plans, Group<float>* states,
                    MotionCosts&);
  /// The hazards along one lane of `states`; `gaps` gets the start and each step. It may stop short
  /// once they add up to `bound`.
  HazardCosts<float> (*assess_plan)(const Problem&, const Group<float>* states, int lane,
                                    float bound, Gaps* gaps);
  /// The weighted sum of the plans in `groups` consecutive arrays of plans.
  void (*blend_plans)(const Problem&, const Group<float>* plans, const Group<float>* weights,
                      int groups, float* plan);
};

/// Entry points to launch, as the CUDA runtime names them.
struct GpuKernels {
  const void* thread_per_step;
  const void* thread_per_sample;
  const void* block_per_controller;
};

/// Tables that this build lacks are null.
struct ModelKernels {
  int axes;
  int states;
  int bytes;
  const CpuKernels* baseline;  // SSE2 or NEON
  const CpuKernels* avx2;
  const CpuKernels* avx512;
  const GpuKernels* gpu;
};

}  // namespace berth::control
