// The kernel for few samples. A thread for each would leave a large GPU nearly idle, every thread
// waiting on its own chain of steps. Only the dynamics need that chain: the noise before it and
// the costs after it get a thread for each step of each sample.
#pragma once

#include <cub/warp/warp_reduce.cuh>

#include "berth/control/kernel/hazard_costs.h"
#include "berth/control/kernel/motion_costs.h"
#include "block.cuh"
#include "collector.cuh"

namespace berth::control::gpu {

/// A block's rollouts in shared memory, a row of cells for each sample. A thread keeps to one row,
/// and a warp to nearly one step, so that its threads meet the same hazards.
template <class Model>
class Tile {
 public:
  using State = StateOf<Model, float>;
  using Input = InputOf<Model, float>;

  __device__ Tile(const Block& block, int width)
      : block_(block),
        problem_(block.problem()),
        width_(width),
        steps_(block.header().steps),
        row_(tile_row(steps_)),
        place_(thread_index() & (width - 1)),
        first_step_(thread_index() >> lowest_set_bit(width)),
        stride_(thread_count() >> lowest_set_bit(width)),
        states_(static_cast<AlignedState*>(block.scratch())),
        inputs_(reinterpret_cast<AlignedInput*>(states_ + width * row_)),
        noise_(inputs_ + width * row_) {}

  __device__ void draw_noise() {
    const Perturbation<float, kAxes> perturbation(block_.header(), block_.sample(place_));
    BERTH_KEEP_ROLLED
    for (int step = first_step_; step < steps_; step += stride_)
      noise_[cell(step)] = {perturbation.at(block_.header(), step)};
  }

  __device__ void integrate() {
    if (first_step_ > 0) return;
    const auto& model = model_of<Model>(problem_);
    Stage<Model, float> stage = start_of<Model, float>(problem_);
    const auto wanted = [&](int step) {
      return sampled_input(problem_, model, step, noise_[cell(step)].value);
    };
    const auto record = [&] {
      states_[cell(stage.step)] = {stage.after};
      inputs_[cell(stage.step)] = {stage.input};
    };
    record();
    // Reading several steps at once takes the latency of shared memory out of the chain.
    constexpr int kAhead = 10;
    BERTH_KEEP_ROLLED
    while (stage.step + kAhead < steps_) {
      const auto inputs = make_vec<kAhead>([&](int i) { return wanted(stage.step + 1 + i); });
      for (int i = 0; i < kAhead; ++i) {
        advance(model, stage, inputs[i]);
        record();
      }
    }
    BERTH_KEEP_ROLLED
    while (stage.step + 1 < steps_) {
      advance(model, stage, wanted(stage.step + 1));
      record();
    }
  }

  /// The cost of this thread's steps.
  [[nodiscard]] __device__ float own_cost() const {
    float cost = 0;
    BERTH_KEEP_ROLLED
    for (int step = first_step_; step < steps_; step += stride_) {
      const Stage<Model, float> stage{step,
                                      states_[cell(step - 1)].value,
                                      states_[cell(step)].value,
                                      inputs_[cell(step - 1)].value,
                                      inputs_[cell(step)].value,
                                      noise_[cell(step)].value};
      if (step == steps_ - 1) cost += terminal_cost(problem_, stage);
      cost += motion_cost(problem_, stage) + hazard_cost(problem_, stage, true);
    }
    return cost;
  }

  /// One element, [step][input], of the samples' noise summed with these weights.
  [[nodiscard]] __device__ float weighted_noise(int element, const float* weights) const {
    const float* noise = &noise_[1].value[0] + element;
    float sum = 0;
    for (int place = 0; place < width_; ++place)
      sum += weights[place] * noise[place * row_ * kAxes];
    return sum;
  }

 private:
  static constexpr int kAxes = Model::kAxes;
  struct alignas(16) AlignedState {
    State value;
  };
  struct alignas(kAxes % 2 == 0 ? 8 : 4) AlignedInput {
    Input value;
  };

  /// Step -1 is the start.
  [[nodiscard]] __device__ int cell(int step) const { return place_ * row_ + 1 + step; }

  const Block& block_;
  const Problem& problem_;
  int width_;
  int steps_;
  int row_;
  int place_;
  int first_step_;
  int stride_;
  AlignedState* states_;
  AlignedInput* inputs_;
  AlignedInput* noise_;
};

/// Adds up the threads' costs into one for each sample, a warp to a sample.
__device__ inline void sum_by_sample(float own_cost, int width, float* costs) {
  using WarpSum = cub::WarpReduce<float>;
  __shared__ Vec<WarpSum::TempStorage, kTileSamples> storage;
  __shared__ Vec<float, kTileThreads + kTileSamples> parts;
  const int shift = lowest_set_bit(width);
  const int parts_per_sample = thread_count() >> shift;
  const int stride = parts_per_sample | 1;  // odd, to spread over the banks
  parts[(thread_index() & (width - 1)) * stride + (thread_index() >> shift)] = own_cost;
  __syncthreads();

  const int warp = thread_index() / kWarp;
  const int lane = thread_index() % kWarp;
  if (warp >= width) return;
  float cost = 0;
  BERTH_KEEP_ROLLED
  for (int part = lane; part < parts_per_sample; part += kWarp) cost += parts[warp * stride + part];
  cost = WarpSum(storage[warp]).Sum(cost);
  if (lane == 0) costs[warp] = cost;
}

/// Run by the first warp. It replaces the costs with weights.
__device__ inline void weigh_tile(const Block& block, float* costs) {
  __shared__ cub::WarpReduce<Runner>::TempStorage runners;
  __shared__ cub::WarpReduce<WeightTotals>::TempStorage weights;
  const Problem& problem = block.problem();
  const int lane = thread_index();
  const Runner own =
      block.has_sample(lane) ? Runner::of(costs[lane], block.sample(lane)) : Runner{};
  const Runner winner{
      __shfl_sync(~0U, cub::WarpReduce<Runner>(runners).Reduce(own, BetterRunner{}).rank, 0)};
  if (!problem.has_fixed_temperature()) {
    if (lane < kWinnerLetters) block.send_winner(winner);
    return;
  }
  const float best = winner.cost();
  const float weight = block.weighting().weight(own.cost(), best);
  if (lane < kTileSamples) costs[lane] = weight;
  const WeightTotals totals = cub::WarpReduce<WeightTotals>(weights).Reduce(
      WeightTotals{best, weight, squared(weight)}, std::plus<WeightTotals>{});
  if (lane == 0) send_totals(block, totals);
}

/// It needs at least a warp for each sample of the tile.
template <class Model>
__global__ void __launch_bounds__(kTileThreads)
    thread_per_step(const __grid_constant__ Launch launch) {
  __shared__ Vec<float, kTileSamples> costs;
  const Block block(launch);
  const Problem& problem = block.problem();
  Tile<Model> tile(block, launch.samples_per_block);
  tile.draw_noise();
  __syncthreads();
  tile.integrate();
  __syncthreads();
  sum_by_sample(tile.own_cost(), launch.samples_per_block, &costs[0]);
  __syncthreads();
  if (thread_index() < kWarp) weigh_tile(block, &costs[0]);
  if (!problem.has_fixed_temperature()) return;
  __syncthreads();
  BERTH_KEEP_ROLLED
  for (int element = thread_index(); element < problem.plan.count; element += thread_count()) {
    block.send_sum(kFirstNoise + element, tile.weighted_noise(element, &costs[0]));
  }
  collect(block);
}

}  // namespace berth::control::gpu
