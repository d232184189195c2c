#pragma once

#include <array>
#include <cstdint>

#include "berth/math/noise.h"

namespace berth::testing {

inline constexpr int kOperations = 29;

/// Every operation of scalar.h and simd.h but `over_root`, and then the noise, which is made of
/// them.
template <class T>
BERTH_HD Vec<T, kOperations> apply_operations(T a, T b) {
  using Word = WordOf<T>;
  const Word x = bits_of(a);
  const Word y = bits_of(b);
  const auto low_half = [](Word word) { return signed_value(word & Word(0xffffU)); };
  const auto high_half = [](Word word) { return signed_value(word >> 16); };
  const auto as_number = [](MaskOf<T> mask) { return choose(mask, T(1.0F), T(0.0F)); };
  const MaskOf<T> p = a > T(0.0F);
  const MaskOf<T> q = b < T(0.0F);
  const auto gaussians = noise::gaussian_pair(noise::mix(x));
  return {a + b,
          a - b,
          a * b,
          a / b,
          -a,
          minimum(a, b),
          maximum(a, b),
          magnitude(a),
          square_root(magnitude(a)),
          square_root(T(kFloatInfinity)),
          choose(a < b, a, b),
          as_number(p && q),
          as_number(p || q),
          as_number(p != q),
          as_number(!p),
          as_number(a > b),
          from_bits(x),
          signed_value(x),
          low_half(x + y),
          low_half(x - y),
          low_half(x * y),
          high_half(x * y),
          high_half(x | y),
          high_half(x ^ y),
          high_half(x << 7),
          low_half(noise::mix(x)),
          high_half(noise::mix(x)),
          gaussians[0],
          gaussians[1]};
}

inline constexpr int kLanes = 32;
using Lanes = Vec<float, kLanes>;

struct PackResults {
  Vec<Lanes, kOperations> operations;
  float sum_of_a;
  bool any_a_is_positive;
  Vec<Lanes, kOperations> paired_operations;
  bool any_paired_a_is_positive;
  Lanes a_over_root_b;
  Lanes paired_a_over_root_b;
};

using PackTest = void(const Lanes& a, const Lanes& b, PackResults& results);
PackTest run_baseline, run_avx2, run_avx512;

}  // namespace berth::testing
