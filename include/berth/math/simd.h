// The only door to xsimd: packs with the operations of scalar.h, and nothing else. Several xsimd 8
// operations differ between instruction sets, so each one here is tested on all of them.
#pragma once

#include <cstdint>
#include <xsimd/xsimd.hpp>

#include "berth/math/scalar.h"

namespace berth::simd {

#if defined(__AVX512DQ__)
using Native = xsimd::avx512dq;
#elif defined(__AVX2__) && defined(__FMA__)
using Native = xsimd::fma3<xsimd::avx2>;
#elif defined(__x86_64__)
using Native = xsimd::sse2;
#elif defined(__aarch64__)
using Native = xsimd::neon64;
#else
#error "Berth needs x86-64 or aarch64"
#endif

/// The same bits as another batch type. xsimd's own cast changed its signature in version 10.
template <class To, class From>
BERTH_HD To same_bits(From from) {
  return To(__builtin_bit_cast(typename To::register_type, from.data));
}

template <class Arch>
struct Mask {
  xsimd::batch_bool<float, Arch> lanes;

  BERTH_HD friend Mask operator&&(Mask a, Mask b) { return {a.lanes & b.lanes}; }
  BERTH_HD friend Mask operator||(Mask a, Mask b) { return {a.lanes | b.lanes}; }
  BERTH_HD friend Mask operator!(Mask a) { return {~a.lanes}; }
  // xsimd 8's own `^` is wrong on AVX-512, and its `!=` on SSE2.
  BERTH_HD friend Mask operator!=(Mask a, Mask b) { return (a || b) && !(a && b); }
  BERTH_HD friend bool any_of(Mask a) { return xsimd::any(a.lanes); }
};

template <class Arch>
struct Words {
  using Batch = xsimd::batch<std::uint32_t, Arch>;
  Batch lanes;

  Words() = default;
  BERTH_HD Words(Batch batch) : lanes(batch) {}
  BERTH_HD Words(std::uint32_t word) : lanes(word) {}
  BERTH_HD static Words load(const std::uint32_t* from) { return Batch::load_unaligned(from); }

  BERTH_HD friend Words operator+(Words a, Words b) { return a.lanes + b.lanes; }
  BERTH_HD friend Words operator-(Words a, Words b) { return a.lanes - b.lanes; }
  BERTH_HD friend Words operator&(Words a, Words b) { return a.lanes & b.lanes; }
  BERTH_HD friend Words operator|(Words a, Words b) { return a.lanes | b.lanes; }
  BERTH_HD friend Words operator^(Words a, Words b) { return a.lanes ^ b.lanes; }
  BERTH_HD friend Words operator<<(Words a, int bits) { return a.lanes << bits; }
  BERTH_HD friend Words operator>>(Words a, int bits) { return a.lanes >> bits; }
  BERTH_HD friend Words operator*(Words a, Words b) {
#if defined(__x86_64__) && !defined(__AVX2__)
    // xsimd multiplies lane by lane on SSE2; the compiler uses two widening multiplies.
    using Vector [[gnu::vector_size(16)]] = std::uint32_t;
    return Batch(__builtin_bit_cast(__m128i, __builtin_bit_cast(Vector, a.lanes.data) *
                                                 __builtin_bit_cast(Vector, b.lanes.data)));
#else
    return a.lanes * b.lanes;
#endif
  }
};

template <class Arch>
struct Floats {
  using Batch = xsimd::batch<float, Arch>;
  static constexpr int kWidth = Batch::size;
  Batch lanes;

  Floats() = default;
  BERTH_HD Floats(Batch batch) : lanes(batch) {}
  BERTH_HD Floats(float value) : lanes(value) {}
  BERTH_HD static Floats load(const float* from) { return Batch::load_unaligned(from); }
  BERTH_HD void store(float* to) const { lanes.store_unaligned(to); }

  BERTH_HD friend Floats operator+(Floats a, Floats b) { return a.lanes + b.lanes; }
  BERTH_HD friend Floats operator-(Floats a, Floats b) { return a.lanes - b.lanes; }
  BERTH_HD friend Floats operator*(Floats a, Floats b) { return a.lanes * b.lanes; }
  BERTH_HD friend Floats operator-(Floats a) { return -a.lanes; }
  BERTH_HD friend Floats& operator+=(Floats& a, Floats b) { return a = a + b; }
  BERTH_HD friend Mask<Arch> operator<(Floats a, Floats b) { return {a.lanes < b.lanes}; }
  BERTH_HD friend Mask<Arch> operator>(Floats a, Floats b) { return b < a; }
  BERTH_HD friend Floats minimum(Floats a, Floats b) { return xsimd::min(a.lanes, b.lanes); }
  BERTH_HD friend Floats maximum(Floats a, Floats b) { return xsimd::max(a.lanes, b.lanes); }
  BERTH_HD friend Floats magnitude(Floats a) { return xsimd::abs(a.lanes); }
#if XSIMD_VERSION_MAJOR < 9
  BERTH_HD friend float sum_of(Floats a) { return xsimd::hadd(a.lanes); }
#else
  BERTH_HD friend float sum_of(Floats a) { return xsimd::reduce_add(a.lanes); }
#endif
  BERTH_HD friend Floats choose(Mask<Arch> condition, Floats if_true, Floats if_false) {
    return xsimd::select(condition.lanes, if_true.lanes, if_false.lanes);
  }
  BERTH_HD friend Words<Arch> bits_of(Floats a) {
    return same_bits<typename Words<Arch>::Batch>(a.lanes);
  }
#ifdef __aarch64__  // xsimd 8 only estimates these two on NEON.
  BERTH_HD friend Floats operator/(Floats a, Floats b) {
    return Batch(vdivq_f32(a.lanes, b.lanes));
  }
  BERTH_HD friend Floats square_root(Floats a) { return Batch(vsqrtq_f32(a.lanes)); }
#else
  BERTH_HD friend Floats operator/(Floats a, Floats b) { return a.lanes / b.lanes; }
  BERTH_HD friend Floats square_root(Floats a) { return xsimd::sqrt(a.lanes); }
#endif
  // The processor's estimate, and a step of Newton's method.
  BERTH_HD friend Floats over_root(Floats factor, Floats a) {
#if defined(__AVX512DQ__)
    const Floats guess = Batch(_mm512_rsqrt14_ps(a.lanes));
#elif defined(__AVX2__) && defined(__FMA__)
    const Floats guess = Batch(_mm256_rsqrt_ps(a.lanes));
#elif defined(__x86_64__)
    const Floats guess = Batch(_mm_rsqrt_ps(a.lanes));
#else
    const float32x4_t rough = vrsqrteq_f32(a.lanes);  // only 8 bits
    const Floats guess = Batch(vmulq_f32(rough, vrsqrtsq_f32(vmulq_f32(a.lanes, rough), rough)));
#endif
    return ((0.5F * factor) * guess) * (3.0F - (a * guess) * guess);
  }
};

template <class Arch>
BERTH_HD Floats<Arch> from_bits(Words<Arch> words) {
  return same_bits<typename Floats<Arch>::Batch>(words.lanes);
}

template <class Arch>
BERTH_HD Floats<Arch> signed_value(Words<Arch> words) {
  return xsimd::to_float(same_bits<xsimd::batch<std::int32_t, Arch>>(words.lanes));
}

/// The widest pack that this translation unit is compiled for.
using Pack = Floats<Native>;

}  // namespace berth::simd
