// Quantiles, means and straight lines, in double precision on the host.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "berth/math/scalar.h"

namespace berth {

/// The value that `share` of the others lie below, or the lower of two that are as near; 0 if there
/// are none.
template <class Number>
double quantile(std::vector<Number> values, double share) {
  if (values.empty()) return 0;
  const double rank = std::ceil(share * static_cast<double>(values.size() - 1) - 0.5);
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

/// The mean and variance of weighted values.
class Spread {
 public:
  void add(double value, double weight = 1) {
    // Sums about the first value lose nothing to a large mean, and give a constant no variance.
    if (weight_ == 0) origin_ = value;
    weight_ += weight;
    sum_ += weight * (value - origin_);
    squares_ += weight * squared(value - origin_);
  }

  [[nodiscard]] double count() const { return weight_; }
  /// NaN if there are no values.
  [[nodiscard]] double mean() const { return origin_ + sum_ / weight_; }
  [[nodiscard]] double variance() const {
    return weight_ > 0 ? std::max(squares_ / weight_ - squared(sum_ / weight_), 0.0) : 0;
  }
  [[nodiscard]] double deviation() const { return std::sqrt(variance()); }

 private:
  double origin_ = 0;
  double weight_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

/// How y varies with x.
struct Trend {
  Spread x;
  Spread y;
  double products = 0;

  void add(double x_value, double y_value, double weight = 1) {
    x.add(x_value, weight);
    y.add(y_value, weight);
    products += weight * x_value * y_value;
  }
  [[nodiscard]] bool varies() const { return x.variance() > 0 && y.variance() > 0; }
  [[nodiscard]] double covariance() const {
    return varies() ? products / x.count() - x.mean() * y.mean() : 0;
  }
  [[nodiscard]] double slope() const { return varies() ? covariance() / x.variance() : 0; }
  /// The least-squares line's y at `x_value`.
  [[nodiscard]] double at(double x_value) const {
    return y.mean() + slope() * (x_value - x.mean());
  }
  [[nodiscard]] double correlation() const {
    return varies() ? covariance() / (x.deviation() * y.deviation()) : 0;
  }
};

}  // namespace berth
