// The two kernels. Either one does a whole update's sampling, scoring and reduction in one launch.
#pragma once

#include <cub/warp/warp_reduce.cuh>

#include "berth/control/kernel/hazard_costs.h"
#include "berth/control/kernel/model.h"
#include "berth/control/kernel/motion_costs.h"
#include "launch.h"
#include "reduce.cuh"

namespace berth::control::gpu {

extern __shared__ float scratch[];  // NOLINT(modernize-avoid-c-arrays): CUDA's own syntax

/// Brings the problem into shared memory in one trip, where following its offsets would take
/// several.
template <int Threads>
__device__ const Problem& stage_problem(const Launch& launch) {
  constexpr int kChunkBytes = sizeof(uint4);
  __shared__ Vec<uint4, kStagedBytes / kChunkBytes> staged;
  if (launch.problem_bytes > kStagedBytes) return *launch.uploaded;
  const auto* source = launch.uploaded != nullptr
                           ? reinterpret_cast<const uint4*>(launch.uploaded)
                           : reinterpret_cast<const uint4*>(launch.inline_problem.data());
  for (int i = static_cast<int>(threadIdx.x); i * kChunkBytes < launch.problem_bytes;
       i += Threads) {
    staged[i] = source[i];
  }
  __syncthreads();
  return *reinterpret_cast<const Problem*>(&staged);
}

/// This block's samples.
struct Share {
  int first;
  int count;

  __device__ Share(const Launch& launch, const Problem& problem)
      : first(static_cast<int>(blockIdx.x) * launch.samples_per_block),
        count(min(launch.samples_per_block, problem.samples - first)) {}
};

template <class Model>
__device__ float stage_cost(const Problem& problem, const Stage<Model, float>& stage) {
  return motion_cost(problem, stage) + hazard_cost(problem, stage, true);
}

/// One sample's rollout in shared memory. Step -1 is the start.
template <class Model>
class TileRow {
 public:
  __device__ TileRow(int sample, int steps)
      : nodes_(scratch + sample * tile_row(kStates, kInputs, steps) + kNode) {}

  __device__ void set_noise(int step, const InputOf<Model, float>& noise) {
    write(noise, step, kStates + kInputs);
  }
  [[nodiscard]] __device__ InputOf<Model, float> noise(int step) const {
    return read<kInputs>(step, kStates + kInputs);
  }
  __device__ void set_outcome(const Stage<Model, float>& stage) {
    write(stage.after, stage.step, 0);
    write(stage.input, stage.step, kStates);
  }
  [[nodiscard]] __device__ Stage<Model, float> stage(int step) const {
    return {step,
            read<kStates>(step - 1, 0),
            read<kStates>(step, 0),
            read<kInputs>(step - 1, kStates),
            read<kInputs>(step, kStates),
            noise(step)};
  }

 private:
  static constexpr int kStates = Model::kStates;
  static constexpr int kInputs = Model::kInputs;
  static constexpr int kNode = tile_node(kStates, kInputs);

  template <int N>
  [[nodiscard]] __device__ Vec<float, N> read(int step, int field) const {
    return take<float, N>(nodes_, step * kNode + field);
  }
  template <int N>
  __device__ void write(const Vec<float, N>& values, int step, int field) {
    for (int i = 0; i < N; ++i) nodes_[step * kNode + field + i] = values[i];
  }

  float* nodes_;
};

template <class Model>
__device__ void integrate(const Problem& problem, TileRow<Model> row) {
  const Model model = *problem.at<Model>(problem.model_offset);
  const int steps = problem.steps;
  const float* plan = problem.at(problem.plan);
  const auto wanted_at = [&](int step) {
    return take<float, Model::kInputs>(plan, step * Model::kInputs) + row.noise(step);
  };
  Stage<Model, float> stage = start_of<Model, float>(problem);
  row.set_outcome(stage);
  // Reading a step ahead hides the latency of shared memory behind the dynamics.
  InputOf<Model, float> wanted = wanted_at(0);
  for (int step = 0; step < steps; ++step) {
    const InputOf<Model, float> next = wanted_at(min(step + 1, steps - 1));
    advance(model, stage, wanted);
    row.set_outcome(stage);
    wanted = next;
  }
}

/// A few thousand threads would leave a large GPU idle, each waiting on its own chain of steps.
/// Only the dynamics need that chain; the noise before and the costs after take a lane a step.
template <class Model>
__global__ void __launch_bounds__(kTileThreads)
    warp_per_sample(const __grid_constant__ Launch launch) {
  using WarpSum = cub::WarpReduce<float>;
  __shared__ Vec<typename WarpSum::TempStorage, kTileSamples> warp_sums;
  __shared__ Vec<float, kTileSamples> costs;
  const Problem& problem = stage_problem<kTileThreads>(launch);
  const Share share(launch, problem);
  const int steps = problem.steps;
  const int thread = static_cast<int>(threadIdx.x);
  const int warp = thread / kWarp;
  const int lane = thread % kWarp;

  if (warp < share.count) {
    const Perturbation<float, Model::kInputs> perturbation(
        problem, static_cast<std::uint32_t>(share.first + warp));
    for (int step = lane; step < steps; step += kWarp) {
      TileRow<Model>(warp, steps).set_noise(step, perturbation.at(step));
    }
  }
  __syncthreads();
  if (thread < share.count) integrate(problem, TileRow<Model>(thread, steps));
  __syncthreads();
  if (warp < share.count) {
    float cost = 0;
    for (int step = lane; step < steps; step += kWarp) {
      cost += stage_cost(problem, TileRow<Model>(warp, steps).stage(step));
    }
    cost = WarpSum(warp_sums[warp]).Sum(cost);
    if (lane == 0) costs[warp] = cost;
  }
  reduce<kTileThreads, Model::kInputs>(launch, problem, &costs[0], share.first, share.count,
                                       scratch);
}

template <class Model>
__global__ void __launch_bounds__(kSweepThreads)
    thread_per_sample(const __grid_constant__ Launch launch) {
  __shared__ Vec<float, kSweepThreads * kSweepRounds> costs;
  const Problem& problem = stage_problem<kSweepThreads>(launch);
  const Share share(launch, problem);
  for (int i = static_cast<int>(threadIdx.x); i < share.count; i += kSweepThreads) {
    float cost = 0;
    roll_out<Model, float>(problem, static_cast<std::uint32_t>(share.first + i),
                           [&](const Stage<Model, float>& stage) {
                             cost += stage_cost(problem, stage);
                             return true;
                           });
    costs[i] = cost;
  }
  reduce<kSweepThreads, Model::kInputs>(launch, problem, &costs[0], share.first, share.count,
                                        scratch);
}

template <class Model>
GpuKernels kernels_for() noexcept {
  return {reinterpret_cast<const void*>(&warp_per_sample<Model>),
          reinterpret_cast<const void*>(&thread_per_sample<Model>)};
}

}  // namespace berth::control::gpu
