// The kernel for many samples: the CPU's branch and bound, with a block for a worker. Every sample
// gets its motion cost, and those that could still carry weight queue up to meet the hazards.
#pragma once

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "berth/control/kernel/sample_cost.h"
#include "block.cuh"
#include "collector.cuh"

namespace berth::control::gpu {

struct SweepMemory {
  cub::BlockScan<int, kSweepThreads>::TempStorage scan;
  cub::BlockReduce<Runner, kSweepThreads>::TempStorage runners;
  cub::BlockReduce<WeightTotals, kSweepThreads>::TempStorage weights;
  Vec<float, kSweepSamples> costs;          // by place; later the weights
  Vec<std::uint16_t, kSweepSamples> queue;  // of places
  std::uint64_t winner;
};

/// All threads call each method together, and all hold the same `queued_` and `winner_`.
template <class Model>
class Sweep {
 public:
  __device__ Sweep(const Block& block, int places, SweepMemory& memory)
      : block_(block), problem_(block.problem()), places_(places), memory_(memory) {}

  __device__ void score() {
    for (int first = 0; first < places_ || queued_ > 0; first += kSweepThreads) {
      const int place = first + thread_index();
      float cost = kFloatInfinity;
      if (block_.has_sample(place))
        cost = motion_cost_of<Model, float>(problem_, block_.sample(place));
      if (place < places_) memory_.costs[place] = cost;
      enqueue(cost < bound(), place);
      if (queued_ >= kSweepThreads || (queued_ > 0 && first + kSweepThreads >= places_))
        score_queue();
    }
  }

  __device__ void send() {
    if (!problem_.has_fixed_temperature()) {
      if (thread_index() < kWinnerLetters) block_.send_winner(winner_);
      return;
    }
    weigh();
    send_weighted_noise();
  }

 private:
  static constexpr int kInputs = Model::kInputs;

  [[nodiscard]] __device__ float bound() const {
    return block_.launch().weighting.bound_after(winner_.cost());
  }

  __device__ void enqueue(bool wanted, int place) {
    int before = 0;
    int count = 0;
    cub::BlockScan<int, kSweepThreads>(memory_.scan).ExclusiveSum(wanted ? 1 : 0, before, count);
    if (wanted) memory_.queue[queued_ + before] = static_cast<std::uint16_t>(place);
    queued_ += count;
    __syncthreads();
  }

  /// Takes up to one sample a thread off the end of the queue.
  __device__ void score_queue() {
    const int count = min(queued_, kSweepThreads);
    queued_ -= count;
    Runner own = winner_;
    if (thread_index() < count) {
      const int place = memory_.queue[queued_ + thread_index()];
      float& cost = memory_.costs[place];
      cost = with_hazards<Model>(problem_, block_.sample(place), cost, bound());
      own.keep_better(Runner::of(cost, block_.sample(place)));
    }
    own = cub::BlockReduce<Runner, kSweepThreads>(memory_.runners).Reduce(own, BetterRunner{});
    if (thread_index() == 0) memory_.winner = own.rank;
    __syncthreads();
    winner_ = {memory_.winner};
  }

  /// Sends the totals, and queues the samples that have weight.
  __device__ void weigh() {
    WeightTotals totals{winner_.cost()};
    for (int first = 0; first < places_; first += kSweepThreads) {
      const int place = first + thread_index();
      float weight = 0;
      if (place < places_)
        weight = memory_.costs[place] =
            block_.launch().weighting.weight(memory_.costs[place], totals.best);
      totals = totals + WeightTotals{0, weight, squared(weight)};
      enqueue(weight > 0, place);
    }
    totals = cub::BlockReduce<WeightTotals, kSweepThreads>(memory_.weights)
                 .Reduce(totals, std::plus<WeightTotals>{});
    if (thread_index() == 0) block_.send_totals(totals);
  }

  /// The noise was never stored, so it is drawn again.
  __device__ void send_weighted_noise() {
    using Span = Vec<Vec<float, kInputs>, kSpanSteps>;
    const int spans = spans_in(problem_.steps);
    const int parts = sweep_parts(problem_.steps);
    for (int cell = thread_index(); cell < parts * spans; cell += kSweepThreads) {
      Span sums{};
      for (int i = cell / spans; i < queued_; i += parts) {
        const int place = memory_.queue[i];
        const Perturbation<float, kInputs> perturbation(problem_, block_.sample(place));
        for (int step = 0; step < kSpanSteps; ++step) {
          sums[step] =
              sums[step] + memory_.costs[place] * perturbation.at(cell % spans * kSpanSteps + step);
        }
      }
      static_cast<Span*>(block_.scratch())[cell] = sums;
    }
    __syncthreads();
    const auto* sums = static_cast<const float*>(block_.scratch());
    for (int element = thread_index(); element < problem_.plan.count; element += kSweepThreads) {
      float sum = 0;
      for (int part = 0; part < parts; ++part)
        sum += sums[part * spans * kSpanSteps * kInputs + element];
      block_.send_sum(kFirstNoise + element, sum);
    }
  }

  const Block& block_;
  const Problem& problem_;
  int places_;
  SweepMemory& memory_;
  int queued_ = 0;
  Runner winner_;
};

template <class Model>
__global__ void __launch_bounds__(kSweepThreads, kSweepBlocksPerMultiprocessor)
    thread_per_sample(const __grid_constant__ Launch launch) {
  __shared__ SweepMemory memory;
  const Block block(launch);
  __syncthreads();
  Sweep<Model> sweep(block, launch.samples_per_block, memory);
  sweep.score();
  sweep.send();
  collect(block);
}

}  // namespace berth::control::gpu
