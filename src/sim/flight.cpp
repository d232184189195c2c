#include "berth/sim/flight.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "berth/math/noise.h"
#include "berth/sim/plant.h"
#include "minds.h"
#include "roster.h"
#include "stepped_flight.h"

namespace berth::sim {
namespace {

// Nobody can dodge a person whose track began more recently than this.
constexpr double kNotice = 1.5;    // s
constexpr double kGustMemory = 1;  // s

/// Seeded noise for the world, apart from the controller's own.
class Dice {
 public:
  explicit Dice(const control::Options& options) : seed_(options.seed), axes_(options.axes) {}

  void start_period(std::uint64_t period) { key_ = noise::make_key(seed_, ~period); }

  /// The same in a period for the same `subject` and `quantity`, whoever else is in the scene.
  [[nodiscard]] Vec3 roll(std::size_t subject, int quantity, double deviation) const {
    if (deviation == 0) return {};
    const auto stream = noise::stream_of(key_, static_cast<std::uint32_t>(subject));
    Vec3 value = deviation * take<double, 3>(noise::gaussians<3>(stream, quantity));
    if (axes_ == 2) value[2] = 0;
    return value;
  }

 private:
  std::uint64_t seed_;
  int axes_;
  noise::Key key_{};
};

class ClosedLoop final : public SteppedFlight {
 public:
  ClosedLoop(const Scenario& scenario, pilot::Pilot& pilot, int rollouts)
      : scenario_(scenario),
        pilot_(pilot),
        rollouts_(std::min(rollouts, scenario.controller.samples)),
        plant_(scenario),
        dice_(scenario.controller) {}

  bool begin_period() override {
    const std::size_t index = flight_.moments.size();
    dice_.start_period(index);
    observe(static_cast<double>(index) * scenario_.controller.period);
    if (const std::optional<Outcome> ending = flight_.find_ending(scenario_)) {
      flight_.ending = *ending;
      flight_.route_failure = pilot_.failure();
      return false;
    }
    begin_update(flight_.moments.back().time);
    return true;
  }

  void finish_period() override {
    flight_.moments.back().update = finish_update();
    if (rollouts_ > 0) take_snapshot();
    pilot_.plan();
    plant_.advance(output_.command, next_gust());
  }

  [[nodiscard]] Flight& flight() override { return flight_; }

 private:
  enum Quantity { kPosition, kVelocity, kGust };
  static constexpr std::size_t kVehicle = 0;  // people are the subjects from 1 on

  /// Records the truth, and leaves in `seen_people_` what the sensors make of it.
  void observe(double time) {
    const control::Options& options = scenario_.controller;
    const SensorNoise& noise = scenario_.simulation.noise;
    const Moment& moment = flight_.moments.emplace_back(Moment{time, plant_.state()});
    seen_people_.clear();
    minds_.start_moment(time);
    const std::span<const Arc> path = plant_.path();
    for (const Arc& arc : path) flight_.incidents.check_contacts(scenario_, arc);
    for (const std::size_t i : roster_.during(path.front().from.time, time)) {
      const Track& track = scenario_.people[i];
      const double appeared = track.waypoints.front().time;
      const double noticed = appeared <= 0 ? 0 : appeared + kNotice;
      for (const Arc& arc : path) flight_.incidents.check_distance(options, track, arc, noticed);
      std::optional<Person> person = track.at(time);
      if (!person) continue;
      const double arousal = flight_.meet(options, *person);
      person->position =
          person->position + horizontal(dice_.roll(i + 1, kPosition, noise.people_position));
      person->velocity =
          person->velocity + horizontal(dice_.roll(i + 1, kVelocity, noise.people_velocity));
      minds_.attend(i, arousal, moment.state, *person);
      flight_.check_arousal(track.id, arousal, person->threshold.value_or(scenario_.threshold),
                            time >= noticed);
      seen_people_.push_back(*person);
    }
  }

  void begin_update(double time) {
    const SensorNoise& noise = scenario_.simulation.noise;
    const VehicleState sensed{
        plant_.state().position + dice_.roll(kVehicle, kPosition, noise.position),
        plant_.state().velocity + dice_.roll(kVehicle, kVelocity, noise.velocity)};
    input_ = scenario_.input_at(time, sensed, seen_people_);
    began_ = std::chrono::steady_clock::now();
    pilot_.begin_update(input_);
  }

  Update finish_update() {
    const control::Status status = pilot_.finish_update(input_, output_);
    const std::chrono::duration<double, std::milli> took =
        std::chrono::steady_clock::now() - began_;
    return {output_.command, status, output_.diagnostics, took.count()};
  }

  Vec3 next_gust() {
    const double kept = std::exp(-scenario_.controller.period / kGustMemory);
    gust_ = kept * gust_ +
            dice_.roll(kVehicle, kGust, scenario_.simulation.gusts * std::sqrt(1 - squared(kept)));
    return gust_;
  }

  void take_snapshot() {
    Snapshot* const snapshot = flight_.take_snapshot(output_.plan, pilot_.route());
    if (snapshot == nullptr) return;
    std::vector<Vec3> path(output_.plan.size() - 1);
    for (int sample = 0; sample < rollouts_; ++sample) {
      pilot_.controller().trace_sample(sample, path);
      snapshot->add_rollout(path);
    }
  }

  const Scenario& scenario_;
  pilot::Pilot& pilot_;
  int rollouts_;
  Plant plant_;
  Dice dice_;
  Roster roster_{scenario_.people};
  Vec3 gust_{};
  std::vector<Person> seen_people_;
  control::Input input_;
  std::chrono::steady_clock::time_point began_;  // the update under way
  control::Output output_;
  Flight flight_;
  Minds minds_{scenario_, flight_.minds};
};

}  // namespace

Flight fly(const Scenario& scenario, pilot::Pilot& pilot, int rollouts) {
  ClosedLoop loop(scenario, pilot, rollouts);
  while (loop.begin_period()) loop.finish_period();
  return std::move(loop.flight());
}

std::unique_ptr<SteppedFlight> start_flight(const Scenario& scenario, pilot::Pilot& pilot) {
  return std::make_unique<ClosedLoop>(scenario, pilot, 0);
}

}  // namespace berth::sim
