#include "product.h"

#include "simd.h"

namespace berth::pomdp {
namespace {

BERTH_ON_WIDEST_SIMD void add_scaled(std::span<const double> values, double factor, double* sums) {
  for (std::size_t i = 0; i < values.size(); ++i) sums[i] += factor * values[i];
}

}  // namespace

void multiply_wide(std::span<const double> row, const Matrix& matrix,
                   std::span<double> product) noexcept {
  constexpr int kWide = 8;
  if (matrix.columns() < kWide) return multiply(row, matrix, product);
  std::fill(product.begin(), product.end(), 0);
  for (int i = 0; i < matrix.rows(); ++i) {
    if (row[i] != 0) add_scaled(matrix[i], row[i], product.data());
  }
}

void multiply_wide(const SparseVector& row, const Matrix& matrix,
                   std::span<double> product) noexcept {
  std::fill(product.begin(), product.end(), 0);
  for (const auto& [i, weight] : row) add_scaled(matrix[i], weight, product.data());
}

Matrix by_state(std::span<const AlphaVector> vectors) {
  Matrix table(count_of(vectors[0].values), count_of(vectors));
  for (int i = 0; i < table.columns(); ++i) {
    for (int s = 0; s < table.rows(); ++s) table(s, i) = vectors[i].values[s];
  }
  return table;
}

}  // namespace berth::pomdp
