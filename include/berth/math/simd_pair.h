// Two packs that act as one. A formula's steps each wait for the last, and a processor looks too
// short a way ahead to overlap one long formula with the next; in a pair they alternate.
#pragma once

#include <type_traits>

#include "berth/math/simd.h"

namespace berth::simd {

/// `Half` is any of the types of simd.h, and the pair has those operations that it has.
template <class Half>
struct Pair {
  Half low;
  Half high;

  Pair() = default;
  BERTH_HD Pair(Half first, Half second) : low(first), high(second) {}
  template <class Scalar, class = std::enable_if_t<std::is_arithmetic_v<Scalar>>>
  BERTH_HD Pair(Scalar value) : low(value), high(value) {}

  template <class Scalar>
  BERTH_HD static Pair load(const Scalar* from) {
    return {Half::load(from), Half::load(from + Pack::kWidth)};
  }
  BERTH_HD void store(float* to) const {
    low.store(to);
    high.store(to + Pack::kWidth);
  }

  BERTH_HD friend auto operator+(Pair a, Pair b) { return of(a.low + b.low, a.high + b.high); }
  BERTH_HD friend auto operator-(Pair a, Pair b) { return of(a.low - b.low, a.high - b.high); }
  BERTH_HD friend auto operator*(Pair a, Pair b) { return of(a.low * b.low, a.high * b.high); }
  BERTH_HD friend auto operator/(Pair a, Pair b) { return of(a.low / b.low, a.high / b.high); }
  BERTH_HD friend auto operator&(Pair a, Pair b) { return of(a.low & b.low, a.high & b.high); }
  BERTH_HD friend auto operator|(Pair a, Pair b) { return of(a.low | b.low, a.high | b.high); }
  BERTH_HD friend auto operator^(Pair a, Pair b) { return of(a.low ^ b.low, a.high ^ b.high); }
  BERTH_HD friend auto operator<(Pair a, Pair b) { return of(a.low < b.low, a.high < b.high); }
  BERTH_HD friend auto operator>(Pair a, Pair b) { return b < a; }
  BERTH_HD friend auto operator&&(Pair a, Pair b) { return of(a.low && b.low, a.high && b.high); }
  BERTH_HD friend auto operator||(Pair a, Pair b) { return of(a.low || b.low, a.high || b.high); }
  BERTH_HD friend auto operator!=(Pair a, Pair b) { return of(a.low != b.low, a.high != b.high); }
  BERTH_HD friend auto operator<<(Pair a, int bits) { return of(a.low << bits, a.high << bits); }
  BERTH_HD friend auto operator>>(Pair a, int bits) { return of(a.low >> bits, a.high >> bits); }
  BERTH_HD friend auto operator-(Pair a) { return of(-a.low, -a.high); }
  BERTH_HD friend auto operator!(Pair a) { return of(!a.low, !a.high); }
  BERTH_HD friend Pair& operator+=(Pair& a, Pair b) { return a = a + b; }

  BERTH_HD friend auto magnitude(Pair a) { return of(magnitude(a.low), magnitude(a.high)); }
  BERTH_HD friend auto square_root(Pair a) { return of(square_root(a.low), square_root(a.high)); }
  BERTH_HD friend auto bits_of(Pair a) { return of(bits_of(a.low), bits_of(a.high)); }
  BERTH_HD friend auto from_bits(Pair a) { return of(from_bits(a.low), from_bits(a.high)); }
  BERTH_HD friend auto signed_value(Pair a) {
    return of(signed_value(a.low), signed_value(a.high));
  }
  BERTH_HD friend auto any_of(Pair a) { return any_of(a.low || a.high); }
  BERTH_HD friend auto minimum(Pair a, Pair b) {
    return of(minimum(a.low, b.low), minimum(a.high, b.high));
  }
  BERTH_HD friend auto over_root(Pair a, Pair b) {
    return of(over_root(a.low, b.low), over_root(a.high, b.high));
  }
  BERTH_HD friend auto maximum(Pair a, Pair b) {
    return of(maximum(a.low, b.low), maximum(a.high, b.high));
  }
  template <class Condition>
  BERTH_HD friend Pair choose(Pair<Condition> condition, Pair if_true, Pair if_false) {
    return {choose(condition.low, if_true.low, if_false.low),
            choose(condition.high, if_true.high, if_false.high)};
  }

 private:
  template <class Result>
  BERTH_HD static Pair<Result> of(Result first, Result second) {
    return {first, second};
  }
};

}  // namespace berth::simd
