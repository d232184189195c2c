#include "envelope.h"

#include <cmath>

#include "berth/math/scalar.h"

namespace berth::pomdp {
namespace {

using Set = Envelope::Set;

/// Ties go to the first in dictionary order, which no other vector can cover.
int least_at(const Set& set, std::span<const double> point) {
  int best = 0;
  double least = kInfinity;
  for (int i = 0; i < count_of(set); ++i) {
    const double value = dot(point, set[i].values);
    if (value < least || (value == least && set[i].values < set[best].values)) {
      least = value;
      best = i;
    }
  }
  return best;
}

AlphaVector operator+(AlphaVector a, const AlphaVector& b) {
  for (int s = 0; s < count_of(a.values); ++s) a.values[s] += b.values[s];
  return a;
}

void pivot(Matrix& tableau, int row, int column) {
  const double scale = 1 / tableau(row, column);
  for (double& value : tableau[row]) value *= scale;
  for (int i = 0; i < tableau.rows(); ++i) {
    const double factor = i == row ? 0 : tableau(i, column);
    for (int j = 0; factor != 0 && j < tableau.columns(); ++j)
      tableau(i, j) -= factor * tableau(row, j);
  }
}

/// The mix of rows whose least column is greatest, unnormalised, for payoffs from -1 to 1. It is
/// the dual of: maximise Σy with (payoffs + 2) y ≤ 1, which the simplex method solves from y = 0.
std::vector<double> maximin(const Matrix& payoffs, double& work) {
  constexpr double kSmall = 1e-14;
  constexpr int kNoRow = -1;
  const int rows = payoffs.rows();
  const int columns = payoffs.columns();
  const int bound = columns + rows;
  Matrix tableau(rows + 1, bound + 1);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) tableau(i, j) = payoffs(i, j) + 2;
    tableau(i, columns + i) = tableau(i, bound) = 1;
  }
  const std::span<double> gains = tableau[rows].first(bound);
  std::fill_n(gains.begin(), columns, 1);
  for (int pivots = 0; pivots < 50 * rows; ++pivots) {
    const int column = index_of_greatest(gains);
    int row = kNoRow;
    for (int i = 0; i < rows && gains[column] > kSmall; ++i) {
      if (tableau(i, column) > kSmall &&
          (row == kNoRow ||
           tableau(i, bound) * tableau(row, column) < tableau(row, bound) * tableau(i, column))) {
        row = i;
      }
    }
    if (row == kNoRow) break;
    pivot(tableau, row, column);
    work += count_of(tableau.values());
  }
  std::vector<double> mix(rows);
  for (int i = 0; i < rows; ++i) mix[i] = std::max(0.0, -gains[columns + i]);
  return mix;
}

/// A belief where `vector` is below all of `kept`; empty if there is none.
std::vector<double> witness(const std::vector<double>& vector, const Set& kept, double& work) {
  // Entries span many orders of magnitude. Scaling a row or a column changes no sign.
  const int states = count_of(vector);
  const auto size = [&](int s) { return std::max(vector[s], 1e-280); };
  Matrix margins(states, count_of(kept));
  for (int j = 0; j < count_of(kept); ++j) {
    double widest = 0;
    bool is_below = false;
    for (int s = 0; s < states; ++s) {
      margins(s, j) = (kept[j].values[s] - vector[s]) / size(s);
      widest = std::max(widest, std::abs(margins(s, j)));
      is_below |= margins(s, j) > 0;
    }
    work += 8 * states;
    if (!is_below) return {};
    for (int s = 0; s < states; ++s) margins(s, j) /= widest;
  }
  std::vector<double> belief = maximin(margins, work);
  for (int s = 0; s < states; ++s) belief[s] /= size(s);
  normalise(belief);
  const double others = dot(belief, kept[least_at(kept, belief)].values);
  return dot(belief, vector) < others * (1 - 1e-14) ? belief : std::vector<double>();
}

}  // namespace

/// Lark's filter: each witness shows which vector to keep next.
Set Envelope::prune_exactly(Set set) {
  Set kept;
  std::vector<double> belief(set[0].values.size(), 1);
  while (!set.empty() && (kept.empty() || !has_given_up())) {
    if (!kept.empty()) belief = witness(set.back().values, kept, work_);
    if (!belief.empty()) {
      std::swap(set[least_at(set, belief)], set.back());
      work_ += 2.0 * count_of(set) * count_of(belief);
      kept.push_back(std::move(set.back()));
    }
    set.pop_back();
  }
  return kept;
}

Set Envelope::prune(const Set& set) {
  return cross_sum(set, {{0, std::vector<double>(set[0].values.size())}});
}

Set Envelope::cross_sum(const Set& a, const Set& b) {
  Set sums;
  work_ += (200.0 + 10 * count_of(a[0].values)) * count_of(a) * count_of(b);
  if (has_given_up()) return {a[0]};
  for (const AlphaVector& from_a : a) {
    for (const AlphaVector& from_b : b) sums.push_back(from_a + from_b);
  }
  return prune_exactly(std::move(sums));
}

}  // namespace berth::pomdp
