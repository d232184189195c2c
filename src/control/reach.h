// Which hazards the vehicle can reach within the horizon, and how soon.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <tuple>
#include <vector>

#include "situation.h"

namespace berth::control {

/// Bounds on the vehicle's travel that no rollout can exceed.
class Reach {
 public:
  Reach(const Options& options, const Situation& situation)
      : steps_(options.horizon),
        step_(options.step),
        speed_(norm(situation.state.velocity)),
        top_speed_(allowance(options, 1.05) * greatest_speed(options, situation.state.velocity)),
        acceleration_(
            allowance(options, 1.5) *
            (1.2 * diagonal(options) * options.vehicle.max_acceleration + norm(situation.wind))) {}

  /// In any direction, after a start at `velocity`.
  static double greatest_speed(const Options& options, const Vec3& velocity = {}) noexcept {
    const Vehicle& vehicle = options.vehicle;
    const double level = (vehicle.limits_each_axis ? std::sqrt(2) : 1) *
                         std::max(usable_speed(options), vehicle.horizontal_size(velocity));
    const double vertical =
        std::max({vehicle.climb_limit(), vehicle.descent_limit(), std::abs(velocity[2])});
    return options.axes == 2 ? level : norm(Vec2{level, vertical});
  }

  [[nodiscard]] double top_speed() const noexcept { return top_speed_; }
  [[nodiscard]] double farthest() const noexcept { return top_speed_ * steps_ * step_; }

  /// The first step that can close `gap` to something moving at `other_speed`; the horizon if none.
  [[nodiscard]] int first_step(double gap, double other_speed = 0) const noexcept {
    if (gap <= 0) return 0;
    if (gap > (top_speed_ + other_speed) * steps_ * step_) return steps_;
    const double closing = speed_ + other_speed;
    const double seconds =
        std::max(gap / (top_speed_ + other_speed),
                 2 * gap / (closing + std::sqrt(squared(closing) + 2 * acceleration_ * gap)));
    return static_cast<int>(std::clamp(seconds / step_ - 1, 0.0, static_cast<double>(steps_)));
  }

 private:
  /// How many limits long an acceleration can be.
  static double diagonal(const Options& options) {
    return std::sqrt(options.vehicle.limits_each_axis ? options.axes : options.axes - 1);
  }

  /// Only the point mass keeps exactly to its limits.
  static double allowance(const Options& options, double overshoot) {
    return std::holds_alternative<std::monostate>(options.dynamics) ? 1 : overshoot;
  }

  int steps_;
  double step_;
  double speed_;
  double top_speed_;
  double acceleration_;
};

/// Keeps the most threatening of the hazards offered to it, without allocating.
class Shortlist {
 public:
  struct Entry {
    int first_step;
    double distance;
    std::size_t index;

    bool operator<(const Entry& other) const noexcept {
      return std::tie(first_step, distance, index) <
             std::tie(other.first_step, other.distance, other.index);
    }
  };

  explicit Shortlist(int capacity) : capacity_(static_cast<std::size_t>(capacity)) {
    heap_.reserve(capacity_ + 1);
  }

  void clear() noexcept {
    heap_.clear();
    overflowed_ = false;
  }

  void offer(const Entry& entry) noexcept {
    heap_.push_back(entry);
    std::push_heap(heap_.begin(), heap_.end());
    if (heap_.size() <= capacity_) return;
    std::pop_heap(heap_.begin(), heap_.end());
    heap_.pop_back();
    overflowed_ = true;
  }

  /// Most threatening first. It ends the offers.
  std::span<const Entry> sorted() noexcept {
    std::sort(heap_.begin(), heap_.end());
    return heap_;
  }

  [[nodiscard]] bool overflowed() const noexcept { return overflowed_; }

 private:
  std::size_t capacity_;
  std::vector<Entry> heap_;
  bool overflowed_ = false;
};

}  // namespace berth::control
