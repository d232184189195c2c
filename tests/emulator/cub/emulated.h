// Stands in for CUB, which only nvcc can compile. Like CUB, each collective has one barrier, gives
// a reduction to the first thread alone, and leaves its storage unsafe to reuse until the next.
#pragma once

#include <array>
#include <numeric>

#include "cuda_emulation.h"

// NOLINTBEGIN(readability-identifier-naming): these are CUB's names
namespace cub {

template <class T, int Threads, void (*Barrier)()>
class Collective {
 public:
  using TempStorage = std::array<T, Threads>;
  explicit Collective(TempStorage& storage) : values_(storage) {}

  template <class Operation>
  T Reduce(T value, Operation operation) {
    share(value);
    return rank_ == 0 ? std::accumulate(values_.begin() + 1, values_.end(), values_[0], operation)
                      : T{};
  }

  T Sum(T value) { return Reduce(value, std::plus<>()); }

  void ExclusiveSum(T value, T& before, T& total) {
    share(value);
    before = std::accumulate(values_.begin(), values_.begin() + rank_, T{});
    total = std::accumulate(values_.begin() + rank_, values_.end(), before);
  }

 private:
  void share(T value) {
    values_[rank_] = value;
    Barrier();
  }

  TempStorage& values_;
  unsigned rank_ = threadIdx.x % Threads;
};

template <class T, int Threads>
using BlockReduce = Collective<T, Threads, __syncthreads>;
template <class T, int Threads>
using BlockScan = Collective<T, Threads, __syncthreads>;
template <class T>
using WarpReduce = Collective<T, 32, __syncwarp>;

}  // namespace cub
// NOLINTEND(readability-identifier-naming)
