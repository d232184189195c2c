#include "berth/flight/options.h"

#include "berth/io/input_error.h"

namespace berth::flight {
namespace {

// PX4 leaves OFFBOARD below 2 Hz, so one setpoint in two may still be lost.
constexpr Range kPeriodRange{0.005, 0.25};
constexpr Range kTimeoutRange{0.01, 60};

void check(const std::string& name, double value, const Range& range) {
  if (!range.holds(value))
    throw io::InputError(name + " = " + text_of(value) + ": " + range.rule());
}

}  // namespace

void prepare(sim::Scenario& scenario, const Options& options) {
  if (options.system) check("--system", *options.system, {1, 255});
  check("--wait", options.wait, {0.01, 86'400});
  check("--state-timeout", options.state_timeout, kTimeoutRange);
  check("--people-timeout", options.people_timeout, kTimeoutRange);
  check("--deadline", options.deadline, kTimeoutRange);
  check("--jump", options.jump, {0.01, 1000});
  if (options.arm && !options.takeoff) throw io::InputError("--arm: must go with --takeoff");

  control::Options& controller = scenario.controller;
  check("simulation.period, to fly over a link,", controller.period, kPeriodRange);
  if (controller.deadline == 0) controller.deadline = options.deadline;
  if (scenario.hidden_state) {
    scenario.hidden_state.reset();
    scenario.notes.push_back("hidden_state is for `berth sim`. The threshold is " +
                             text_of(scenario.threshold) + ", unless the people feed gives one.");
  }
  pilot::Planning& planning = scenario.pilot.planning;
  if (planning != pilot::Planning::none) planning = pilot::Planning::background;
}

}  // namespace berth::flight
