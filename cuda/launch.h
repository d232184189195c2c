// What the host and the kernels agree on.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "berth/control/kernel/weighting.h"

namespace berth::control::gpu {

inline constexpr int kWarp = 32;

// Few samples: a block takes a tile of them, with a thread for each step of each.
inline constexpr int kTileSamples = 16;
inline constexpr int kTileThreads = 1024;

// Many samples: a block sweeps through its share, with a thread for each.
inline constexpr int kSweepSamples = 4096;
inline constexpr int kSweepThreads = 256;
inline constexpr int kSweepBlocksPerMultiprocessor = 3;

/// A problem up to this size travels as a kernel argument; a larger one is copied first.
inline constexpr int kInlineBytes = 3968;

/// 32 bits for the host, with the number of the launch that sent them. Both arrive in one write, so
/// the host knows each value to be fresh without a fence, a copy or a call to the driver.
struct Letter {
  unsigned long long contents;

  BERTH_HD static Letter of(std::uint32_t sequence, std::uint32_t bits) {
    return {static_cast<unsigned long long>(sequence) << 32 | bits};
  }
  [[nodiscard]] std::uint32_t sequence() const { return contents >> 32; }
  [[nodiscard]] std::uint32_t bits() const { return static_cast<std::uint32_t>(contents); }
};

/// What every block sends. With a self-set temperature the second is its best sample.
enum Headline : int { kBestCost, kWeight, kSquaredWeight, kHeadlineLetters = 4, kBestSample = kWeight };

/// Block b has samples from heat b mod kHeats alone, so it has only one winner to send.
struct Launch {
  const Problem* uploaded;  // null if the problem is in `inline_problem`
  int problem_bytes;
  int samples_per_block;  // in a tile, a power of two
  std::uint32_t sequence;

  Letter* headlines;  // pinned: [block][Headline]
  Letter* sums;       // pinned: [block][step][input], sent only by blocks that may have weight
  unsigned long long* best_so_far;  // on the device: a cost, under a sequence that outranks older ones

  alignas(kProblemAlignment) std::array<std::byte, kInlineBytes> inline_problem;
};
static_assert(sizeof(Launch) <= 4096, "the limit on arguments before CUDA 12.1");

// Dynamic shared memory holds the problem, and then a kernel's own scratch.

constexpr int padded_states(int states) { return (states + 3) / 4 * 4; }

/// A state and two inputs, as asked for and as allowed, for the start and each step of each sample.
constexpr int tile_floats(int states, int inputs, int steps, int samples) {
  return (padded_states(states) + 2 * inputs) * (steps + 1) * samples;
}

/// Into how many parts a sweep splits its weighted sum, to give every thread a step of one.
constexpr int sum_parts(int steps) { return steps < kSweepThreads ? kSweepThreads / steps : 1; }

}  // namespace berth::control::gpu
