// Weighted ridge regression of the response on envelope × cubic.
#pragma once

#include <span>

#include "berth/fit/fit.h"
#include "berth/fit/samples.h"

namespace berth::fit {

/// The 165² products of two cubic terms are only these monomials, of degree up to 6.
inline constexpr int kMoments = term_count(kFeatures, 2 * arousal::kDegree);

inline constexpr Ridge kEveryTerm{0, 0, 0};

/// The weighted sums that a regression needs. Those of separate samples add.
struct Moments {
  explicit Moments(const Ridge& ridge) : loosest(ridge) {}

  /// Sums for the terms that this leaves out are not taken. A cubic in d and ddot needs only 28.
  Ridge loosest;
  std::vector<double> products = std::vector<double>(kMoments);  // envelope² × monomial
  Weights responses{};                                           // envelope × term × response
  double squares = 0;                                            // response²
  double count = 0;

  /// Adds `size` samples from `first` on. `trust` has a weight for each of all the samples; if it
  /// is empty they weigh 1.
  void add(const Samples& samples, std::span<const float> trust, std::size_t first,
           std::size_t size);
  void add(const Moments& other);

  /// The weighted sum of the product of two terms.
  [[nodiscard]] double product(int term, int other_term) const;
  [[nodiscard]] double squared_error(const Weights& weights) const;
};

[[nodiscard]] Moments moments_of(const Samples& samples, std::span<const float> trust,
                                 const Ridge& ridge);

/// Minimises squared error + count × `penalty`.
[[nodiscard]] Weights solve(const Basis& basis, const Moments& moments, const Ridge& ridge);
[[nodiscard]] double penalty(const Weights& weights, const Ridge& ridge);

/// Fills `predicted` for the samples from `first` on.
void predict(const Samples& samples, const Weights& weights, std::size_t first,
             std::span<double> predicted);

}  // namespace berth::fit
