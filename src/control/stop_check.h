#pragma once

#include <optional>

#include "airframe.h"

namespace berth::control {

/// The part of `net` that the vehicle can be asked for over `seconds`, after `last`.
Vec3 feasible_acceleration(const dynamics::Limits<double>& limits, const Response& response,
                           double response_time, const Vec3& net, const Vec3& last,
                           const Vec3& velocity, double seconds) noexcept;

/// Keeps a way to stop. After each command the vehicle must be able to come to rest, with the
/// braking that the situation counts on, clear of obstacles, the geofence and people who stand.
class StopCheck {
 public:
  /// All must outlive it.
  StopCheck(const Options& options, const Airframe& airframe, const Situation& situation,
            const Problem& problem) noexcept;

  /// None if the net acceleration `wanted` leaves a clear stop. Otherwise the nearest that does, or
  /// failing that, the one that comes closest. A plan that `escapes` is trusted where no stop can.
  [[nodiscard]] std::optional<Vec3> replacement(const Vec3& wanted, bool escapes) const noexcept;

 private:
  /// m by which a stop falls short of being clear, the gravest first.
  struct Shortfall {
    double impact = 0;  // in m/s
    double obstacles = 0;
    double people = 0;

    auto operator<=>(const Shortfall&) const = default;
    [[nodiscard]] bool is_clear() const { return *this == Shortfall{}; }
  };

  struct Room {
    float obstacles;
    float people;
  };

  [[nodiscard]] bool is_far_from_all() const noexcept;
  [[nodiscard]] Room room_along(const Vec3& from, const Vec3& to, double seconds) const noexcept;
  [[nodiscard]] Shortfall fly_stop(const Vec3& first, double braking, double turn) const noexcept;
  [[nodiscard]] Shortfall best_stop(const Vec3& first, double braking) const noexcept;

  const Options& options_;
  const Airframe& airframe_;
  const Situation& situation_;
  const Problem& problem_;
  dynamics::Limits<double> limits_;
  Room needed_;  // no more than there is now, so that it can leave a place that is too tight
};

}  // namespace berth::control
