// At a fixed temperature, one block merges all the blocks' sums, so that the host reads just one.
#pragma once

#include <cub/warp/warp_reduce.cuh>

#include "block.cuh"

namespace berth::control::gpu {

/// Waits for `N` letters at once, so that their trips to memory overlap. A null address reads as 0.
template <int N, class AddressOf>
__device__ Vec<float, N> receive(std::uint32_t sequence, const AddressOf& address_of) {
  while (true) {
    const Vec<Letter, N> letters = make_vec<N>([&](int i) {
      const Letter* letter = address_of(i);
      if (letter == nullptr) return Letter::of(sequence, 0);
      return Letter{*static_cast<const volatile std::uint64_t*>(&letter->contents)};
    });
    std::uint32_t stale = 0;
    for (int i = 0; i < N; ++i) stale |= letters[i].sequence() ^ sequence;
    if (stale == 0) return make_vec<N>([&](int i) { return from_bits(letters[i].bits()); });
  }
}

/// Run by the first warp. It fills `scales` with the weight of each block's best sample.
__device__ inline void weigh_blocks(const Block& block, float* scales) {
  constexpr int kAtOnce = 4;
  __shared__ cub::WarpReduce<float>::TempStorage storage;
  __shared__ float best;
  const int blocks = static_cast<int>(gridDim.x);
  const auto least = [](float a, float b) { return minimum(a, b); };
  float own_best = kFloatInfinity;
  BERTH_KEEP_ROLLED
  for (int first = thread_index(); first < blocks; first += kAtOnce * kWarp) {
    const auto index = [&](int i) {
      return min(first + i * kWarp, blocks - kWarp + thread_index());
    };
    const auto costs = receive<kAtOnce>(block.launch().sequence,
                                        [&](int i) { return block.sums_of(index(i)) + kBestCost; });
    for (int i = 0; i < kAtOnce; ++i) own_best = least(scales[index(i)] = costs[i], own_best);
  }
  own_best = cub::WarpReduce<float>(storage).Reduce(own_best, least);
  if (thread_index() == 0) {
    best = own_best;
    block.send(block.launch().to_host[kBestCost], bits_of(own_best));
  }
  __syncwarp();
  for (int i = thread_index(); i < blocks; i += kWarp)
    scales[i] = weight_of(block.problem(), scales[i], best);
}

/// One letter's weighted sum over every `stride`-th block from `first` on.
__device__ inline float sum_letter(const Block& block, const float* scales, int letter, int first,
                                   int stride) {
  constexpr int kAtOnce = 10;
  const int blocks = static_cast<int>(gridDim.x);
  float sum = 0;
  BERTH_KEEP_ROLLED
  for (; first < blocks; first += kAtOnce * stride) {
    const auto scale = make_vec<kAtOnce>(
        [&](int i) { return first + i * stride < blocks ? scales[first + i * stride] : 0.0F; });
    const auto values = receive<kAtOnce>(block.launch().sequence, [&](int i) {
      return scale[i] > 0 ? block.sums_of(first + i * stride) + letter : nullptr;
    });
    for (int i = 0; i < kAtOnce; ++i)
      sum += (letter == kSquaredWeight ? squared(scale[i]) : scale[i]) * values[i];
  }
  return sum;
}

/// All threads of the collecting block call it. The number of blocks is a multiple of `kWarp`.
__device__ inline void collect(const Block& block) {
  static_assert(kHeats % kWarp == 0);
  auto* scales = static_cast<float*>(block.scratch());
  if (thread_index() < kWarp) weigh_blocks(block, scales);
  __syncthreads();

  const int letters = block.sum_letters();
  const int parts = sum_parts(thread_count(), letters);
  float* sums = scales + gridDim.x;  // [part][letter]
  BERTH_KEEP_ROLLED
  for (int cell = thread_index(); cell < parts * letters; cell += thread_count()) {
    sums[cell] = sum_letter(block, scales, cell % letters, cell / letters, parts);
  }
  __syncthreads();
  BERTH_KEEP_ROLLED
  for (int letter = kWeight + thread_index(); letter < letters; letter += thread_count()) {
    float sum = 0;
    for (int part = 0; part < parts; ++part) sum += sums[part * letters + letter];
    block.send(block.launch().to_host[letter], bits_of(sum));
  }
}

}  // namespace berth::control::gpu
