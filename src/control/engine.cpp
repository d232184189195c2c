#include "engine.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "operating_limits.h"
#include "shift_plan.h"
#include "stop_check.h"

namespace berth::control {
namespace {

constexpr double kLongestGap = 60;  // s; a longer one between updates tells nothing more

Options delayed_by(double seconds, Options options) {
  options.delay += seconds;
  return options;
}

}  // namespace

Controller::Engine::Engine(const Options& options, std::unique_ptr<Airframe> airframe,
                           const CpuKernels& kernels)
    : airframe_(std::move(airframe)),
      options_(delayed_by(airframe_->delay(), options)),
      states_(airframe_->kernels().states),
      tracker_(options_, *airframe_),
      guidance_(options_, airframe_->lag()),
      writer_(options_, *airframe_),
      chooser_(options, airframe_->kernels(), kernels),
      cpu_(options, kernels, options.axes),
      plan_(static_cast<std::size_t>(options.horizon) * options.axes),
      plan_points_(options.horizon + 1) {}

void Controller::Engine::begin_update(const Input& input) noexcept {
  deadline_ = Deadline(options_);
  status_ = {};
  const double elapsed = advance_time(input.time, status_);
  const bool has_state = read_situation(input, elapsed, status_);
  situation_.intent = guidance_.decide(input, situation_, elapsed, status_);
  shift_plan(plan_, options_.axes, elapsed / options_.step);
  const Problem& problem = writer_.write(input, situation_, plan_, updates_++, status_);
  const arousal::Model& model = options_.safety.model;
  is_outside_data_ =
      std::any_of(input.people.begin(), input.people.end(), [&](const Person& person) {
        return squared_norm(person.position - horizontal(situation_.state.position)) <
                   squared(model.range) &&
               model.is_outside_data(person, situation_.state);
      });
  if (!has_state) return;
  scorer_ = is_on_gpu() && gpu_->has_room_for(problem) ? gpu_.get() : &cpu_;
  scorer_->start(problem);
}

Status Controller::Engine::finish_update(Output& output) noexcept {
  output.diagnostics = {};
  const Problem& problem = writer_.problem();
  Scorer* scorer = std::exchange(scorer_, nullptr);
  const Choice choice = scorer != nullptr ? choose_plan(*scorer, problem, output.diagnostics)
                                          : chooser_.choose_braking(problem, plan_);
  write_output(choice, output);
  tracker_.add_command(output.command);

  status_.backend_failed = gpu_failed_;
  status_.no_safe_plan = choice.harm.is_unsafe();
  status_.deadline_missed |= deadline_.has_passed();
  return status_;
}

double Controller::Engine::advance_time(double time, Status& status) noexcept {
  const double since_last = updates_ == 0 ? 0 : time - time_;
  const bool usable = std::isfinite(time) && since_last >= 0;
  status.bad_input |= !usable;
  const double elapsed = usable ? std::min(since_last, kLongestGap) : period_of(options_);
  time_ = std::isfinite(time) ? time : time_ + elapsed;
  return elapsed;
}

bool Controller::Engine::read_situation(const Input& input, double elapsed,
                                        Status& status) noexcept {
  const bool has_applied = input.applied && kVelocityRange.holds(*input.applied);
  if (has_applied) tracker_.correct_last_command(*input.applied);
  const bool has_state = tracker_.observe(elapsed, input.state, input.other_states);
  const Vec3 velocity_then = situation_.state.velocity;
  const Vec3 wind_then = situation_.wind;
  tracker_.write(situation_);
  set_operating_limits(options_, *airframe_, tracker_.shown_acceleration(), situation_);
  const Vec3 promised =
      situation_.missing_drag +
      airframe_->acceleration_of(tracker_.last_command(),
                                 updates_ == 0 ? situation_.state.velocity : velocity_then);
  // With the old wind, so that a change in it is made up for at once, however smooth the plan.
  situation_.last_acceleration = wind_then + situation_.response.gain * promised;

  const bool has_threshold = kThresholdRange.holds(input.threshold);
  if (has_threshold) situation_.threshold = input.threshold;

  const VehicleState& state = situation_.state;
  situation_.goal = input.goal;
  if (options_.axes == 2) situation_.goal[2] = state.position[2];
  const bool has_goal = kPositionRange.holds(situation_.goal);
  if (!has_goal) {  // Aiming for where it can stop, it still makes way for people.
    const double seconds = norm(state.velocity) / situation_.acceleration_limit / 2;
    situation_.goal = state.position + seconds * state.velocity;
  }
  status.bad_input |= !has_state || !has_threshold || !has_goal || (input.applied && !has_applied);
  return has_state;
}

Choice Controller::Engine::choose_plan(Scorer& scorer, const Problem& problem,
                                       Diagnostics& diagnostics) noexcept {
  if (!problem.has_fixed_temperature()) chooser_.fly_seeds(problem);
  Tally tally = scorer.finish(deadline_);
  if (tally.failed) {
    gpu_failed_ = true;
    cpu_.start(problem);
    tally = cpu_.finish(deadline_);
  }
  diagnostics.samples_scored = tally.samples_scored;
  status_.deadline_missed = tally.samples_scored < problem.samples;

  if (!problem.has_fixed_temperature()) return chooser_.choose_among_winners(problem, tally, plan_);
  if (tally.totals.weight > 0) return chooser_.choose_weighted_noise(problem, tally, plan_);
  chooser_.fly_seeds(problem);
  return chooser_.choose_among_seeds(plan_);
}

Vec3 Controller::Engine::acceleration_at(const Choice& choice, int step) const noexcept {
  const int axes = options_.axes;
  return make_vec<3>(
      [&](int axis) -> double { return axis < axes ? choice.input(step * axes + axis) : 0; });
}

VehicleState Controller::Engine::state_at(const Choice& choice, int step) const noexcept {
  VehicleState state{situation_.state.position, {}};
  for (int axis = 0; axis < options_.axes; ++axis) {
    state.position[axis] += choice.state(step * states_ + axis);
    state.velocity[axis] = choice.state(step * states_ + options_.axes + axis);
  }
  return state;
}

// The plan's mean over the coming period.
Vec3 Controller::Engine::first_acceleration(const Choice& choice) const noexcept {
  const double period = period_of(options_);
  const double steps = period / options_.step;
  Vec3 acceleration{};
  for (int step = 0; step < std::min<double>(steps, options_.horizon); ++step) {
    acceleration =
        acceleration + (std::min(steps - step, 1.0) / steps) * acceleration_at(choice, step);
  }
  return kVelocityRange.holds(acceleration) ? acceleration
                                            : (-1 / period) * situation_.state.velocity;
}

// The limits come last, and in `double`.
Vec3 Controller::Engine::command_for(const Vec3& net) const noexcept {
  const double period = period_of(options_);
  const Vec3 feasible = feasible_acceleration(
      limits_of(options_, situation_), situation_.response, airframe_->response_time(), net,
      situation_.last_acceleration, situation_.state.velocity, period);
  const Vec3 asked =
      limits_of(options_, {})
          .acceleration((1 / situation_.response.gain) * (feasible - situation_.wind));
  return airframe_->command_for(situation_.full_state, asked - situation_.missing_drag, period);
}

void Controller::Engine::write_output(const Choice& choice, Output& output) noexcept {
  const double start = time_ + lead_time(options_, situation_);
  plan_points_[0] = {start, situation_.state, situation_.last_acceleration - situation_.wind};
  for (int step = 0; step < options_.horizon; ++step) {
    plan_points_[step + 1] = {start + (step + 1) * options_.step, state_at(choice, step),
                              acceleration_at(choice, step) - situation_.wind};
  }
  const Vec3 wanted = first_acceleration(choice);
  const std::optional<Vec3> safer = StopCheck(options_, *airframe_, situation_, writer_.problem())
                                        .replacement(wanted, choice.harm.contact == 0);
  output.command = command_for(safer.value_or(wanted));
  output.inputs = airframe_->inputs_for(situation_, output.command);
  output.plan = plan_points_;
  Diagnostics& diagnostics = output.diagnostics;
  diagnostics.costs = choice.costs;
  diagnostics.origin = choice.origin;
  diagnostics.effective_samples = choice.effective_samples;
  diagnostics.temperature = choice.temperature;
  diagnostics.wind = situation_.wind;
  diagnostics.guidance = situation_.intent.state;
  diagnostics.speed_limit = limits_of(options_, situation_).speed.horizontal;
  diagnostics.acceleration_limit = situation_.acceleration_limit;
  diagnostics.lag = situation_.response.lag;
  diagnostics.command_replaced = safer.has_value();
  diagnostics.outside_data = is_outside_data_;
}

void Controller::Engine::trace_sample(int index, std::span<Vec3> path) noexcept {
  if (updates_ == 0) return;
  const Choice sample = chooser_.fly_sample(writer_.problem(), index);
  for (int step = 0; step < options_.horizon && step < std::ssize(path); ++step) {
    path[step] = state_at(sample, step).position;
  }
}

std::string Controller::Engine::why_not_gpu() const {
  return gpu_failed_ ? "it failed in flight: " + gpu_->error() : why_not_gpu_;
}

}  // namespace berth::control
