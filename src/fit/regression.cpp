#include "berth/fit/regression.h"

#include <Eigen/Cholesky>

namespace berth::fit {
namespace {

using arousal::kTerms;

const auto& term_powers() {
  static const auto powers = make_vec<kTerms>(arousal::powers_of);
  return powers;
}

double ridge_on(int term, const Ridge& ridge) {
  using namespace arousal;
  const auto& power = term_powers()[term];
  const int directions = power[kX] + power[kY] + power[kVx] + power[kVy];
  const bool is_sided = directions == 1 && power[kX] + power[kY] == 1;
  const bool is_vertical = power[kZ] + power[kVz] > 0;
  if (power[kD] + power[kDdot] == 0 && directions == 0 && !is_vertical) return 0;
  const double on_direction = std::min(is_sided ? ridge.sided : kInfinity, ridge.directional);
  return std::max(
      {ridge.radial, directions > 0 ? on_direction : 0, is_vertical ? ridge.vertical : 0});
}

bool is_fitted(int term, const Basis& basis, const Ridge& ridge) {
  for (int feature = 0; feature < kFeatures; ++feature) {
    if (term_powers()[term][feature] > 0 && !basis.has(feature)) return false;
  }
  return std::isfinite(ridge_on(term, ridge));
}

}  // namespace

void Moments::add(const Moments& other) {
  for (int i = 0; i < kMoments; ++i) products[i] += other.products[i];
  for (int term = 0; term < kTerms; ++term) responses[term] += other.responses[term];
  squares += other.squares;
  count += other.count;
}

double Moments::squared_error(const Weights& weights) const {
  double error = squares;
  for (int i = 0; i < kTerms; ++i) {
    if (weights[i] == 0) continue;
    double fitted = 0;
    for (int j = 0; j < kTerms; ++j) fitted += product(i, j) * weights[j];
    error += weights[i] * (fitted - 2 * responses[i]);
  }
  return std::max(error, 0.0);
}

Moments moments_of(const Samples& samples, std::span<const float> trust, const Ridge& ridge) {
  Moments moments(ridge);
  moments.add(samples, trust, 0, samples.size());
  return moments;
}

Weights solve(const Basis& basis, const Moments& moments, const Ridge& ridge) {
  std::vector<int> terms;
  for (int term = 0; term < kTerms; ++term) {
    if (is_fitted(term, basis, ridge)) terms.push_back(term);
  }
  const auto size = std::ssize(terms);
  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(size, size);
  Eigen::VectorXd responses(size);
  for (int j = 0; j < size; ++j) {
    for (int i = j; i < size; ++i) gram(i, j) = moments.product(terms[i], terms[j]);
    gram(j, j) += moments.count * ridge_on(terms[j], ridge);
    responses(j) = moments.responses[terms[j]];
  }
  const Eigen::VectorXd solution = gram.ldlt().solve(responses);
  Weights weights{};
  for (int i = 0; i < size; ++i) weights[terms[i]] = solution(i);
  return weights;
}

double penalty(const Weights& weights, const Ridge& ridge) {
  double sum = 0;
  for (int term = 0; term < kTerms; ++term) {
    if (weights[term] != 0) sum += ridge_on(term, ridge) * squared(weights[term]);
  }
  return sum;
}

}  // namespace berth::fit
