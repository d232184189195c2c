// The operations that a formula may use, for `float` and `double`. simd.h has the same set for
// SIMD packs. Call them unqualified, so that a pack finds its own.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include "berth/math/portable.h"

namespace berth {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr float kFloatInfinity = std::numeric_limits<float>::infinity();

/// What comparing two `T` gives.
template <class T>
using MaskOf = decltype(std::declval<T>() < std::declval<T>());

template <std::floating_point T>
BERTH_HD T minimum(T a, T b) {
#ifdef __CUDA_ARCH__
  return fmin(a, b);
#else
  return a < b ? a : b;
#endif
}

template <std::floating_point T>
BERTH_HD T maximum(T a, T b) {
#ifdef __CUDA_ARCH__
  return fmax(a, b);
#else
  return a > b ? a : b;
#endif
}

template <std::floating_point T>
BERTH_HD T magnitude(T a) {
  return std::abs(a);
}

template <std::floating_point T>
BERTH_HD T square_root(T a) {
  return std::sqrt(a);
}

/// `factor` ÷ √`a`, for a positive and finite `a`. Packs give it to 3 parts in 10⁷, and far sooner
/// than a root and a division.
template <std::floating_point T>
BERTH_HD T over_root(T factor, T a) {
  return factor / std::sqrt(a);
}

template <std::floating_point T>
BERTH_HD T choose(bool condition, T if_true, T if_false) {
  return condition ? if_true : if_false;
}

BERTH_HD bool any_of(bool condition) { return condition; }

/// `word` is not 0.
BERTH_HD int lowest_set_bit(std::uint32_t word) {
#ifdef __CUDA_ARCH__
  return __ffs(static_cast<int>(word)) - 1;
#else
  return __builtin_ctz(word);
#endif
}

/// The value of `word` read as a signed integer.
BERTH_HD float signed_value(std::uint32_t word) {
  return static_cast<float>(static_cast<std::int32_t>(word));
}

BERTH_HD std::uint32_t bits_of(float value) {
  std::uint32_t word = 0;
  std::memcpy(&word, &value, sizeof word);
  return word;
}

BERTH_HD float from_bits(std::uint32_t word) {
  float value = 0;
  std::memcpy(&value, &word, sizeof value);
  return value;
}

/// The 32-bit integer with as many lanes as `T`.
template <class T>
using WordOf = decltype(bits_of(std::declval<T>()));

template <class T>
BERTH_HD T squared(T a) {
  return a * a;
}

template <class T>
BERTH_HD T clamped(T value, T low, T high) {
  return minimum(maximum(value, low), high);
}

}  // namespace berth
