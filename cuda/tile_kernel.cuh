// The kernel for few samples. A thread for each would leave a large GPU nearly idle, every thread
// waiting on its own chain of steps. Only the dynamics need that chain: the noise before it and
// the costs after it get a thread for each step of each sample.
#pragma once

#include <cub/warp/warp_reduce.cuh>

#include "berth/control/kernel/sample_cost.h"
#include "block.cuh"
#include "collector.cuh"

namespace berth::control::gpu {

/// A block's rollouts in shared memory. A cell is one step of one sample, and neighbouring cells
/// are the same step of neighbouring samples; the cells before the first are the start.
template <class Model>
class Tile {
 public:
  using State = StateOf<Model, float>;
  using Input = InputOf<Model, float>;

  __device__ Tile(const Block& block, int width)
      : block_(block),
        problem_(block.problem()),
        width_(width),
        shift_(lowest_set_bit(width)),
        place_(thread_index() & (width - 1)),
        cells_(problem_.steps * width),
        states_(static_cast<AlignedState*>(block.scratch()) + width),
        asked_(reinterpret_cast<AlignedInput*>(states_ + cells_)),
        allowed_(asked_ + cells_ + width) {}

  __device__ void draw_noise() {
    const Perturbation<float, kInputs> perturbation(problem_, block_.sample(place_));
    BERTH_KEEP_ROLLED
    for (int cell = thread_index(); cell < cells_; cell += thread_count()) {
      const int step = cell >> shift_;
      asked_[cell] = {planned_input<Model, float>(problem_, step) + perturbation.at(step)};
    }
  }

  __device__ void integrate() {
    if (thread_index() >= width_) return;
    const Model model = *problem_.at<Model>(problem_.model_offset);
    Stage<Model, float> stage = start_of<Model, float>(problem_);
    int cell = place_ - width_;
    const auto record = [&] {
      states_[cell] = {stage.after};
      allowed_[cell] = {stage.input};
      cell += width_;
    };
    record();
    // Reading several steps at once takes the latency of shared memory out of the chain.
    constexpr int kAhead = 5;
    BERTH_KEEP_ROLLED
    while (cell + (kAhead - 1) * width_ < cells_) {
      const auto asked = make_vec<kAhead>([&](int i) { return asked_[cell + i * width_].value; });
      for (int i = 0; i < kAhead; ++i) {
        advance(model, stage, asked[i]);
        record();
      }
    }
    BERTH_KEEP_ROLLED
    while (cell < cells_) {
      advance(model, stage, asked_[cell].value);
      record();
    }
  }

  /// The cost of this thread's cells, which are all of one sample.
  [[nodiscard]] __device__ float own_cost() const {
    float cost = 0;
    BERTH_KEEP_ROLLED
    for (int cell = thread_index(); cell < cells_; cell += thread_count()) {
      const int step = cell >> shift_;
      const Stage<Model, float> stage{
          step,
          states_[cell - width_].value,
          states_[cell].value,
          allowed_[cell - width_].value,
          allowed_[cell].value,
          asked_[cell].value - planned_input<Model, float>(problem_, step)};
      cost += motion_cost(problem_, stage) + hazard_cost(problem_, stage, true);
    }
    return cost;
  }

  /// One element, [step][input], of the samples' noise summed with these weights.
  [[nodiscard]] __device__ float weighted_noise(int element, const float* weights) const {
    const float planned = problem_.at(problem_.plan)[element];
    const AlignedInput* asked = asked_ + element / kInputs * width_;
    float sum = 0;
    for (int i = 0; i < width_; ++i) {
      const int place = (i + element) & (width_ - 1);  // staggered, to spread over the banks
      sum += weights[place] * (asked[place].value[element % kInputs] - planned);
    }
    return sum;
  }

 private:
  static constexpr int kInputs = Model::kInputs;
  struct alignas(16) AlignedState {
    State value;
  };
  struct alignas(kInputs % 2 == 0 ? 8 : 4) AlignedInput {
    Input value;
  };

  const Block& block_;
  const Problem& problem_;
  int width_;
  int shift_;
  int place_;
  int cells_;
  AlignedState* states_;
  AlignedInput* asked_;
  AlignedInput* allowed_;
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
  __shared__ float best;
  const Problem& problem = block.problem();
  const int lane = thread_index();
  const Runner own =
      block.has_sample(lane) ? Runner::of(costs[lane], block.sample(lane)) : Runner{};
  const Runner winner = cub::WarpReduce<Runner>(runners).Reduce(own, BetterRunner{});
  if (!problem.has_fixed_temperature()) {
    if (lane == 0) block.send_winner(winner);
    return;
  }
  if (lane == 0) best = winner.cost();
  __syncwarp();
  const float weight = weight_of(problem, own.cost(), best);
  if (lane < kTileSamples) costs[lane] = weight;
  const WeightTotals totals = cub::WarpReduce<WeightTotals>(weights).Reduce(
      WeightTotals{best, weight, squared(weight)}, std::plus<WeightTotals>{});
  if (lane == 0) block.send_totals(totals);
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
    block.send_noise(element, tile.weighted_noise(element, &costs[0]));
  }
  if (block.is_collector()) collect(block);
}

}  // namespace berth::control::gpu
