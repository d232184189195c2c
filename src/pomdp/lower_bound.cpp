#include "lower_bound.h"

#include <array>

#include "berth/math/scalar.h"
#include "simd.h"

namespace berth::pomdp {
namespace {

constexpr int kPanel = 32;  // vectors
constexpr float kNoVector = -1e30F;

/// Nearly all of a solve's time is spent here.
BERTH_ON_WIDEST_SIMD int search(const std::vector<float>& panels, int states,
                                const SparseVector& belief) {
  std::array<float, kPanel> greatest{};
  std::array<int, kPanel> panel_of{};
  greatest.fill(kNoVector);
  const std::size_t stride = static_cast<std::size_t>(states) * kPanel;
  const auto count = static_cast<int>(panels.size() / stride);
  for (int panel = 0; panel < count; ++panel) {
    std::array<float, kPanel> sums{};
    for (const Entry& entry : belief) {
      const float* row = &panels[panel * stride + entry.index * kPanel];
      const auto weight = static_cast<float>(entry.value);
#pragma GCC unroll 8
      for (int i = 0; i < kPanel; ++i) sums[i] += weight * row[i];
    }
#pragma GCC unroll 8
    for (int i = 0; i < kPanel; ++i) {
      const int gains = -static_cast<int>(sums[i] >= greatest[i]);
      panel_of[i] = (panel & gains) | (panel_of[i] & ~gains);
      greatest[i] = std::max(greatest[i], sums[i]);
    }
  }
  const auto lane =
      static_cast<int>(std::max_element(greatest.begin(), greatest.end()) - greatest.begin());
  return panel_of[lane] * kPanel + lane;
}

}  // namespace

LowerBound::LowerBound(const Matrix& blind, Effort& effort)
    : states_(blind.columns()),
      effort_(&effort),
      offset_(blind.values()[index_of_greatest(blind.values())]) {
  for (AlphaVector& vector : policy_of(blind).vectors) {
    SparseVector witness{{index_of_greatest(vector.values), 1}};
    add(std::move(vector), std::move(witness));
  }
}

LowerBound::Best LowerBound::best(const SparseVector& belief) const {
  effort_->add(40 + (count_of(belief) + 2) * (1 + size() / 12.0));
  const int index = std::min(search(panels_, states_, belief), size() - 1);
  return {index, dot(belief, plans_[index].vector.values)};
}

void LowerBound::add(AlphaVector vector, SparseVector witness) {
  plans_.push_back({std::move(vector), std::move(witness)});
  write_panel(size() - 1);
}

void LowerBound::write_panel(int index) {
  const std::size_t stride = static_cast<std::size_t>(states_) * kPanel;
  if (index % kPanel == 0) panels_.resize(panels_.size() + stride, kNoVector);
  float* column = &panels_[index / kPanel * stride + index % kPanel];
  const std::vector<double>& values = plans_[index].vector.values;
  for (int s = 0; s < states_; ++s) column[s * kPanel] = static_cast<float>(values[s] - offset_);
  effort_->add(2 * states_);
}

void LowerBound::prune() {
  for (const Plan& plan : plans_) {
    if (effort_->is_out_of_time()) return;
    mark_used(best(plan.witness).index);
  }
  std::vector<Plan> old = std::move(plans_);
  plans_.clear();
  panels_.clear();
  for (Plan& plan : old) {
    if (plan.is_used) add(std::move(plan.vector), std::move(plan.witness));
  }
  pruned_size_ = size();
}

Policy LowerBound::take_policy() {
  Policy policy;
  for (Plan& plan : plans_) policy.vectors.push_back(std::move(plan.vector));
  return policy;
}

}  // namespace berth::pomdp
