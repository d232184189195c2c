// What both kernels do at the two ends: take in the problem, and send a block's result.
#pragma once

#include <functional>

#include "launch.h"

namespace berth::control::gpu {

extern __shared__ uint4 dynamic_memory[];  // NOLINT(modernize-avoid-c-arrays): CUDA's own syntax

__device__ inline int thread_index() { return static_cast<int>(threadIdx.x); }
__device__ inline int thread_count() { return static_cast<int>(blockDim.x); }

class Block {
 public:
  /// Brings the problem into shared memory. All threads take part.
  __device__ explicit Block(const Launch& launch) : launch_(launch) {
    // The last block to start collects: it can wait for the others, as they are all running.
    if (thread_index() == thread_count() - 1 && header().has_fixed_temperature()) {
      ticket_ = atomicInc(launch.started_blocks, gridDim.x - 1);
    }
    const auto* source = static_cast<const uint4*>(
        launch.uploaded != nullptr ? launch.uploaded : launch.inline_problem.data());
    BERTH_KEEP_ROLLED
    for (int i = thread_index(); i < problem_chunks(); i += thread_count())
      dynamic_memory[i] = source[i];
    __syncthreads();
  }

  [[nodiscard]] __device__ const Problem& problem() const {
#ifdef __CUDA_ARCH__
    return header();  // see Problem::at
#else
    return *static_cast<const Problem*>(static_cast<const void*>(dynamic_memory));
#endif
  }
  [[nodiscard]] __device__ void* scratch() const { return dynamic_memory + problem_chunks(); }
  [[nodiscard]] __device__ const Launch& launch() const { return launch_; }

  /// The sample at one of this block's places. Some places, even all, may lie past the last one.
  [[nodiscard]] __device__ std::uint32_t sample(int place) const {
    return blockIdx.x % kHeats + kHeats * (blockIdx.x / kHeats * launch_.samples_per_block + place);
  }
  [[nodiscard]] __device__ bool has_sample(int place) const {
    return place < launch_.samples_per_block && static_cast<int>(sample(place)) < header().samples;
  }

  /// All threads ask together, once they are done with the scratch.
  [[nodiscard]] __device__ bool is_collector() const {
    return __syncthreads_or(ticket_ == gridDim.x - 1 ? 1 : 0) != 0;
  }

  __device__ void send_winner(Runner winner) const {
    Letter* letters = launch_.to_host + std::size_t{blockIdx.x} * kWinnerLetters;
    send(letters[kWinnerCost], bits_of(winner.cost()));
    send(letters[kWinnerSample], winner.sample());
  }

  __device__ void send_totals(const WeightTotals& totals) const {
    Letter* letters = sums_of(static_cast<int>(blockIdx.x));
    send(letters[kBestCost], bits_of(totals.best));
    send(letters[kWeight], bits_of(totals.weight));
    send(letters[kSquaredWeight], bits_of(totals.squared_weight));
  }

  __device__ void send_noise(int element, float sum) const {
    send(sums_of(static_cast<int>(blockIdx.x))[kFirstNoise + element], bits_of(sum));
  }

  __device__ void send(Letter& to, std::uint32_t bits) const {
    *static_cast<volatile std::uint64_t*>(&to.contents) =
        Letter::of(launch_.sequence, bits).contents;
  }

  [[nodiscard]] __device__ int sum_letters() const { return kFirstNoise + header().plan.count; }
  [[nodiscard]] __device__ Letter* sums_of(int block) const {
    return launch_.to_collector + static_cast<unsigned>(block * sum_letters());
  }

 private:
  [[nodiscard]] __device__ const Problem& header() const {
    return *static_cast<const Problem*>(static_cast<const void*>(launch_.inline_problem.data()));
  }
  [[nodiscard]] __device__ int problem_chunks() const {
    return header().bytes / static_cast<int>(sizeof(uint4));
  }

  const Launch& launch_;
  unsigned ticket_ = ~0U;
};

struct BetterRunner {
  __device__ Runner operator()(Runner a, Runner b) const { return a.rank < b.rank ? a : b; }
};

}  // namespace berth::control::gpu
