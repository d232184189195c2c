// A small fixed vector over any number type.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "berth/math/scalar.h"

namespace berth {

template <class T, int N>
struct Vec {
  std::array<T, N> values;

  BERTH_HD constexpr T& operator[](int i) { return values[static_cast<std::size_t>(i)]; }
  BERTH_HD constexpr const T& operator[](int i) const {
    return values[static_cast<std::size_t>(i)];
  }
  bool operator==(const Vec&) const = default;
};

using Vec2 = Vec<double, 2>;
using Vec3 = Vec<double, 3>;

/// The vector whose element i is `element(i)`.
template <int N, class Element>
BERTH_HD auto make_vec(const Element& element) {
  Vec<std::remove_cvref_t<decltype(element(0))>, N> result{};
  for (int i = 0; i < N; ++i) result[i] = element(i);
  return result;
}

/// `N` elements from index `first` on, converted to `To`.
template <class To, int N, class Elements>
BERTH_HD Vec<To, N> take(const Elements& elements, int first = 0) {
  return make_vec<N>([&](int i) { return static_cast<To>(elements[first + i]); });
}

template <class T, int N, int M>
BERTH_HD Vec<T, N + M> joined(const Vec<T, N>& a, const Vec<T, M>& b) {
  return make_vec<N + M>([&](int i) { return i < N ? a[i] : b[i - N]; });
}

template <class T, int N>
BERTH_HD Vec<T, 2> horizontal(const Vec<T, N>& a) {
  return {a[0], a[1]};
}

template <class T, int N>
BERTH_HD Vec<T, N> operator+(const Vec<T, N>& a, const Vec<T, N>& b) {
  return make_vec<N>([&](int i) { return a[i] + b[i]; });
}

template <class T, int N>
BERTH_HD Vec<T, N> operator-(const Vec<T, N>& a, const Vec<T, N>& b) {
  return make_vec<N>([&](int i) { return a[i] - b[i]; });
}

template <class T, int N>
BERTH_HD Vec<T, N> operator*(std::type_identity_t<T> factor, const Vec<T, N>& a) {
  return make_vec<N>([&](int i) { return factor * a[i]; });
}

template <class T, int N>
BERTH_HD T dot(const Vec<T, N>& a, const Vec<T, N>& b) {
  T sum = a[0] * b[0];
  for (int i = 1; i < N; ++i) sum += a[i] * b[i];
  return sum;
}

template <class T>
BERTH_HD T cross(const Vec<T, 2>& a, const Vec<T, 2>& b) {
  return a[0] * b[1] - a[1] * b[0];
}

template <class T, int N>
BERTH_HD T squared_norm(const Vec<T, N>& a) {
  return dot(a, a);
}

template <class T, int N>
BERTH_HD T norm(const Vec<T, N>& a) {
  return square_root(squared_norm(a));
}

/// The largest magnitude on any axis, which is what per-axis limits bound.
template <class T, int N>
BERTH_HD T max_norm(const Vec<T, N>& a) {
  T largest = magnitude(a[0]);
  for (int i = 1; i < N; ++i) largest = maximum(largest, magnitude(a[i]));
  return largest;
}

/// `a` in the frame whose x axis is the unit vector `forward`; further axes are unchanged.
template <class T, int N>
BERTH_HD Vec<T, N> seen_along(const Vec<T, 2>& forward, Vec<T, N> a) {
  const Vec<T, 2> level = horizontal(a);
  a[0] = dot(forward, level);
  a[1] = cross(forward, level);
  return a;
}

}  // namespace berth
