// Counter-based Gaussian noise: a pure function of (seed, update, stream, draw), so it is never
// stored and any sample can be made again. The integers are the same on every back end.
#pragma once

#include <cstdint>

#include "berth/math/vec.h"

namespace berth::noise {

/// A bijective 32-bit mixer, with the constants of C. Wellons's "lowbias32".
template <class Word>
BERTH_HD Word mix(Word word) {
  word = (word ^ (word >> 16)) * Word(0x7feb352dU);
  word = (word ^ (word >> 15)) * Word(0x846ca68bU);
  return word ^ (word >> 16);
}

inline constexpr std::uint32_t kGoldenStride = 0x9e3779b9U;

/// Selects one family of streams: one update of one seeded controller.
struct Key {
  std::uint32_t inner;
  std::uint32_t outer;
};

inline Key make_key(std::uint64_t seed, std::uint64_t update) {
  Key key{kGoldenStride, ~kGoldenStride};
  for (const std::uint64_t part : {seed, seed >> 32, update, update >> 32}) {
    key.inner = mix(key.inner + key.outer + static_cast<std::uint32_t>(part));
    key.outer = mix(key.outer ^ key.inner) + kGoldenStride;
  }
  return key;
}

/// Where stream `index` starts. No two streams of one key start at the same place.
template <class Word>
BERTH_HD Word stream_of(Key key, Word index) {
  return mix(mix(index ^ Word(key.inner)) + Word(key.outer));
}

template <class Word>
BERTH_HD Word draw(Word stream, int counter) {
  return mix(stream + Word(static_cast<std::uint32_t>(counter) * kGoldenStride));
}

/// Uniform on [0, 1].
template <class Word>
BERTH_HD auto uniform(Word word) {
  return signed_value(word >> 1) * 0x1p-31F;
}

/// Two independent standard normals from one word, by Box-Muller: 16 bits give the radius, 15 the
/// angle within a half turn, and one the side. Minimax polynomials stand in for the logarithm, sine
/// and cosine; each value is within 0.005 of the exact transform's, and at most 4.86.
template <class Word>
BERTH_HD auto gaussian_pair(Word word) {
  using T = decltype(signed_value(word));
  const Word odd_17_bits = bits_of(signed_value((word >> 15) | Word(1U)));
  const T halvings = signed_value(Word(127U + 16U) - (odd_17_bits >> 23));
  const T rest = 2.0F - from_bits((odd_17_bits & Word(0x007fffffU)) | Word(0x3f800000U));
  const T minus_two_log =
      1.3862944F * halvings + rest * (1.020805F + rest * (0.144764F + rest * 0.220726F));
  const T radius = from_bits(bits_of(square_root(minus_two_log)) ^ (word << 31));

  const T angle = signed_value((word << 16) | Word(0x00010000U)) * 0x1p-31F;  // in quarter turns
  const T angle2 = angle * angle;
  const T sine = angle * (1.570320F + angle2 * (-0.642113F + angle2 * 0.0718608F));
  const T cosine = 0.999403F + angle2 * (-1.222797F + angle2 * 0.223990F);
  return Vec<T, 2>{radius * cosine, radius * sine};
}

/// Draw number `counter` of `N` independent standard normals.
template <int N, class Word>
BERTH_HD auto gaussians(Word stream, int counter) {
  constexpr int kPairs = (N + 1) / 2;
  const auto pairs = make_vec<kPairs>(
      [&](int pair) { return gaussian_pair(draw(stream, counter * kPairs + pair)); });
  return make_vec<N>([&](int i) { return pairs[i / 2][i % 2]; });
}

}  // namespace berth::noise
