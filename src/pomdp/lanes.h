#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>

namespace berth::pomdp {

inline constexpr int kLanes = 8;

/// One number of each of several starts. They all see the same steps, so they never branch apart,
/// and the compiler turns these loops into SIMD.
struct alignas(kLanes * sizeof(double)) Lanes {
  std::array<double, kLanes> values{};

  Lanes() = default;
  Lanes(double value) { values.fill(value); }  // implicit, to mix with plain numbers

  double& operator[](int lane) { return values[lane]; }
  double operator[](int lane) const { return values[lane]; }
};

template <class Function, class... Arguments>
[[gnu::always_inline]] inline Lanes each(const Function& function, const Arguments&... arguments) {
  Lanes result;
#pragma GCC unroll 8
  for (int lane = 0; lane < kLanes; ++lane) result[lane] = function(arguments[lane]...);
  return result;
}

inline Lanes operator+(const Lanes& a, const Lanes& b) { return each(std::plus(), a, b); }
inline Lanes operator-(const Lanes& a, const Lanes& b) { return each(std::minus(), a, b); }
inline Lanes operator*(const Lanes& a, const Lanes& b) { return each(std::multiplies(), a, b); }
inline Lanes operator/(const Lanes& a, const Lanes& b) { return each(std::divides(), a, b); }
inline Lanes& operator+=(Lanes& a, const Lanes& b) { return a = a + b; }
inline Lanes& operator*=(Lanes& a, const Lanes& b) { return a = a * b; }

inline Lanes min(const Lanes& a, const Lanes& b) {
  return each([](double x, double y) { return x < y ? x : y; }, a, b);
}
inline Lanes max(const Lanes& a, const Lanes& b) {
  return each([](double x, double y) { return x > y ? x : y; }, a, b);
}
inline Lanes exp(const Lanes& a) {
  return each([](double x) { return std::exp(x); }, a);
}
inline Lanes log(const Lanes& a) {
  return each([](double x) { return std::log(x); }, a);
}

/// `sums` += `rows` × `square`, where each row has `size` entries. Most of learning is spent here.
void add_product(std::span<const Lanes> rows, const Lanes* square, int size, Lanes* sums);

}  // namespace berth::pomdp
