#include "local_model.h"

namespace berth::planner {
namespace {

std::span<double> add_limit(LocalModel& model, double overrun) {
  model.overrun = maximum(model.overrun, overrun);
  return model.program.add_row(overrun, kLimitCompliance);
}

std::span<double> add_clearance(LocalModel& model, double depth, double margin) {
  model.depth = maximum(model.depth, depth);
  model.too_deep = model.too_deep || depth > 1e-4 + 0.3 * minimum(margin, kLeeway);
  return model.program.add_row(depth, kClearanceCompliance);
}

/// Takes the last row, a residual, into the Hessian and the gradient as Gauss-Newton does.
void absorb_last_row(QuadraticProgram& program) {
  const int size = program.size;
  const QuadraticProgram::Row row = program.rows.back();
  program.rows.pop_back();
  const double* slopes = &program.slopes[program.rows.size() * size];
  for (int i = 0; i < size; ++i) {
    const double pull = slopes[i] / row.compliance;
    program.gradient[i] += row.value * pull;
    for (int j = 0; j <= i; ++j) program.hessian[i * size + j] += pull * slopes[j];
  }
}

}  // namespace

Modeller::Modeller(const Scene& scene, const Leg& leg)
    : scene_(scene),
      leg_(leg),
      variables_(leg, scene.options.degree, scene.band.free_axes()),
      clearance_(scene, leg.start_time) {}

// `scale` turns the horizontal `rate`, a derivative by the curve's share, into a share of its
// limit.
void Modeller::add_length_limit(const Weights& weights, const Vec2& rate, double scale, int order,
                                LocalModel& model) const {
  constexpr double kRadius = 1 - kLimitReserve;
  const double duration = model.flight.duration;
  const double used = scale * norm(rate);
  const Vec2 along =
      scale * unit(used > 1e-6 ? rate : horizontal(leg_.goal.position - leg_.start.position));
  QuadraticProgram& program = model.program;
  program.cones.push_back({static_cast<int>(program.rows.size()), kRadius, order * kRadius});
  const auto slopes = add_limit(model, used - kRadius);
  variables_.add_gradient(slopes, weights, {along[0], along[1], 0}, duration);
  slopes.back() -= order * kRadius;
  variables_.add_gradient(program.add_row(0, kLimitCompliance), weights, {-along[1], along[0], 0},
                          duration);
}

// |derivative| ≤ limit × duration^order. That is linear for speed, and its tangent errs on the safe
// side for acceleration, so a whole step breaks neither.
void Modeller::add_rate_limits(const Grid& grid, int order, LocalModel& model) const {
  const Flight& flight = model.flight;
  const Vehicle& vehicle = scene_.problem.vehicle;
  const auto scale_for = [&](double speed) {
    return 1 / (order == 1 ? speed * flight.duration
                           : vehicle.max_acceleration * squared(flight.duration));
  };
  const double level = scale_for(vehicle.max_speed);
  const Vec2 level_scales{-level, level};
  const Vec2 vertical_scales{-scale_for(vehicle.descent_limit()), scale_for(vehicle.climb_limit())};
  std::span<const Weights> hull = grid.hulls[order];
  if (order == 1 || leg_.start_acceleration) hull = hull.subspan(1);  // fixed by the end states
  if (order == 1) hull = hull.first(hull.size() - 1);
  for (const Weights& weights : hull) {
    const Vec3 rate = flight.path.weighted(weights);
    if (!vehicle.limits_each_axis) add_length_limit(weights, horizontal(rate), level, order, model);
    for (int axis = vehicle.limits_each_axis ? 0 : 2; axis < variables_.axes(); ++axis) {
      for (const double scale : (axis == 2 ? vertical_scales : level_scales).values) {
        if (scale * rate[axis] < -0.5) continue;  // no useful step swings so far
        const auto slopes = add_limit(model, scale * rate[axis] - (1 - kLimitReserve));
        variables_.add_gradient(slopes, weights, axis, scale, flight.duration);
        slopes.back() -= order * (1 - kLimitReserve);
      }
    }
  }
}

// The `Field` has the margin to the sides, so only the floor and the ceiling get theirs here.
void Modeller::add_fence(const Grid& grid, int axis, LocalModel& model) const {
  constexpr double kNear = 2;        // m
  constexpr double kReserve = 1e-4;  // m
  constexpr double kScale = 0.1;     // a metre outside counts as this share of a limit
  const Flight& flight = model.flight;
  const Bounds& bounds = scene_.problem.bounds;
  const double reserve = minimum(kReserve, (bounds.max[axis] - bounds.min[axis]) / 4);
  for (const double sign : {-1.0, 1.0}) {
    const double side = sign < 0 ? bounds.min[axis] : bounds.max[axis];
    const auto gap_at = [&](const Vec3& point) { return sign * (side - point[axis]); };
    const auto points = flight.path.hull();
    if (std::all_of(points.begin(), points.end(),
                    [&](const Vec3& point) { return gap_at(point) > kNear; })) {
      continue;
    }
    const double end_gap = minimum(gap_at(points.front()), gap_at(points.back()));
    const double margin = axis == 2 ? minimum(scene_.options.margin, 0.9 * end_gap) : 0;
    for (const Weights& weights : std::span(grid.hulls[0]).subspan(1, grid.hulls[0].size() - 2)) {
      const double gap = gap_at(flight.path.weighted(weights)) - margin;
      if (gap > kNear) continue;
      // An end may lie on the fence, so the reserve fades with the freedom to keep it.
      double freedom = 0;
      for (int i = 0; i < variables_.per_axis(); ++i) freedom += weights[variables_.first() + i];
      variables_.add_gradient(add_limit(model, kScale * (reserve * freedom - gap)), weights, axis,
                              sign * kScale, flight.duration);
    }
  }
}

void Modeller::add_height_limit(const Grid::Node& node, double depth, const Vec3& deeper,
                                LocalModel& model) const {
  constexpr double kNear = 1;  // m
  if (depth < -kNear) return;
  variables_.add_gradient(add_clearance(model, depth, kLeeway), node.basis.position, deeper,
                          model.flight.duration);
}

void Modeller::add_heights(const Grid& grid, LocalModel& model) const {
  const double duration = model.flight.duration;
  const Walkers crossed =
      scene_.crowd.crossed_near(box_round(model.flight.path.hull()), leg_.time_of(duration));
  for (std::size_t i = 1; i + 1 < grid.nodes.size(); ++i) {
    const Vec3& position = states_[i].position;
    HeightBand::Limits limits = scene_.band.limits_at(horizontal(position));
    for (const Walker* walker : crossed) {
      const auto offset_at = [&](std::size_t node) {
        const double time = leg_.start_time + grid.nodes[node].share * duration;
        return horizontal(states_[node].position) - walker->at(time).position;
      };
      // The nodes on either side of a crossing keep the flight between them clear too.
      const auto crosses_towards = [&](std::size_t node) {
        return disc_gap(offset_at(i), offset_at(node), Vec2{}, walker->reach()) < 0;
      };
      if (crosses_towards(i - 1) || crosses_towards(i + 1)) limits.keep_within(*walker->crossing);
    }
    const auto& [heights, floor_slope] = limits;
    add_height_limit(grid.nodes[i], heights.low - position[2], {floor_slope[0], floor_slope[1], -1},
                     model);
    add_height_limit(grid.nodes[i], position[2] - heights.high, {0, 0, 1}, model);
  }
}

void Modeller::add_clearances(const Grid& grid, LocalModel& model) {
  const double duration = model.flight.duration;
  for (const Approach& approach : clearance_.survey(model.flight, grid, states_)) {
    const auto slopes = add_clearance(model, -approach.gap, approach.margin);
    variables_.add_gradient(slopes, approach.weights, {-approach.away[0], -approach.away[1], 0},
                            duration);
    slopes.back() += approach.share * duration * dot(approach.away, approach.walk);
  }
  model.cuts = clearance_.cuts();
}

void Modeller::add_arousal(const Grid& grid, LocalModel& model) {
  // As shares of the threshold: where a node starts to steer a step, and from where it is taken to
  // stay over, which spares the solver a row.
  constexpr double kNearly = -0.15;
  constexpr double kWellOver = 0.05;
  const double duration = model.flight.duration;
  const double weight = scene_.options.arousal_weight * duration;
  alarms_.clear();
  Box place;
  for (const VehicleState& state : states_) place.include(horizontal(state.position));
  for (const Walker* near : scene_.crowd.in_range_of(place, leg_.time_of(duration))) {
    const Walker& walker = *near;
    for (std::size_t node = 0; node < grid.nodes.size(); ++node) {
      const double time = leg_.start_time + grid.nodes[node].share * duration;
      if (!walker.presence.holds(time)) continue;
      const Pose pose = walker.at(time);
      const double excess = scene_.crowd.excess(walker, pose, states_[node]);
      if (excess <= kNearly * walker.threshold) continue;
      alarms_.push_back({&walker, node, pose, excess});
      model.cost += weight * grid.nodes[node].weight * squared(maximum(excess, 0.0));
    }
  }
  for (const Alarm& alarm : alarms_) {
    const Grid::Node& node = grid.nodes[alarm.node];
    const VehicleState& state = states_[alarm.node];
    const Slopes felt = scene_.crowd.slopes(*alarm.walker, alarm.pose, state);
    const auto slopes =
        model.program.add_row(alarm.excess, model.cost / (2 * weight * node.weight));
    // Height is to buy no smaller berth, so arousal steers a step only sideways and in time.
    for (int axis = 0; axis < 2; ++axis) {
      variables_.add_gradient(slopes, node.basis.position, axis, felt.position[axis], duration);
      variables_.add_gradient(slopes, node.basis.slope, axis, felt.velocity[axis] / duration,
                              duration);
    }
    slopes.back() -= dot(felt.velocity, state.velocity) +
                     node.share * duration * dot(horizontal(felt.position), alarm.pose.velocity);
    if (alarm.excess > kWellOver * alarm.walker->threshold) absorb_last_row(model.program);
  }
}

void Modeller::model(const Flight& flight, const Grid& grid, bool alone, LocalModel& model) {
  QuadraticProgram& program = model.program;
  model.flight = flight;
  model.cost = flight.duration;
  model.overrun = model.depth = 0;
  model.too_deep = model.cuts = false;
  program.reset(variables_.count());
  program.gradient.back() = 1;  // all of the cost is in proportion to the duration

  add_limit(model, maximum(leg_.duration.low / flight.duration - 1, -0.5)).back() = -1;
  add_limit(model, maximum(1 - leg_.duration.high / flight.duration, -1.0)).back() = 1;
  add_rate_limits(grid, 1, model);
  add_rate_limits(grid, 2, model);
  for (int axis = 0; axis < variables_.axes(); ++axis) add_fence(grid, axis, model);
  model.first_clearance = model.first_arousal = static_cast<int>(program.rows.size());
  if (alone) return;

  states_.clear();
  for (const Grid::Node& node : grid.nodes) {
    states_.push_back({flight.path.weighted(node.basis.position),
                       (1 / flight.duration) * flight.path.weighted(node.basis.slope)});
  }
  if (variables_.axes() == 3) add_heights(grid, model);
  add_clearances(grid, model);
  model.first_arousal = static_cast<int>(program.rows.size());
  if (scene_.options.arousal_weight > 0) add_arousal(grid, model);
}

}  // namespace berth::planner
