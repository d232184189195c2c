#include "problem_writer.h"

#include <algorithm>
#include <cmath>

#include "guidance.h"
#include "route_writer.h"

namespace berth::control {
namespace {

constexpr double kOrdinaryStop = 1.5;  // s from top speed
// A farther goal is aimed at through a point this far off, which `float` costs can still resolve.
constexpr double kFarGoal = 200;  // m

BarrierCost narrowed(const Barrier& barrier) {
  return {static_cast<float>(barrier.hit), static_cast<float>(barrier.slope),
          static_cast<float>(barrier.margin)};
}

}  // namespace

ProblemWriter::ProblemWriter(const Options& options, const Airframe& airframe)
    : options_(options),
      airframe_(airframe),
      buffer_(ProblemBuffer::room_for<std::byte>(airframe.kernels().bytes) +
              ProblemBuffer::room_for<RouteAim>(options.horizon) +
              ProblemBuffer::room_for<float>(options.horizon * options.axes) +
              ProblemBuffer::room_for<StepSchedule>(options.horizon) +
              CrowdWriter::most_bytes(options) + ObstacleWriter::most_bytes(options)),
      crowd_(options),
      obstacles_(options) {
  Problem& problem = buffer_.problem();
  problem.samples = options.samples;
  problem.steps = options.horizon;
  problem.step_seconds = static_cast<float>(options.step);
  problem.model_offset = buffer_.append<std::byte>(airframe.kernels().bytes).offset;
  problem.response_time = static_cast<float>(airframe.response_time());
  problem.plan = buffer_.append<float>(options.horizon * options.axes);
  problem.schedule = buffer_.append<StepSchedule>(options.horizon);
  bytes_without_hazards_ = problem.bytes;
  write_sampling();
  write_costs();
}

void ProblemWriter::write_sampling() {
  const Sampling& sampling = options_.sampling;
  Problem& problem = buffer_.problem();
  // A short horizon still gets knots enough to bend a plan.
  const double knot_steps = std::min(sampling.knot_spacing / options_.step, options_.horizon / 3.0);
  problem.knot_steps = std::max(1, static_cast<int>(std::lround(knot_steps)));
  problem.inverse_knot_steps = 1.0F / static_cast<float>(problem.knot_steps);
  problem.finest_scale = static_cast<float>(sampling.finest_scale);
  problem.temperature = static_cast<float>(sampling.temperature);
}

void ProblemWriter::write_costs() {
  const Costs& costs = options_.costs;
  const double step = options_.step;
  Problem& problem = buffer_.problem();
  problem.progress_lead = static_cast<float>(costs.progress_lead);
  problem.arrival_gain = static_cast<float>(costs.arrival);
  problem.terminal_weight = static_cast<float>(costs.terminal);
  problem.height_weight = static_cast<float>(progress_stride(options_) * costs.height);
  problem.progress_mask = progress_stride(options_) - 1;
  problem.overflight = narrowed(costs.overflight);

  problem.vehicle_radius = static_cast<float>(options_.vehicle.radius);
  problem.growth_time = static_cast<float>(options_.prediction.growth_time);
  problem.arousal_limits = options_.safety.model.limits<float>();
  for (int i = 0; i < options_.horizon; ++i) {
    // The floor keeps a wall at the end of a long horizon from looking cheap.
    constexpr double kLeastDiscount = 0.05;
    const double discount = costs.half_life > 0 ? std::exp2(-i * step / costs.half_life) : 1;
    buffer_.at(problem.schedule)[i].discount =
        static_cast<float>(std::max(discount, kLeastDiscount));
  }
}

const Problem& ProblemWriter::write(const Input& input, const Situation& situation,
                                    std::span<const float> plan, std::uint64_t update,
                                    Status& status) noexcept {
  Problem& problem = buffer_.problem();
  problem.bytes = bytes_without_hazards_;
  problem.noise_key = noise::make_key(options_.seed, update);
  std::copy(plan.begin(), plan.end(), buffer_.at(problem.plan));
  const Reach reach(options_, situation);
  write_limits(situation);
  write_intent(situation, reach);
  write_margins(situation);
  write_start(situation);
  write_route(situation.intent.lane.empty() ? input.route : situation.intent.lane, options_,
              situation, buffer_, status);
  // The two writers count each hazard at its first step; running totals carry it on from there.
  const std::span schedule(buffer_.at(problem.schedule), problem.steps);
  for (StepSchedule& step : schedule) step = {step.discount, 0, 0, 0};
  crowd_.write(input.people, situation, reach, buffer_, status);
  obstacles_.write(input, situation, reach, buffer_, status);
  StepSchedule so_far{};
  for (StepSchedule& step : schedule) {
    step.people = so_far.people += step.people;
    step.discs = so_far.discs += step.discs;
    step.polygons = so_far.polygons += step.polygons;
  }
  const MarginShares<float>& margins = problem.margins_at_goal;
  problem.has_tight_goal = std::min({margins.arousal, margins.people, margins.obstacles}) < 1;
  return problem;
}

// The noise and the motion costs take their scale from the limits in force.
void ProblemWriter::write_limits(const Situation& situation) noexcept {
  const Costs& costs = options_.costs;
  const double step = options_.step;
  dynamics::Limits<double> limits = limits_of(options_, situation);
  double& thrust = limits.acceleration.horizontal;
  thrust = std::min({thrust, situation.acceleration_limit, situation.tried_acceleration});
  const double speed = limits.speed.horizontal;
  Problem& problem = buffer_.problem();
  airframe_.write_model(limits, situation.state, buffer_.at<std::byte>(problem.model_offset));
  problem.speed_limit = limits.speed.as<float>();
  problem.max_acceleration = static_cast<float>(
      std::max(thrust - options_.vehicle.horizontal_size(situation.wind), 0.1 * thrust));
  for (int axis = 0; axis < options_.axes; ++axis) {
    const double noise = noise_deviation(options_, axis, thrust);
    problem.noise[axis] = static_cast<float>(noise);
    problem.importance_weight[axis] =
        noise > 1e-6 ? static_cast<float>(options_.sampling.temperature / squared(noise)) : 0;
  }
  // A vehicle that is weak for its speed must not for that value its time over people.
  const double weakness =
      std::min({thrust / kOrdinaryAcceleration, kOrdinaryStop * thrust / speed, 1.0});
  const double progress = costs.progress * weakness / thrust;
  problem.progress_weight = static_cast<float>(progress_stride(options_) * progress);
  problem.outlook_weight = static_cast<float>(progress * costs.outlook / step);
  problem.arrival_distance = static_cast<float>(costs.arrival_time * speed);
  problem.inverse_cruising_distance = static_cast<float>(1 / (kNearGoal * speed));
  const double smoothness = costs.smoothness * weakness / squared(thrust * step);
  problem.smoothness_weight = static_cast<float>(smoothness);
  problem.first_smoothness_weight =
      static_cast<float>(smoothness * step / std::min(step, period_of(options_)));
}

void ProblemWriter::write_intent(const Situation& situation, const Reach& reach) noexcept {
  const Intent& intent = situation.intent;
  const Vec3& origin = situation.state.position;
  Problem& problem = buffer_.problem();
  const bool roams = intent.state == Guidance::cruising || intent.state == Guidance::searching;
  problem.cruising_seconds = roams ? static_cast<float>(options_.costs.cruising) : 0;

  const Vec3 to_goal = intent.hold.value_or(situation.goal + intent.crab) - origin;
  const double farthest = std::max(kFarGoal, 2 * reach.farthest());
  problem.goal = take<float, 3>((farthest / std::max(farthest, norm(to_goal))) * to_goal);
  problem.height_min = static_cast<float>(std::max(intent.heights.low - origin[2], -1e10));
  problem.height_max = static_cast<float>(std::min(intent.heights.high - origin[2], 1e10));
}

void ProblemWriter::write_margins(const Situation& situation) noexcept {
  constexpr double kLeastFade = 1.5;  // m from the goal, over which the margins give way to it
  const Intent& intent = situation.intent;
  const Costs& costs = options_.costs;
  Problem& problem = buffer_.problem();
  problem.arousal = narrowed(costs.arousal);
  problem.obstacles = narrowed(costs.obstacles);
  problem.clearance = static_cast<float>(situation.clearance);
  if (intent.state == Guidance::passing) {  // The lane keeps what room there is.
    problem.arousal.margin = problem.obstacles.margin = 0;
    problem.clearance += static_cast<float>(kWallRoom / 2);
  }

  // The margin round people is narrowed to fit a passage, or widened for a vehicle slow to dodge.
  const double usual = people_margin(options_) + 1e-9;
  const double dodging = costs.people.margin == 0 ? 0 : situation.dodging_room;
  const double width = std::min(usual + intent.dodging_share * dodging, intent.room_to_pass);
  const double narrowing = std::min(width / usual, 1.0);
  const double widening = std::max(width / usual, 1.0);
  problem.people = narrowed(costs.people);
  problem.people.margin =
      static_cast<float>(narrowing * costs.people.margin + (widening - 1) * usual);
  problem.people.slope /= static_cast<float>(widening * std::sqrt(widening));  // so gaps stay open
  problem.height_scale = static_cast<float>(std::max(width / kVerticalMargin, 1.0));
  problem.growth_rate = static_cast<float>(narrowing * options_.prediction.growth_rate);
  problem.margin_regained = static_cast<float>(1 / std::max(kLeastFade, 2 * width));
  problem.overhead = static_cast<float>(options_.safety.overhead + situation.clearance);
  problem.margins_at_goal.arousal = static_cast<float>(intent.arousal_margin_at_goal);
  problem.margins_at_goal.people = static_cast<float>(intent.people_margin_at_goal);
}

void ProblemWriter::write_start(const Situation& situation) noexcept {
  Problem& problem = buffer_.problem();
  for (int axis = 0; axis < options_.axes; ++axis) {
    problem.start[options_.axes + axis] = static_cast<float>(situation.state.velocity[axis]);
    problem.last_input[axis] = static_cast<float>(situation.last_acceleration[axis]);
  }
  for (int i = 2 * options_.axes; i < airframe_.kernels().states; ++i) {
    problem.start[i] = static_cast<float>(situation.full_state[i]);
  }
}

}  // namespace berth::control
