// What the host and the kernels agree on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "berth/control/kernel/weighting.h"

namespace berth::control::gpu {

inline constexpr int kWarp = 32;

// Few samples: a warp a sample, so that a rollout's steps are costed side by side.
inline constexpr int kTileSamples = 16;
inline constexpr int kTileThreads = kTileSamples * kWarp;

// Many samples: a thread a sample, in up to `kSweepRounds` rounds a block.
inline constexpr int kSweepThreads = 256;
inline constexpr int kSweepRounds = 8;

/// A problem up to this size travels as a kernel argument; a larger one is copied first.
inline constexpr int kInlineBytes = 3968;
/// A problem up to this size is read from shared memory.
inline constexpr int kStagedBytes = 8192;

/// In pinned host memory. The kernel writes `sequence` last.
struct Result {
  std::array<Runner, kHeats> winners;
  WeightTotals totals;
  std::uint32_t sequence;
};

struct Launch {
  const Problem* uploaded;  // null if the problem is in `inline_problem`
  int problem_bytes;
  int samples_per_block;
  std::uint32_t sequence;

  // In device memory. Each launch leaves the first two as it found them.
  unsigned* finished_blocks;
  Runner* winners;
  WeightTotals* block_totals;
  float* block_sums;  // [block][step][input]

  // In pinned host memory.
  Result* result;
  float* weighted_noise;  // [step][input]

  alignas(kProblemAlignment) std::array<std::byte, kInlineBytes> inline_problem;
};
static_assert(sizeof(Launch) <= 4096, "the limit on arguments before CUDA 12.1");

/// Floats of shared memory for one step of a tile's sample: state, input and noise. It is odd, as
/// is `tile_row`, so that neither neighbouring steps nor neighbouring samples share a bank.
constexpr int tile_node(int states, int inputs) { return (states + 2 * inputs) | 1; }
constexpr int tile_row(int states, int inputs, int steps) {
  return tile_node(states, inputs) * ((steps + 1) | 1);
}

/// Into how many parts a block splits a weighted sum, to give every thread a step of one.
constexpr int blend_parts(int threads, int steps) { return steps < threads ? threads / steps : 1; }

}  // namespace berth::control::gpu
