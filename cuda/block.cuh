// What both kernels do at the two ends: take in the problem, and send a block's result to the host.
#pragma once

#include "launch.h"

namespace berth::control::gpu {

extern __shared__ uint4 dynamic_memory[];  // NOLINT(modernize-avoid-c-arrays): CUDA's own syntax

__device__ inline int thread_index() { return static_cast<int>(threadIdx.x); }
__device__ inline int thread_count() { return static_cast<int>(blockDim.x); }

class Block {
 public:
  /// Brings the problem into shared memory. All threads take part.
  __device__ explicit Block(const Launch& launch) : launch_(launch) {
    const auto* source = launch.uploaded != nullptr
                             ? reinterpret_cast<const uint4*>(launch.uploaded)
                             : reinterpret_cast<const uint4*>(launch.inline_problem.data());
    BERTH_KEEP_ROLLED
    for (int i = thread_index(); i < problem_chunks(); i += thread_count()) dynamic_memory[i] = source[i];
    __syncthreads();
  }

  [[nodiscard]] __device__ static const Problem& problem() {
    return *static_cast<const Problem*>(static_cast<const void*>(dynamic_memory));
  }
  [[nodiscard]] __device__ void* scratch() const { return dynamic_memory + problem_chunks(); }

  /// The sample at one of this block's places. Some places, even all, may lie past the last one.
  [[nodiscard]] __device__ std::uint32_t sample(int place) const {
    return blockIdx.x % kHeats + kHeats * (blockIdx.x / kHeats * launch_.samples_per_block + place);
  }
  [[nodiscard]] __device__ bool has_sample(int place) const {
    return place < launch_.samples_per_block && static_cast<int>(sample(place)) < problem().samples;
  }

  __device__ void send_winner(Runner winner) const {
    send_headline(kBestCost, bits_of(winner.cost()));
    send_headline(kBestSample, winner.sample());
  }

  __device__ void send_totals(const WeightTotals& totals) const {
    send_headline(kBestCost, bits_of(totals.best));
    send_headline(kWeight, bits_of(totals.weight));
    send_headline(kSquaredWeight, bits_of(totals.squared_weight));
  }

  __device__ void send_sum(int element, float sum) const {
    send(launch_.sums[blockIdx.x * problem().plan.count + element], bits_of(sum));
  }

  /// False only if the host is sure to give this block no weight. Which blocks learn that depends on
  /// timing, but the host goes by the final costs, so the result does not. One thread asks.
  [[nodiscard]] __device__ bool may_have_weight(float best) const {
    const Letter own = Letter::of(~launch_.sequence, Runner::ordered(best));
    const unsigned long long least = atomicMin(launch_.best_so_far, own.contents);
    return least >= own.contents ||
           counts_beside(problem(), best, Runner::unordered(static_cast<std::uint32_t>(least)));
  }

 private:
  [[nodiscard]] __device__ int problem_chunks() const {
    return launch_.problem_bytes / static_cast<int>(sizeof(uint4));
  }
  __device__ void send_headline(Headline headline, std::uint32_t bits) const {
    send(launch_.headlines[blockIdx.x * kHeadlineLetters + headline], bits);
  }
  __device__ void send(Letter& to, std::uint32_t bits) const {
    *static_cast<volatile unsigned long long*>(&to.contents) = Letter::of(launch_.sequence, bits).contents;
  }

  const Launch& launch_;
};

struct BetterRunner {
  __device__ Runner operator()(Runner a, Runner b) const { return a.rank < b.rank ? a : b; }
};

struct AddWeights {
  __device__ WeightTotals operator()(const WeightTotals& a, const WeightTotals& b) const {
    return {a.best, a.weight + b.weight, a.squared_weight + b.squared_weight};
  }
};

}  // namespace berth::control::gpu
