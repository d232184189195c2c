#include "online_em.h"

#include "estimation.h"
#include "simd.h"

namespace berth::pomdp {
namespace {

constexpr int kFirstMaximisation = 100;  // steps
constexpr double kPriorCount = 1e-6;
constexpr double kLeastWeight = 1e-9;
// The statistics of what never happens would otherwise decay into slow subnormal numbers.
constexpr double kLeastStatistic = 1e-100;
constexpr double kLeastVariance = 1e-4;

Layout counts_of(Layout layout) {
  if (layout.classes == 0) layout.reward_width = 3;
  return layout;
}

/// From one state before a step, there is a path through each state after it to each state now.
/// Adds each path, times `weight`, to its entry of `added`, and sums them by the state now.
BERTH_ON_WIDEST_SIMD void add_paths(const Lanes* kernel, const Lanes* origin, int states,
                                    double weight, Lanes* __restrict added,
                                    Lanes* __restrict sums) {
  for (int now = 0; now < states; ++now) {
    Lanes sum;
    for (int j = 0; j < states; ++j) {
#pragma GCC unroll 1
      for (int lane = 0; lane < kLanes; ++lane) {
        const double path = kernel[j][lane] * origin[j * states + now][lane];
        added[j * states + now][lane] += weight * path;
        sum[lane] += path;
      }
    }
    sums[now] = sum;
  }
}

}  // namespace

OnlineEm::OnlineEm(const Layout& shape, double deviation, Dice& dice)
    : Starts(shape, deviation, dice),
      counts_(counts_of(layout)),
      statistics_(counts_.size() * layout.states),
      averaged_(counts_.size()),
      totals_(counts_.size()),
      added_(statistics_.size()),
      kernels_(kBlock * layout.states * layout.states),
      origin_(layout.states * layout.states),
      scratch_(origin_.size()) {}

std::vector<Starts::Numbers*> OnlineEm::memory() {
  std::vector<Numbers*> all = Starts::memory();
  all.insert(all.end(), {&statistics_, &averaged_});
  return all;
}

void OnlineEm::digest(Block block) {
  const int n = layout.states;
  const auto kernel = [&](int t) { return std::span(kernels_).subspan(t * n * n, n * n); };
  for (int t = 0; t < kBlock; ++t) {
    look_back(block[t], kernel(t));
    condition(block[t]);
    predict(block[t].action);
  }
  for (int at = 0; at < n * n; ++at) origin_[at] = at % (n + 1) == 0 ? 1 : 0;
  std::fill(added_.begin(), added_.end(), kLeastStatistic);
  double kept = 1;
  for (int t = kBlock - 1; t >= 0; --t) {
    const double rate = std::pow(static_cast<double>(block[t].number), -0.6);
    count(block[t], kept * rate);
    step_back(block[t], kernel(t), kept * rate);
    kept *= 1 - rate;
  }
  carry_statistics(kept);

  const long number = block.back().number;
  if (number >= kFirstMaximisation) maximise(totals_, parameters);
  const double rate = averaging_rate(std::max(1L, (number - kFirstMaximisation) / kBlock + 1));
  for (int at = 0; at < counts_.size(); ++at) averaged_[at] += rate * (totals_[at] - averaged_[at]);
}

void OnlineEm::look_back(const Datum& datum, std::span<Lanes> kernel) const {
  if (datum.action_before == kNone) return;
  const int n = layout.states;
  for (int j = 0; j < n; ++j) {
    // Not `predicted`, which may have come from the last block's parameters.
    Lanes sum;
    for (int i = 0; i < n; ++i) {
      kernel[i * n + j] = posterior[i] * parameters[layout.transition(datum.action_before, i) + j];
      sum += kernel[i * n + j];
    }
    const Lanes scale = 1 / sum;
    for (int i = 0; i < n; ++i) kernel[i * n + j] *= scale;
  }
}

/// Adds the step's observation and reward.
void OnlineEm::count(const Datum& datum, double weight) {
  const int n = layout.states;
  for (int s = 0; s < n; ++s) {
    const auto add = [&](int statistic, double amount) {
      for (int now = 0; now < n; ++now)
        added_[statistic * n + now] += amount * origin_[s * n + now];
    };
    if (datum.sensor != kNone) add(counts_.emission(datum.sensor, s) + datum.observation, weight);
    if (!datum.has_reward()) continue;
    const int first = counts_.reward(datum.action, s);
    if (layout.classes > 0) {
      add(first + datum.reward_class(), weight);
    } else {
      add(first, weight);
      add(first + 1, weight * datum.reward);
      add(first + 2, weight * datum.reward * datum.reward);
    }
  }
}

/// Adds the transition into the step, and takes `origin_` back over it.
void OnlineEm::step_back(const Datum& datum, std::span<const Lanes> kernel, double weight) {
  if (datum.action_before == kNone) return;
  const int n = layout.states;
  for (int i = 0; i < n; ++i) {
    add_paths(&kernel[i * n], origin_.data(), n, weight,
              &added_[counts_.transition(datum.action_before, i) * n], &scratch_[i * n]);
  }
  origin_.swap(scratch_);
}

void OnlineEm::carry_statistics(double kept) {
  const int n = layout.states;
  for (Lanes& chance : origin_) chance *= kept;
  add_product(statistics_, origin_.data(), n, added_.data());
  for (int at = 0; at < counts_.size(); ++at) {
    Lanes total;
    for (int now = 0; now < n; ++now) total += posterior[now] * added_[at * n + now];
    totals_[at] = total;
  }
  statistics_.swap(added_);
}

void OnlineEm::maximise(const Numbers& totals, Numbers& into) const {
  layout.for_each_distribution([&](int first, int width) {
    for (int at = first; at < first + width; ++at) into[at] = totals[at] + kPriorCount;
    normalise_row(into, first, width);
  });
  if (layout.classes > 0) return;
  const auto ratio_or = [](double sum, double weight, double old) {
    return weight < kLeastWeight ? old : sum / weight;
  };
  Lanes squares;
  Lanes weight;
  for (int row = 0; row < layout.actions * layout.states; ++row) {
    const Lanes* moments = &totals[counts_.reward(0, row)];
    Lanes& mean = into[layout.reward(0, row)];
    mean = each(ratio_or, moments[1], moments[0], mean);
    squares += moments[2] - 2 * mean * moments[1] + mean * mean * moments[0];
    weight += moments[0];
  }
  Lanes& noise = into[layout.noise()];
  noise = each([](double variance) { return std::sqrt(std::max(variance, kLeastVariance)); },
               each(ratio_or, squares, weight, noise * noise));
}

Starts::Numbers OnlineEm::estimate() const {
  Numbers result = parameters;
  maximise(averaged_, result);
  return result;
}

}  // namespace berth::pomdp
