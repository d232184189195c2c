#include "berth/pilot/pilot.h"

#include <exception>

#include "navigator.h"

namespace berth::pilot {

std::unique_ptr<Pilot> Pilot::create(const control::Options& controller, const Options& options,
                                     std::string& error, control::Batch* batch) try {
  constexpr Range kEdgeRange{1, control::Capacity::kMostEdges};
  error = kEdgeRange.holds(options.map_edges)
              ? find_fault(options.planner)
              : "map_edges = " + text_of(options.map_edges) + ": " + kEdgeRange.rule();
  if (!error.empty()) return nullptr;
  auto made = batch != nullptr ? batch->create(controller, error)
                               : control::Controller::create(controller, error);
  return made ? std::make_unique<Pilot>(std::move(made), options) : nullptr;
} catch (const std::exception& exhausted) {  // the caller may be built without exceptions
  error = std::string("out of memory or threads: ") + exhausted.what();
  return nullptr;
}

Pilot::Pilot(std::unique_ptr<control::Controller> controller, const Options& options)
    : controller_(std::move(controller)) {
  if (options.planning == Planning::none) return;
  navigator_ = std::make_unique<Navigator>(controller_->options(), options);
}

Pilot::~Pilot() = default;

control::Status Pilot::update(const control::Input& input, control::Output& output) noexcept {
  begin_update(input);
  return finish_update(input, output);
}

void Pilot::begin_update(const control::Input& input) noexcept {
  control::Input guided = input;
  if (navigator_ && input.route.empty()) guided.route = navigator_->guide(input);
  controller_->begin_update(guided);
}

control::Status Pilot::finish_update(const control::Input& input,
                                     control::Output& output) noexcept {
  control::Status status = controller_->finish_update(output);
  if (navigator_ && input.route.empty()) navigator_->review(input, output.diagnostics, status);
  return status;
}

void Pilot::plan() noexcept {
  if (navigator_) navigator_->plan();
}

Route Pilot::route() const noexcept { return navigator_ ? navigator_->route() : Route{}; }

planner::Failure Pilot::failure() const noexcept {
  return navigator_ ? navigator_->failure() : planner::Failure::none;
}

}  // namespace berth::pilot
