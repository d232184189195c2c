#include "problem_writer.h"

#include <algorithm>
#include <cmath>

#include "route_writer.h"

namespace berth::control {
namespace {

constexpr float kCruisingFade = 2.7F;  // s from the goal, at top speed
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
  problem.max_speed = static_cast<float>(usable_speed(options));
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
  for (int axis = 0; axis < options_.axes; ++axis) {
    const double noise = noise_deviation(options_, axis);
    problem.noise[axis] = static_cast<float>(noise);
    problem.importance_weight[axis] =
        noise > 1e-6 ? static_cast<float>(sampling.temperature / squared(noise)) : 0;
  }
}

void ProblemWriter::write_costs() {
  const Costs& costs = options_.costs;
  const double limit = options_.vehicle.max_acceleration;
  const double step = options_.step;
  Problem& problem = buffer_.problem();
  problem.progress_weight = static_cast<float>(costs.progress / limit);
  problem.progress_lead = static_cast<float>(costs.progress_lead);
  problem.arrival_gain = static_cast<float>(costs.arrival);
  problem.arrival_distance = static_cast<float>(costs.arrival_time) * problem.max_speed;
  problem.inverse_cruising_distance = 1 / (kCruisingFade * problem.max_speed);
  problem.outlook_weight = static_cast<float>(costs.progress / limit * costs.outlook / step);
  problem.terminal_weight = static_cast<float>(costs.terminal);
  const double smoothness = costs.smoothness / squared(limit * step);
  problem.smoothness_weight = static_cast<float>(smoothness);
  problem.first_smoothness_weight =
      static_cast<float>(smoothness * step / std::min(step, period_of(options_)));
  problem.arousal = narrowed(costs.arousal);
  problem.people = narrowed(costs.people);
  problem.obstacles = narrowed(costs.obstacles);

  problem.vehicle_radius = static_cast<float>(options_.vehicle.radius);
  problem.keep_out = static_cast<float>(options_.vehicle.radius + options_.safety.distance);
  problem.growth_rate = static_cast<float>(options_.prediction.growth_rate);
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
  write_start(situation, reach);
  write_route(input.route, options_, situation, buffer_, status);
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
  return problem;
}

void ProblemWriter::write_start(const Situation& situation, const Reach& reach) noexcept {
  Problem& problem = buffer_.problem();
  airframe_.write_model(situation, buffer_.at<std::byte>(problem.model_offset));
  problem.max_acceleration =
      static_cast<float>(options_.vehicle.max_acceleration - max_norm(situation.wind));

  // Held up far off, it looks for a way round, but not for ever. Near the goal it waits at once.
  const bool waits =
      situation.has_searched_enough || situation.stalled_at * problem.inverse_cruising_distance < 1;
  problem.cruising_seconds = waits ? 0 : static_cast<float>(options_.costs.cruising);

  const Vec3 to_goal = situation.goal - situation.state.position;
  const double farthest =
      std::max(kFarGoal, 2 * reach.top_speed() * options_.horizon * options_.step);
  problem.goal = take<float, 3>((farthest / std::max(farthest, norm(to_goal))) * to_goal);
  for (int axis = 0; axis < options_.axes; ++axis) {
    problem.start[options_.axes + axis] = static_cast<float>(situation.state.velocity[axis]);
    problem.last_input[axis] = static_cast<float>(situation.last_acceleration[axis]);
  }
  for (int i = 2 * options_.axes; i < airframe_.kernels().states; ++i) {
    problem.start[i] = static_cast<float>(situation.full_state[i]);
  }
}

}  // namespace berth::control
