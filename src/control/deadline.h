#pragma once

#include <algorithm>
#include <chrono>

#include "berth/control/options.h"

namespace berth::control {

/// The time limit of one update. Without a limit it never reads a clock.
class Deadline {
 public:
  Deadline() = default;
  explicit Deadline(const Options& options) noexcept
      : clock_(options.clock ? &options.clock : nullptr),
        budget_(options.deadline),
        start_(budget_ > 0 ? now() : 0),
        last_look_(start_) {}

  /// Whether to stop, so as to end within `share` of the budget. It leaves room for one more
  /// stretch of work and for choosing the plan, each as long as the longest stretch so far.
  bool is_near(double share = 1) noexcept {
    if (budget_ == 0) return false;
    const double time = now();
    longest_stretch_ = std::max(longest_stretch_, time - last_look_);
    last_look_ = time;
    return time + 2 * longest_stretch_ > start_ + share * budget_;
  }

  [[nodiscard]] bool has_passed() const noexcept { return budget_ > 0 && now() > start_ + budget_; }

 private:
  [[nodiscard]] double now() const noexcept {
    if (clock_ != nullptr) return (*clock_)();
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
  }

  const std::function<double()>* clock_ = nullptr;
  double budget_ = 0;
  double start_ = 0;
  double last_look_ = 0;
  double longest_stretch_ = 0;
};

}  // namespace berth::control
