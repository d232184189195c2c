#include "optimiser.h"

#include "cancelled.h"
#include "quadrature.h"

namespace berth::planner {
namespace {

bool is_feasible(const LocalModel& model) {
  return model.overrun < 0.8 * kLimitReserve && !model.too_deep;
}

Vec3 off_slope(const Vec3& chord) {
  const double run = norm(horizontal(chord));
  if (run == 0) return {};
  return (1 / (run * norm(chord))) * Vec3{-chord[0] * chord[2], -chord[1] * chord[2], run * run};
}

}  // namespace

Optimiser::Optimiser(const Scene& scene, const Leg& leg)
    : scene_(scene),
      off_slope_(off_slope(leg.goal.position - leg.start.position)),
      is_rest_to_rest_(leg.start.velocity == Vec3{} && leg.goal.velocity == Vec3{}),
      modeller_(scene, leg) {}

// The size of a step: the mean square change in velocity, relative to the speed that can be
// reached, plus the square of the relative change in duration. Leaving the slope from the start to
// the goal counts many times over, or a step would change the pace on one axis and bend the path.
// A flight that is on that slope, and alarms nobody, is all but held to it.
void Optimiser::fill_metric() {
  constexpr double kOnSlope = 0.05;  // m
  const double duration = here_.flight.duration;
  const auto points = here_.flight.path.hull();
  const auto is_on_slope = [&](const Vec3& point) {
    return std::abs(dot(off_slope_, point - points.front())) < kOnSlope;
  };
  const bool is_undisturbed = is_rest_to_rest_ && here_.cost == duration &&
                              std::all_of(points.begin(), points.end(), is_on_slope);
  const double off_slope_weight = is_undisturbed ? 1e8 : 50;
  const Variables& variables = modeller_.variables();
  const Vehicle& vehicle = scene_.problem.vehicle;
  const int size = variables.count();
  const double length = duration * minimum(vehicle.max_speed, vehicle.max_acceleration * duration);
  metric_.assign(size * size, 0);
  metric_.back() = 1;
  for (const Abscissa& node : lobatto_panels(4)) {
    const Weights slope = basis_at(scene_.options.degree, node.share).slope;
    const double weight = node.weight / squared(length);
    variables.add_squares(metric_, slope, weight);
    if (variables.axes() < 3) continue;
    std::vector<double> away(size);
    variables.add_gradient(away, slope, off_slope_, 0);
    for (int i = 0; i < size; ++i) {
      for (int j = 0; j <= i; ++j)
        metric_[i * size + j] += off_slope_weight * weight * away[i] * away[j];
    }
  }
}

Optimiser::Merit Optimiser::merit_of(std::span<const double> step) const {
  const QuadraticProgram& program = here_.program;
  constexpr double kMarkUp = 1.2;  // on the multipliers, which are the least prices that would do
  Merit merit{.unit = here_.cost, .overrun_price = 0.2, .depth_price = 0.1, .expected_gain = 0};
  double overrun = 0;
  double depth = 0;
  for (const auto& [row, multiplier, side] : solver_.forces()) {
    const double stretch = multiplier * program.rows[row].compliance;
    if (row < here_.first_clearance) {
      merit.overrun_price += kMarkUp * multiplier;
      overrun = maximum(overrun, stretch);
    } else if (row < here_.first_arousal) {
      merit.depth_price += kMarkUp * multiplier;
      depth = maximum(depth, stretch);
    } else {
      merit.expected_gain -= multiplier * stretch / 2;
    }
  }
  for (int row = here_.first_arousal; row < std::ssize(program.rows); ++row) {
    const auto& [excess, compliance] = program.rows[row];
    merit.expected_gain += squared(maximum(excess, 0.0)) / (2 * compliance);
  }
  for (int i = 0; i < program.size; ++i) {
    const double* row = &program.hessian[i * program.size];
    merit.expected_gain -=
        step[i] * (program.gradient[i] + inner(row, step.data(), i) + row[i] * step[i] / 2);
  }
  merit.expected_gain +=
      merit.overrun_price * (here_.overrun - overrun) + merit.depth_price * (here_.depth - depth);
  return merit;
}

// Takes as much of the step as gains anything.
Optimiser::Progress Optimiser::search_along(std::span<const double> step, const Merit& merit,
                                            const Grid& grid, bool alone) {
  double share = 1;
  for (int tries = 0; tries < 4; ++tries, share *= 0.4) {
    modeller_.model(modeller_.variables().moved(here_.flight, step, share), grid, alone, trial_);
    remember(trial_);
    // Once a flight is through a wall, the nearest way out may not be the way back.
    const bool cuts_deeper = trial_.cuts && (!here_.cuts || trial_.depth > here_.depth);
    const double gain = merit.of(here_) - merit.of(trial_);
    if (gain > 0 && !cuts_deeper) {
      std::swap(here_, trial_);
      return {share, gain};
    }
  }
  return {share, 0};
}

void Optimiser::remember(const LocalModel& model) {
  if (is_feasible(model) && model.cost < best_.cost) best_ = {model.flight, model.cost, true};
}

Solution Optimiser::improve(const Flight& seed, const Grid& grid, const Patience& patience) {
  constexpr Range kDampings{0.003, 1e5};
  constexpr double kHope = 10;  // all the steps to come gain at most this many times the next
  modeller_.model(seed, grid, patience.alone, here_);
  fill_metric();
  best_ = {};
  remember(here_);
  double damping = 1;
  for (int count = 0; count < patience.steps && kDampings.holds(damping); ++count) {
    if (cancelled(scene_.options)) break;
    const std::span<const double> step = solver_.solve(here_.program, metric_, damping);
    const Merit merit = merit_of(step);
    if (!(merit.expected_gain > (is_feasible(here_) ? patience.tolerance : 1e-6))) break;
    if (count >= 2 && here_.cost * (1 - kHope * merit.expected_gain) > patience.rival) break;

    const auto [share, gain] = search_along(step, merit, grid, patience.alone);
    if (share < 1) {
      damping /= share;
    } else if (gain < 0.25 * merit.expected_gain) {
      damping *= 2;
    } else if (gain > 0.6 * merit.expected_gain) {
      damping = maximum(damping / 3, kDampings.low);
    }
  }
  return best_.feasible ? best_ : Solution{here_.flight, here_.cost, false};
}

}  // namespace berth::planner
