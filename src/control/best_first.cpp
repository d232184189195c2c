#include "best_first.h"

#include <algorithm>
#include <numeric>

namespace berth::control {

std::span<const int> BestFirst::leaders(std::span<const float> costs) noexcept {
  Bounds least{};
  least.fill(kFloatInfinity);
  std::array<int, kHeats> rows{};
  for (int row = 0; row < std::ssize(costs); row += kHeats) {
    for (int heat = 0; heat < kHeats; ++heat) {
      const float cost = costs[row + heat];
      rows[heat] = std::max(rows[heat], cost < least[heat] ? row : 0);  // so that it vectorises
      least[heat] = minimum(cost, least[heat]);
    }
  }
  for (int heat = 0; heat < kHeats; ++heat) leaders_[heat] = rows[heat] + heat;
  least_ = *std::min_element(least.begin(), least.end());
  return leaders_;
}

std::span<const int> BestFirst::followers(std::span<const float> costs,
                                          const Bounds& bounds) noexcept {
  std::size_t count = 0;
  for (int row = 0; row < std::ssize(costs); row += kHeats) {
    for (int heat = 0; heat < kHeats; ++heat) {
      // Writing first and counting after keeps a coin-toss branch out of this loop.
      const int place = row + heat;
      unsorted_[count] = place;
      count += (costs[place] < bounds[heat] ? 1U : 0U) & (place != leaders_[heat] ? 1U : 0U);
    }
  }
  return sorted(costs, std::span(unsorted_).first(count));
}

// A counting sort by how far each is behind the best. The leading bits of a `float` are its
// logarithm, so the bins need no scale.
std::span<const int> BestFirst::sorted(std::span<const float> costs,
                                       std::span<const int> places) noexcept {
  constexpr int kBins = 128;
  constexpr int kFineBits = 20;  // eight bins to an octave
  const auto rank_of = [&](int place) {
    return static_cast<int>(bits_of(costs[place] - least_) >> kFineBits);
  };
  int worst = 0;
  for (const int place : places) worst = std::max(worst, rank_of(place));
  const auto bin_of = [&](int place) { return std::max(0, rank_of(place) - worst + kBins - 1); };

  std::array<int, kBins> next{};
  for (const int place : places) ++next[bin_of(place)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0);
  for (const int place : places) sorted_[next[bin_of(place)]++] = place;
  return std::span(sorted_).first(places.size());
}

}  // namespace berth::control
