// From a block's costs to the result on the host, within the same launch. Every sum is taken in a
// fixed order and the only atomics are on integers, so a seed fixes the result.
#pragma once

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "berth/control/kernel/sampler.h"
#include "launch.h"

namespace berth::control::gpu {

struct Least {
  __device__ float operator()(float a, float b) const { return a < b ? a : b; }
};

struct AddWeights {
  __device__ WeightTotals operator()(const WeightTotals& a, const WeightTotals& b) const {
    return {a.best, a.weight + b.weight, a.squared_weight + b.squared_weight};
  }
};

/// The exponentially weighted sum of `count` entries, by one block. An entry is a sample in the
/// first stage and a whole block's sum in the second.
template <int Threads, int Inputs>
class Blend {
 public:
  struct Shared {
    typename cub::BlockReduce<float, Threads>::TempStorage least;
    typename cub::BlockReduce<WeightTotals, Threads>::TempStorage total;
    typename cub::BlockScan<int, Threads>::TempStorage scan;
    float best;
    Vec<int, Threads> entries;
    Vec<float, Threads> weights;
  };

  /// `partial_sums` is shared memory for `blend_parts` plans.
  __device__ Blend(const Problem& problem, Shared& shared, float* partial_sums)
      : problem_(problem),
        shared_(shared),
        partial_sums_(partial_sums),
        steps_(problem.steps),
        parts_(blend_parts(Threads, steps_)) {}

  template <class TotalsOf, class NoiseOf>
  __device__ void run(int count, const TotalsOf& totals_of, const NoiseOf& noise_of,
                      WeightTotals* totals_out, float* sums_out) {
    WeightTotals totals{find_best(count, totals_of), 0, 0};
    for (int first = 0; first < count; first += Threads) {
      const int entry = first + thread_;
      const WeightTotals own = entry < count ? totals_of(entry) : WeightTotals{};
      const float weight = weight_of(problem_, own.best, totals.best);
      totals.weight += weight * own.weight;
      totals.squared_weight += squared(weight) * own.squared_weight;
      add_noise(list_contenders(entry, weight), first == 0, noise_of);
      __syncthreads();
    }
    totals = cub::BlockReduce<WeightTotals, Threads>(shared_.total).Reduce(totals, AddWeights{});
    if (thread_ == 0) *totals_out = totals;

    const int length = steps_ * Inputs;
    for (int element = thread_; element < length; element += Threads) {
      float sum = 0;
      for (int part = 0; part < parts_; ++part) sum += partial_sums_[part * length + element];
      sums_out[element] = sum;
    }
  }

 private:
  template <class TotalsOf>
  __device__ float find_best(int count, const TotalsOf& totals_of) {
    float best = kFloatInfinity;
    for (int entry = thread_; entry < count; entry += Threads) {
      best = Least{}(totals_of(entry).best, best);  // in this order NaN loses
    }
    best = cub::BlockReduce<float, Threads>(shared_.least).Reduce(best, Least{});
    if (thread_ == 0) shared_.best = best;
    __syncthreads();
    return shared_.best;
  }

  /// Packs the entries that have weight, usually few, into a list, and gives its length.
  __device__ int list_contenders(int entry, float weight) {
    int place = 0;
    int length = 0;
    cub::BlockScan<int, Threads>(shared_.scan).ExclusiveSum(weight > 0 ? 1 : 0, place, length);
    if (weight > 0) {
      shared_.entries[place] = entry;
      shared_.weights[place] = weight;
    }
    __syncthreads();
    return length;
  }

  template <class NoiseOf>
  __device__ void add_noise(int contenders, bool afresh, const NoiseOf& noise_of) {
    for (int cell = thread_; cell < parts_ * steps_; cell += Threads) {
      const int part = cell / steps_;
      const int step = cell - part * steps_;
      Vec<float, Inputs> sum{};
      if (!afresh) sum = take<float, Inputs>(partial_sums_, cell * Inputs);
      for (int place = part; place < contenders; place += parts_) {
        sum = sum + shared_.weights[place] * noise_of(shared_.entries[place], step);
      }
      for (int i = 0; i < Inputs; ++i) partial_sums_[cell * Inputs + i] = sum[i];
    }
  }

  const Problem& problem_;
  Shared& shared_;
  float* partial_sums_;
  int steps_;
  int parts_;
  int thread_ = static_cast<int>(threadIdx.x);
};

/// True in the block that finishes last, which can then read what all the others wrote.
__device__ inline bool finishes_last(const Launch& launch) {
  __shared__ bool last;
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    last = atomicInc(launch.finished_blocks, gridDim.x - 1) == gridDim.x - 1;  // wraps to 0
    if (last) __threadfence();
  }
  __syncthreads();
  return last;
}

__device__ inline void publish(const Launch& launch) {
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence_system();
    *static_cast<volatile std::uint32_t*>(&launch.result->sequence) = launch.sequence;
  }
}

__device__ inline void run_heats(const Launch& launch, const float* costs, int first, int count) {
  const int thread = static_cast<int>(threadIdx.x);
  if (thread < kHeats && thread < count) {
    Runner best;
    for (int i = thread; i < count; i += kHeats) {
      best.keep_better(Runner::of(costs[i], static_cast<std::uint32_t>(first + i)));
    }
    atomicMin(&launch.winners[(first + thread) % kHeats].rank, best.rank);
  }
  if (!finishes_last(launch)) return;
  if (thread < kHeats) {
    launch.result->winners[threadIdx.x] = launch.winners[thread];
    launch.winners[thread] = Runner{};
  }
  publish(launch);
}

template <int Threads, int Inputs>
__device__ void sum_weighted_noise(const Launch& launch, const Problem& problem, const float* costs,
                                   int first, int count, float* scratch) {
  __shared__ typename Blend<Threads, Inputs>::Shared shared;
  Blend<Threads, Inputs> blend(problem, shared, scratch);
  const std::ptrdiff_t length = problem.plan.count;
  blend.run(
      count,
      [&](int i) {
        return WeightTotals{costs[i], 1, 1};
      },
      [&](int i, int step) {
        return Perturbation<float, Inputs>(problem, static_cast<std::uint32_t>(first + i)).at(step);
      },
      launch.block_totals + blockIdx.x, launch.block_sums + blockIdx.x * length);
  if (!finishes_last(launch)) return;
  blend.run(
      static_cast<int>(gridDim.x), [&](int block) { return launch.block_totals[block]; },
      [&](int block, int step) {
        return take<float, Inputs>(launch.block_sums + block * length, step * Inputs);
      },
      &launch.result->totals, launch.weighted_noise);
  publish(launch);
}

/// `costs`, in shared memory, are those of the `count` samples from `first` on.
template <int Threads, int Inputs>
__device__ void reduce(const Launch& launch, const Problem& problem, const float* costs, int first,
                       int count, float* scratch) {
  __syncthreads();
  if (problem.has_fixed_temperature()) {
    sum_weighted_noise<Threads, Inputs>(launch, problem, costs, first, count, scratch);
  } else {
    run_heats(launch, costs, first, count);
  }
}

}  // namespace berth::control::gpu
