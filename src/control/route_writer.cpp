#include "route_writer.h"

#include <algorithm>
#include <cmath>

namespace berth::control {
namespace {

constexpr double kCatchUpShare = 0.8;  // of the acceleration; the rest is for staying on the route

class RouteWalk {
 public:
  RouteWalk(Route route, const Vec3& position) : route_(route) {
    // The vehicle may be a little short of the first point.
    share_ = std::clamp(dot(position - route[0].position, along()) / (squared_norm(along()) + 1e-9),
                        -1.0, 1.0);
  }

  /// False on meeting a point that cannot be used.
  bool advance(double seconds, double most_speed) {
    while (true) {
      const double own_time = route_[1].time - route_[0].time;
      if (!Range{0, 1e9}.holds(own_time) || !kPositionRange.holds(route_[0].position) ||
          !kPositionRange.holds(route_[1].position))
        return false;
      const double time = std::max(own_time, norm(along()) / most_speed) + 1e-9;
      share_ += seconds / time;
      if (share_ <= 1 || route_.size() == 2) return true;
      seconds = (share_ - 1) * time;
      share_ = 0;
      route_ = route_.subspan(1);
    }
  }

  [[nodiscard]] Vec3 position() const {
    return route_[0].position + std::min(share_, 1.0) * along();
  }
  [[nodiscard]] Vec3 along() const { return route_[1].position - route_[0].position; }

 private:
  Route route_;
  double share_;  // of the first leg
};

}  // namespace

void write_route(Route route, const Options& options, const Situation& situation,
                 ProblemBuffer& buffer, Status& status) noexcept {
  Problem& problem = buffer.problem();
  problem.route = {};
  if (route.size() < 2 || situation.intent.hold) return;
  const VehicleState& state = situation.state;
  const double lead = lead_time(options, situation);
  RouteWalk walk(route, state.position - lead * state.velocity);
  double speed = std::max(0.0, dot(state.velocity, walk.along())) / (norm(walk.along()) + 1e-9);
  bool is_usable = walk.advance(lead, speed + 1e-9);

  const auto points = buffer.append<RouteAim>(options.horizon);
  // The far end counts for little, or waiting beside it, behind a wall, could beat flying there.
  constexpr double kHalfLife = 1;  // s
  const double kept = std::exp2(-options.step / kHalfLife);
  // Every vehicle must keep as close as an ordinary one: the walls are no farther apart.
  double weight = progress_stride(options) * options.costs.route / kOrdinaryAcceleration;
  for (int step = 0; is_usable && step < options.horizon; ++step) {
    speed += kCatchUpShare * problem.max_acceleration * options.step;
    is_usable = walk.advance(options.step, speed);
    if (is_usable)
      buffer.at(points)[step] = {take<float, 3>(walk.position() - state.position),
                                 static_cast<float>(weight)};
    weight *= kept;
  }
  status.bad_input |= !is_usable;
  if (is_usable) problem.route = points;
}

}  // namespace berth::control
