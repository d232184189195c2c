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

/// 32 bits, with the number of the launch that sent them. Both arrive in one write, so a reader
/// knows each value to be fresh without a fence, a copy or a call to the driver.
struct Letter {
  std::uint64_t contents;

  BERTH_HD static Letter of(std::uint32_t sequence, std::uint32_t bits) {
    return {std::uint64_t{sequence} << 32 | bits};
  }
  [[nodiscard]] BERTH_HD std::uint32_t sequence() const { return contents >> 32; }
  [[nodiscard]] BERTH_HD std::uint32_t bits() const { return static_cast<std::uint32_t>(contents); }
};

/// With a self-set temperature each block sends the host these letters.
enum WinnerLetter : int { kWinnerCost, kWinnerSample, kWinnerLetters };
/// At a fixed one it sends the collector these, and then the weighted noise, [step][input]. The
/// collector sends the host the same for all the samples.
enum SumLetter : int { kBestCost, kWeight, kSquaredWeight, kFirstNoise };

/// Block b has samples from heat b mod kHeats alone, so it has only one winner to send.
struct Launch {
  // The header is always here; so are the arrays, if they fit.
  alignas(kProblemAlignment) std::array<std::byte, kInlineBytes> inline_problem;
  const void* uploaded;   // otherwise the whole problem is here
  int samples_per_block;  // in a tile, a power of two
  std::uint32_t sequence;

  Letter* to_host;           // pinned
  Letter* to_collector;      // [block][letter]
  unsigned* started_blocks;  // each launch leaves it at 0
};
static_assert(sizeof(Launch) <= 4096, "the limit on arguments before CUDA 12.1");

// Dynamic shared memory holds the problem, and then a kernel's own scratch.

constexpr int padded_states(int states) { return (states + 3) / 4 * 4; }

/// A state and two inputs, as asked for and as allowed, for the start and each step of each sample.
constexpr int tile_floats(int states, int inputs, int steps, int samples) {
  return (padded_states(states) + 2 * inputs) * (steps + 1) * samples;
}

/// Into how many parts a block splits `length` sums, to give every thread a part of one.
constexpr int sum_parts(int threads, int length) { return length < threads ? threads / length : 1; }

/// A scale for each block, and the parts of the sums.
constexpr int collector_floats(int blocks, int threads, int letters) {
  return blocks + sum_parts(threads, letters) * letters;
}

}  // namespace berth::control::gpu
