#include "planning_desk.h"

#include <new>
#include <utility>

namespace berth::pilot {

PlanningDesk::PlanningDesk(const control::Options& controller, const Options& options)
    : controller_(controller),
      planner_(options.planner),
      request_(controller.capacity.people, options.map_edges) {
  planner_.cancel = &cancel_;
  if (options.planning != Planning::background) return;
  thread_ = std::thread([this] {
    for (int turn = turn_; turn != kClosed; turn = turn_) {
      turn == kAsked ? serve() : turn_.wait(turn);
    }
  });
}

PlanningDesk::~PlanningDesk() {
  cancel_ = true;
  turn_ = kClosed;
  turn_.notify_one();
  if (thread_.joinable()) thread_.join();
}

bool PlanningDesk::ask(const control::Input& input, const Caution& caution) noexcept {
  const bool fits = request_.copy(input, caution);
  turn_ = kAsked;
  turn_.notify_one();
  return fits;
}

bool PlanningDesk::collect(Answer& answer) noexcept {
  if (turn_ != kAnswered) return false;
  std::swap(answer, answer_);
  turn_ = kFree;
  return true;
}

void PlanningDesk::serve_if_no_thread() noexcept {
  if (!thread_.joinable() && turn_ == kAsked) serve();
}

void PlanningDesk::serve() noexcept {
  try {
    answer_ = find_route(request_, controller_, planner_);
  } catch (const std::bad_alloc&) {  // The flight goes on without a route.
    answer_ = {planner::Failure::not_found, {}};
  }
  int asked = kAsked;
  turn_.compare_exchange_strong(asked, kAnswered);
}

}  // namespace berth::pilot
