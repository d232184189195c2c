// Updates on random scenes, with NaN, infinite and absurd numbers mixed into the input.
#pragma once

#include "../support/random.h"
#include "../support/scene.h"
#include "berth/pilot/pilot.h"

namespace berth::testing {

class Endurance {
 public:
  explicit Endurance(std::uint64_t seed) : random_(seed), scene_(random_scene(seed, 48)) {
    control::Options& options = scene_.options;
    options.backend = control::Backend::cpu;
    options.stall_time = 3;
    takes_velocity_ = seed % 7 == 3;
    if (seed % 7 == 2) options.dynamics = LaggingVehicle{.delay_steps = 3}.model(3, 0.04);
    if (takes_velocity_)
      options.dynamics = LaggingVehicle{1, 0.5, 4, 2, dynamics::Command::velocity}.model(3, 0.04);
    std::string error;
    pilot_ = pilot::Pilot::create(
        options, {.planning = pilot::Planning::on_request, .map_edges = 64}, error);
    if (!pilot_) throw std::runtime_error(error);
  }

  /// Whether the command was finite and within the limit.
  bool update() {
    Scene seen = scene_;
    control::Input input = seen.input();
    input.time = time_ += random_.between(0.02, 0.2);
    if (random_.chance(0.1)) input.applied = random_.within<3>(2);
    std::array route{RoutePoint{0, input.state.position},
                     RoutePoint{1, input.state.position + random_.within<3>(2)}};
    if (random_.chance(0.05)) input.route = route;
    if (random_.chance(0.3)) spoil(input, seen, route.back());

    pilot_->update(input, output_);
    if (random_.chance(0.02)) pilot_->plan();
    if (random_.chance(0.9) && kVelocityRange.holds(output_.plan[1].state.velocity) &&
        norm(output_.plan[1].state.position - scene_.situation.state.position) < 5) {
      scene_.situation.state = output_.plan[1].state;
    }
    const Vehicle& vehicle = scene_.options.vehicle;
    if (!takes_velocity_) return keeps_to(vehicle, vehicle.max_acceleration, output_.command);
    const auto& [x, y, z] = output_.command.values;
    return keeps_to(vehicle, vehicle.max_speed, {x, y, 0}) &&
           Range{-vehicle.descent_limit(), vehicle.climb_limit()}.holds(z);
  }

 private:
  void spoil(double& number) {
    constexpr std::array kOdd{
        std::numeric_limits<double>::quiet_NaN(), kInfinity, 1e300, 1e38, 9e8, 999.0, 1e-300, 0.0};
    if (!random_.chance(0.06)) return;
    number = (random_.chance(0.5) ? 1 : -1) * kOdd[random_.whole(0, kOdd.size() - 1)];
  }

  template <int N>
  void spoil(Vec<double, N>& vector) {
    for (double& number : vector.values) spoil(number);
  }

  void spoil(std::optional<double>& number) {
    if (random_.chance(0.2)) spoil(number.emplace(1));
  }

  void spoil(control::Input& input, Scene& seen, RoutePoint& point) {
    const auto each = [this](auto&... parts) { (this->spoil(parts), ...); };
    each(input.time, input.state.position, input.state.velocity, input.goal, input.threshold,
         input.bounds.min, input.bounds.max, point.time, point.position);
    if (input.applied) spoil(*input.applied);
    for (Person& person : seen.people)
      each(person.position, person.velocity, person.head_height, person.heading, person.threshold,
           person.distance);
    for (Disc& disc : seen.discs) each(disc.center, disc.radius);
    for (Polygon& polygon : seen.polygons) {
      std::vector<Vec2> vertices(polygon.vertices().begin(), polygon.vertices().end());
      if (random_.chance(0.1)) vertices.resize(random_.whole(0, 1));
      for (Vec2& vertex : vertices) spoil(vertex);
      polygon = Polygon(vertices);
    }
  }

  Random random_;
  Scene scene_;
  bool takes_velocity_;
  std::unique_ptr<pilot::Pilot> pilot_;
  double time_ = 0;
  control::Output output_;
};

}  // namespace berth::testing
