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

template <class T>
T __shfl_sync(unsigned /*mask*/, T value, unsigned lane) {
  static std::array<T, 1024> offered;
  offered[threadIdx.x] = value;
  __syncwarp();
  value = offered[threadIdx.x / 32 * 32 + lane];
  __syncwarp();
  return value;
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
