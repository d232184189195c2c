// Where a person certainly stays calm, so that a rollout need not evaluate the model there.
#pragma once

#include <array>

#include "berth/arousal/model.h"

namespace berth::arousal {

/// With p the `counted_offset` and v the velocity relative to the head, arousal is under the level
/// asked for wherever |p| ≥ reach, and wherever |p|² ≥ squared_radius + max(-lead × p·v, trail ×
/// p·v).
struct Zone {
  double squared_radius;  // m²
  double lead;            // s; how the zone grows towards an approaching drone
  double trail;           // s; and behind a departing one
  double reach;           // m
};

/// Upper bounds of a model on a grid of distance and range rate, whatever the direction.
class ZoneTable {
 public:
  /// `vehicle_speed` is the usual top speed; the bounds are tightest near it.
  ZoneTable(const Model& model, double vehicle_speed);

  /// Holds while the drone and the person move at up to `relative_speed` to each other.
  /// `level` is positive.
  Zone zone(double level, double relative_speed) noexcept;
  /// A little lower, so that its zone holds for `level` too. The zones of many such levels are
  /// kept.
  static double coarse_level(double level) noexcept;

  static constexpr int kDistances = 64;
  static constexpr int kRates = 48;

 private:
  static constexpr std::array kSpeedFactors{1.001, 1.2, 1.45, 2.0, 3.5, 8.0};

  static constexpr int kKeptZones = 64;

  struct Fitted {
    double level;
    Zone zone;
  };

  struct Sheet {
    double speed = 0;
    // [distance][rate]: the most that the model gives at this distance or beyond.
    std::array<std::array<float, kRates>, kDistances> ceiling{};
    std::array<Fitted, kKeptZones> fitted{};
  };

  [[nodiscard]] double distance_at(int edge) const noexcept;
  [[nodiscard]] Zone fit_zone(const Sheet& sheet, double level) const noexcept;

  double range_;
  std::array<Sheet, kSpeedFactors.size()> sheets_;
};

}  // namespace berth::arousal
