#include "berth/control/options.h"

#include <algorithm>
#include <cmath>

#include "berth/control/kernel/model.h"
#include "berth/control/kernel/steered.h"
#include "berth/dynamics/linear_motion.h"

namespace berth::control {
namespace {

constexpr Range kCostRange{0, 1e9};
constexpr double kMaxSampleSteps = 1e9;

std::string fault(std::string_view field, double value, const std::string& rule) {
  return std::string(field) + " = " + text_of(value) + ": " + rule;
}

std::string find_model_fault(const arousal::Model& model) {
  if (model.range != kInfinity && !arousal::kEnvelopeRange.holds(model.range)) {
    return fault("safety.model.range", model.range, arousal::kEnvelopeRange.rule());
  }
  for (const double weight : model.weights) {
    if (!arousal::kWeightRange.holds(weight)) {
      return fault("safety.model.weights", weight, arousal::kWeightRange.rule());
    }
  }
  const std::string found = find_fault(model.coverage);
  return found.empty() ? found : "safety.model.coverage." + found;
}

std::string find_dynamics_fault(const Options& options) {
  if (const auto* model = std::get_if<dynamics::LinearModel>(&options.dynamics)) {
    constexpr Range kDelayRange{0, 2};
    const double delay = model->input_delay * model->step;
    const std::string found = find_fault(*model, options.axes);
    return !found.empty() || kDelayRange.holds(delay)
               ? found
               : fault("input_delay × step", delay, kDelayRange.rule());
  }
  const auto* own = std::get_if<OwnModel>(&options.dynamics);
  if (own == nullptr) return {};
  const ModelKernels& kernels = *own->kernels;
  const auto others = static_cast<double>(own->other_states_at_rest.size());
  constexpr Range kResponseRange{0, 60};
  if (kernels.states != own->states ||
      kernels.bytes < static_cast<int>(sizeof(Envelope) + own->bytes.size())) {
    return "the kernels were compiled for another model";
  }
  if (kernels.axes != options.axes) return fault("kAxes", kernels.axes, "must equal axes");
  if (others != 0 && others != own->states - 2 * options.axes) {
    return fault("other_states_at_rest.size()", others, "must be kStates - 2 × kAxes");
  }
  return kResponseRange.holds(own->response_time)
             ? ""
             : fault("response_time", own->response_time, kResponseRange.rule());
}

}  // namespace

Options Options::dissertation() {
  Options options;
  options.vehicle.limits_each_axis = true;
  options.safety.braking_share = 0;
  options.sampling = {
      .noise = Vec3{1, 1, 1}, .finest_scale = 1, .knot_spacing = 0, .temperature = 1};
  constexpr Barrier kIndicator{1000, 0, 0};
  options.costs = {.progress = 0,
                   .height = 0,
                   .terminal = 1,
                   .smoothness = 0,
                   .half_life = 0,
                   .arousal = kIndicator,
                   .people = kIndicator,
                   .overflight = kIndicator,
                   .obstacles = kIndicator};
  options.prediction = {.people_move = false,
                        .growth_rate = 0,
                        .wind_time = 0,
                        .integration = dynamics::Integration::euler};
  return options;
}

std::vector<Setting> settings_of(Options& options) {
  Costs& costs = options.costs;
  return {
      {"vehicle.radius", &options.vehicle.radius, {0, 100}},
      {"vehicle.max_speed", &options.vehicle.max_speed, {0.01, 100}},
      {"vehicle.max_acceleration", &options.vehicle.max_acceleration, {0.01, 100}},
      {"vehicle.max_climb", &options.vehicle.max_climb, {0.01, 100}},
      {"vehicle.max_descent", &options.vehicle.max_descent, {0.01, 100}},
      {"safety.distance", &options.safety.distance, kDistanceRange},
      {"safety.overhead", &options.safety.overhead, {0, 1e4}},
      {"safety.braking_share", &options.safety.braking_share, {0, 1}},
      {"samples", &options.samples, {1, 1e7}},
      {"horizon", &options.horizon, {2, 1000}},
      {"step", &options.step, {0.001, 2}},
      {"period", &options.period, {0, 2}},
      {"delay", &options.delay, {0, 1}},
      {"deadline", &options.deadline, {0, 60}},
      {"stall_time", &options.stall_time, {0.1, 3600}},
      {"threads", &options.threads, {1, 256}},
      {"capacity.people", &options.capacity.people, {1, Capacity::kMostPeople}},
      {"capacity.edges", &options.capacity.edges, {1, Capacity::kMostEdges}},
      {"sampling.finest_scale", &options.sampling.finest_scale, {0, 1}},
      {"sampling.knot_spacing", &options.sampling.knot_spacing, {0, 60}},
      {"sampling.effective_samples", &options.sampling.effective_samples, {1, kHeats}},
      {"sampling.average_bias", &options.sampling.average_bias, {0, 1e6}},
      {"sampling.temperature", &options.sampling.temperature, {0, 1e6}},
      {"costs.progress", &costs.progress, kCostRange},
      {"costs.progress_lead", &costs.progress_lead, {0, 10}},
      {"costs.arrival", &costs.arrival, kCostRange},
      {"costs.arrival_time", &costs.arrival_time, {0, 60}},
      {"costs.cruising", &costs.cruising, {0, 60}},
      {"costs.outlook", &costs.outlook, {0, 3600}},
      {"costs.route", &costs.route, kCostRange},
      {"costs.height", &costs.height, kCostRange},
      {"costs.terminal", &costs.terminal, kCostRange},
      {"costs.smoothness", &costs.smoothness, kCostRange},
      {"costs.half_life", &costs.half_life, {0, 3600}},
      {"costs.arousal.hit", &costs.arousal.hit, kCostRange},
      {"costs.arousal.slope", &costs.arousal.slope, kCostRange},
      {"costs.arousal.margin", &costs.arousal.margin, {0, 0.9}},
      {"costs.people.hit", &costs.people.hit, kCostRange},
      {"costs.people.slope", &costs.people.slope, kCostRange},
      {"costs.people.margin", &costs.people.margin, {0, 100}},
      {"costs.overflight.hit", &costs.overflight.hit, kCostRange},
      {"costs.overflight.slope", &costs.overflight.slope, kCostRange},
      {"costs.overflight.margin", &costs.overflight.margin, {0, 100}},
      {"costs.obstacles.hit", &costs.obstacles.hit, kCostRange},
      {"costs.obstacles.slope", &costs.obstacles.slope, kCostRange},
      {"costs.obstacles.margin", &costs.obstacles.margin, {0, 100}},
      {"prediction.growth_rate", &options.prediction.growth_rate, {0, 10}},
      {"prediction.growth_time", &options.prediction.growth_time, {0, 60}},
      {"prediction.wind_time", &options.prediction.wind_time, {0, 3600}},
  };
}

std::string find_fault(const Options& options) {
  if (options.axes != 2 && options.axes != 3) return fault("axes", options.axes, "must be 2 or 3");
  Options copy = options;
  for (const Setting& setting : settings_of(copy)) {
    const std::optional<double> value = setting.get();
    if (value && !setting.range.holds(*value))
      return fault(setting.name, *value, setting.range.rule());
  }
  for (const double noise : options.sampling.noise.value_or(Vec3{}).values) {
    if (!kNoiseRange.holds(noise)) return fault("sampling.noise", noise, kNoiseRange.rule());
  }
  if (static_cast<double>(options.samples) * options.horizon > kMaxSampleSteps) {
    return fault("samples", options.samples,
                 "samples × horizon must be at most " + text_of(kMaxSampleSteps));
  }
  if (options.period > options.horizon * options.step) {
    return fault("period", options.period, "must be at most horizon × step");
  }
  if (const std::string found = find_dynamics_fault(options); !found.empty())
    return "dynamics: " + found;
  return find_model_fault(options.safety.model);
}

double usable_speed(const Options& options) {
  return usable_speed(options, options.vehicle.max_acceleration, 0);
}

double usable_speed(const Options& options, double braking, double lag) noexcept {
  if (options.safety.braking_share == 0) return options.vehicle.max_speed;
  // A plan that ends in motion is safe only if a stop would fit in the horizon. A tenth of it is
  // left for seeing the obstacle.
  constexpr double kLeastShare = 0.1;  // of each, so that it still moves
  const double steps =
      std::max(options.horizon - lag / options.step, kLeastShare * options.horizon);
  const double stoppable = 0.9 * std::max(braking, kLeastShare * options.vehicle.max_acceleration) *
                           steps * options.step;
  return std::min(options.vehicle.max_speed, stoppable);
}

double noise_deviation(const Options& options, int axis, double acceleration) noexcept {
  const std::optional<Vec3>& noise = options.sampling.noise;
  // A flight seldom needs height, and noise there would spoil samples that are good in the plane.
  return noise ? (*noise)[axis] : (axis < 2 ? 1.4 : 0.3) * acceleration;
}

}  // namespace berth::control
