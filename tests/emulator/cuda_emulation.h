// Enough of CUDA to run the real kernel source on the host. A block's threads are fibres that take
// turns from barrier to barrier; blocks run one after another.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <utility>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): these are CUDA's names
#define __global__
#define __device__
#define __grid_constant__
#define __launch_bounds__(...)
#define __shared__ thread_local  // one for all the fibres, and valid after `extern`

struct alignas(16) uint4 {
  unsigned x, y, z, w;
};

struct EmulatedIndex {
  unsigned x;
};

inline EmulatedIndex threadIdx;
inline EmulatedIndex blockIdx;
inline EmulatedIndex blockDim;
inline EmulatedIndex gridDim;

void __syncthreads();
void __syncwarp();

/// What each thread of this one's warp passes in.
template <class T>
std::array<T, 32> values_in_warp(T value) {
  static std::array<std::array<T, 32>, 32> offered;
  offered[threadIdx.x / 32][threadIdx.x % 32] = value;
  __syncwarp();
  const std::array<T, 32> values = offered[threadIdx.x / 32];
  __syncwarp();
  return values;
}

template <class T>
T __shfl_sync(unsigned /*mask*/, T value, unsigned lane) {
  return values_in_warp(value)[lane];
}

inline int __any_sync(unsigned /*mask*/, int predicate) {
  return values_in_warp(predicate) != std::array<int, 32>{} ? 1 : 0;
}

inline int atomicAdd(int* sum, int value) { return std::exchange(*sum, *sum + value); }

inline unsigned long long atomicMin(unsigned long long* least, unsigned long long value) {
  return std::exchange(*least, std::min(*least, value));
}

inline int min(int a, int b) { return std::min(a, b); }

inline unsigned atomicInc(unsigned* counter, unsigned last) {
  return std::exchange(*counter, *counter >= last ? 0 : *counter + 1);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace berth::testing {

/// A missing barrier often passes in one order and fails in the other.
enum class Order { forwards, backwards };

/// Runs `kernel` once for each thread of one block. False if the threads disagree about a barrier.
bool run_block(int threads, Order order, const std::function<void()>& kernel);

}  // namespace berth::testing
