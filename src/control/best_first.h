// The order in which samples meet the hazards. The cheapest in motion are the likeliest to win, and
// each good one rules out those behind it. The order never changes the result.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "berth/control/kernel/problem.h"

namespace berth::control {

/// It deals in places within a chunk of motion costs. Place p is in heat p mod kHeats, and the
/// chunk's length is a multiple of kHeats.
class BestFirst {
 public:
  static constexpr int kMostPlaces = 64 * kHeats;
  using Bounds = std::array<float, kHeats>;

  /// The cheapest of each heat.
  std::span<const int> leaders(std::span<const float> costs) noexcept;
  /// The others that are within their heats' bounds, roughly from the cheapest up.
  std::span<const int> followers(std::span<const float> costs, const Bounds& bounds) noexcept;

 private:
  std::span<const int> sorted(std::span<const float> costs, std::span<const int> places) noexcept;

  std::array<int, kHeats> leaders_{};
  float least_ = 0;
  std::array<int, kMostPlaces> unsorted_{};
  std::array<int, kMostPlaces> sorted_{};
};

}  // namespace berth::control
