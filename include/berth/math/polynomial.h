// Dense polynomials in several variables, stored in the order in which Horner's rule reads them:
// first the terms that hold variable 0, then those without it.
#pragma once

#include "berth/math/vec.h"

namespace berth {

constexpr int term_count(int variables, int degree) {
  int count = 1;
  for (int i = 1; i <= degree; ++i) count = count * (variables + i) / i;
  return count;
}

/// Where the term with these exponents is stored.
template <int N>
constexpr int term_index(const Vec<int, N>& exponents, int degree) {
  int index = 0;
  for (int variable = 0; variable < N; ++variable) {
    degree -= exponents[variable];
    if (degree > 0) index += term_count(N - variable, degree - 1);
  }
  return index;
}

/// The inverse of `term_index`.
template <int N>
constexpr Vec<int, N> term_exponents(int index, int degree) {
  Vec<int, N> exponents{};
  for (int variable = 0; variable < N && degree > 0;) {
    const int with_variable = term_count(N - variable, degree - 1);
    if (index < with_variable) {
      ++exponents[variable];
      --degree;
    } else {
      index -= with_variable;
      ++variable;
    }
  }
  return exponents;
}

/// One multiply-add a term.
template <int Degree, int First = 0, class Weight, class T, int N>
BERTH_HD T horner(const Weight* weights, const Vec<T, N>& x) {
  if constexpr (Degree == 0 || First == N) {
    return T(*weights);
  } else {
    constexpr int kWithFirst = term_count(N - First, Degree - 1);
    return x[First] * horner<Degree - 1, First>(weights, x) +
           horner<Degree, First + 1>(weights + kWithFirst, x);
  }
}

}  // namespace berth
