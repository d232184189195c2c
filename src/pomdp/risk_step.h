// One step back of the risk-sensitive programme. Its value is the least of a set of linear
// functions of the information state, and each step makes the set anew.
#pragma once

#include "berth/pomdp/risk.h"
#include "envelope.h"

namespace berth::pomdp {

class RiskStep {
 public:
  using Set = Envelope::Set;

  RiskStep(const Model& model, const RiskOptions& options);

  /// What it returns means nothing once `envelope` has given up.
  [[nodiscard]] Set exactly(const Set& later, Envelope& envelope) const;
  /// Only the vectors that are least at one of `points`.
  [[nodiscard]] Set at_points(const Set& later, std::span<const SparseVector> points) const;

  /// The most multiply-adds that `at_points` spends on projecting each vector of `later`.
  [[nodiscard]] double work_per_vector() const;

 private:
  using Sequels = std::vector<int>;  // for each observation, the vector of `later` to follow it

  /// The best sequels to one action from one point, and their value there.
  struct Choice {
    Sequels sequels;
    double value = 0;
  };

  [[nodiscard]] std::vector<Choice> choose(const Matrix& later, int action,
                                           std::span<const SparseVector> points) const;
  [[nodiscard]] SparseVector ways_to_see(int action, int state, int observation) const;
  [[nodiscard]] AlphaVector earlier(int action, std::span<const double> values) const;
  [[nodiscard]] AlphaVector plan_of(int action, const Sequels& sequels, const Set& later) const;
  [[nodiscard]] Set projected(Set set, int action, int observation) const;
  [[nodiscard]] double greedy_share() const;

  const Model& model_;
  Problem sparse_;
  Matrix factors_;
  double exploration_;
};

RiskStep::Set scaled(RiskStep::Set set, double factor);

}  // namespace berth::pomdp
