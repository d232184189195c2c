#include "recursive_gradient.h"

#include "estimation.h"

namespace berth::pomdp {
namespace {

constexpr double kMostLogit = 10;
constexpr double kMostReward = 100;
constexpr double kLeastNoise = 0.1;

/// As k-means++ does: each pick is likelier the further it is from the earlier ones.
std::vector<double> spread_picks(const std::vector<double>& values, int count, Dice& dice) {
  std::vector<double> picks;
  std::vector<double> distances(values.size(), 1e100);
  while (count_of(picks) < count) {
    std::vector<double> chances = distances;
    normalise(chances);
    picks.push_back(values[dice.pick(chances)]);
    for (int i = 0; i < count_of(values); ++i) {
      distances[i] = std::min(distances[i], std::pow(values[i] - picks.back(), 2));
    }
  }
  for (int i = count - 1; i > 0; --i) std::swap(picks[i], picks[dice.below(i + 1)]);
  return picks;
}

}  // namespace

RecursiveGradient::RecursiveGradient(const Layout& shape, double deviation,
                                     std::span<const Datum> first, Dice& dice)
    : Starts(shape, deviation, dice),
      slopes_(layout.size() * layout.states),
      gradient_(layout.size()),
      scratch_(layout.states) {
  if (layout.classes == 0) seed_rewards(first, dice);
  theta_ = parameters;
  layout.for_each_distribution([&](int row, int width) {
    for (int at = row; at < row + width; ++at) theta_[at] = log(parameters[at] * width);
  });
  averaged_ = theta_;
}

void RecursiveGradient::seed_rewards(std::span<const Datum> first, Dice& dice) {
  for (int action = 0; action < layout.actions; ++action) {
    std::vector<double> rewards;
    for (const Datum& datum : first) {
      if (datum.action == action && datum.has_reward()) rewards.push_back(datum.reward);
    }
    for (int lane = 0; lane < kLanes && !rewards.empty(); ++lane) {
      const std::vector<double> picks = spread_picks(rewards, layout.states, dice);
      for (int s = 0; s < layout.states; ++s) parameters[layout.reward(action, s)][lane] = picks[s];
    }
  }
}

std::vector<Starts::Numbers*> RecursiveGradient::memory() {
  std::vector<Numbers*> all = Starts::memory();
  all.insert(all.end(), {&theta_, &averaged_, &slopes_});
  return all;
}

void RecursiveGradient::digest(Block block) {
  for (const Datum& datum : block) {
    climb(differentiate(datum), std::pow(static_cast<double>(datum.number), -0.4));
  }
  const double rate = averaging_rate(block.back().number / kBlock);
  for (int at = 0; at < layout.size(); ++at) averaged_[at] += rate * (theta_[at] - averaged_[at]);
}

const Starts::Numbers& RecursiveGradient::differentiate(const Datum& datum) {
  // Added and taken away, it rounds to zero a slope that would decay into slow subnormal numbers.
  constexpr double kTiny = 1e-100;
  const int n = layout.states;
  condition(datum);
  differentiate_evidence(datum);
  for (int at = 0; at < layout.size(); ++at) {
    Lanes total;
    for (int s = 0; s < n; ++s) total += slope(at, s);
    gradient_[at] = total;
    for (int s = 0; s < n; ++s) scratch_[s] = slope(at, s) - posterior[s] * total;
    Lanes* slopes = &slope(at, 0);
    std::fill_n(slopes, n, kTiny);
    add_product(scratch_, &parameters[layout.transition(datum.action, 0)], n, slopes);
    for (int j = 0; j < n; ++j) slopes[j] = slopes[j] - kTiny;
  }
  differentiate_transition(datum.action);
  predict(datum.action);
  return gradient_;
}

void RecursiveGradient::differentiate_evidence(const Datum& datum) {
  for (int s = 0; s < layout.states; ++s) {
    for (int at = 0; at < layout.size(); ++at) slope(at, s) *= evidence[s];
    const auto add_softmax = [&](int first, int width, int seen) {
      for (int at = first; at < first + width; ++at) {
        slope(at, s) += posterior[s] * ((at == first + seen ? 1 : 0) - parameters[at]);
      }
    };
    if (datum.sensor != kNone) {
      add_softmax(layout.emission(datum.sensor, s), layout.observations, datum.observation);
    }
    if (!datum.has_reward()) continue;
    const int reward = layout.reward(datum.action, s);
    if (layout.classes > 0) {
      add_softmax(reward, layout.classes, datum.reward_class());
      continue;
    }
    const Lanes precision = 1 / parameters[layout.noise()];
    const Lanes z = (datum.reward - parameters[reward]) * precision;
    slope(reward, s) += posterior[s] * z * precision;
    slope(layout.noise(), s) += posterior[s] * (z * z - 1) * precision;
  }
}

void RecursiveGradient::differentiate_transition(int action) {
  for (int i = 0; i < layout.states; ++i) {
    const int row = layout.transition(action, i);
    for (int k = 0; k < layout.states; ++k) {
      const Lanes flow = posterior[i] * parameters[row + k];
      for (int j = 0; j < layout.states; ++j) {
        slope(row + k, j) += flow * ((j == k ? 1 : 0) - parameters[row + j]);
      }
    }
  }
}

void RecursiveGradient::climb(const Numbers& direction, double rate) {
  for (int at = 0; at < layout.size(); ++at) {
    const bool is_logit = at < (layout.classes > 0 ? layout.noise() : layout.reward(0, 0));
    const double most = is_logit ? kMostLogit : kMostReward;
    const double least = at == layout.noise() ? kLeastNoise : -most;
    theta_[at] = min(max(theta_[at] + rate * direction[at], least), most);
  }
  to_parameters(theta_, parameters);
}

void RecursiveGradient::to_parameters(const Numbers& theta, Numbers& into) const {
  into = theta;
  layout.for_each_distribution([&](int first, int width) {
    for (int at = first; at < first + width; ++at) into[at] = exp(theta[at]);
    normalise_row(into, first, width);
  });
}

Starts::Numbers RecursiveGradient::estimate() const {
  Numbers result;
  to_parameters(averaged_, result);
  return result;
}

}  // namespace berth::pomdp
