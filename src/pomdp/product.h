#pragma once

#include "berth/pomdp/policy.h"

namespace berth::pomdp {

/// `product` = `row` × `matrix`, for a matrix that may be large and a row that may be mostly zeros.
void multiply_wide(std::span<const double> row, const Matrix& matrix,
                   std::span<double> product) noexcept;
void multiply_wide(const SparseVector& row, const Matrix& matrix,
                   std::span<double> product) noexcept;

/// The vectors' values, by (state, vector).
Matrix by_state(std::span<const AlphaVector> vectors);

}  // namespace berth::pomdp
