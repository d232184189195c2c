// Keeping a set of vectors small without changing the least of them at any belief.
#pragma once

#include <vector>

#include "berth/pomdp/policy.h"

namespace berth::pomdp {

class Envelope {
 public:
  using Set = std::vector<AlphaVector>;  // no entry is negative

  Set prune(const Set& set);
  /// Each vector of `a` plus each of `b`, pruned. A sum has the action of its part from `a`.
  Set cross_sum(const Set& a, const Set& b);
  /// Exact pruning can take exponential time. Once it has given up, its results mean nothing.
  [[nodiscard]] bool has_given_up() const { return work_ > kMostWork; }

 private:
  static constexpr double kMostWork = 5e8;

  Set prune_exactly(Set set);

  double work_ = 0;
};

}  // namespace berth::pomdp
