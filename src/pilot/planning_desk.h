#pragma once

#include <atomic>
#include <thread>

#include "berth/pilot/pilot.h"
#include "route_finder.h"

namespace berth::pilot {

/// Passes one request at a time to the planner, and its answer back. Whoever's turn it is owns
/// both, so the control loop's side is wait-free, and only the planner's side allocates or frees.
class PlanningDesk {
 public:
  /// `controller` must outlive it.
  PlanningDesk(const control::Options& controller, const Options& options);
  PlanningDesk(const PlanningDesk&) = delete;
  PlanningDesk& operator=(const PlanningDesk&) = delete;
  ~PlanningDesk();

  [[nodiscard]] bool is_free() const noexcept { return turn_ == kFree; }
  /// Only while it is free. False if the map did not fit.
  bool ask(const control::Input& input, const Caution& caution) noexcept;
  /// Swaps a new answer, if there is one, with `answer`.
  bool collect(Answer& answer) noexcept;
  /// Without a thread, this is when a request is answered.
  void serve_if_no_thread() noexcept;

 private:
  enum Turn : int { kFree, kAsked, kAnswered, kClosed };

  void serve() noexcept;

  const control::Options& controller_;
  planner::Options planner_;
  Request request_;
  Answer answer_;
  std::atomic<int> turn_ = kFree;
  std::atomic<bool> cancel_ = false;
  std::thread thread_;
};

}  // namespace berth::pilot
