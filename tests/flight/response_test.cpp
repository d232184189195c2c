// Flights on autopilots that answer later or more weakly than the scenario says.
#include <array>
#include <cmath>
#include <ostream>
#include <utility>

#include "berth/io/dynamics_file.h"
#include "berth/sim/notes.h"
#include "berth/sim/plant.h"
#include "berth/sim/results.h"
#include "berth/world/distance.h"
#include "rig.h"
#include "temporary_folder.h"

namespace berth::testing {
namespace {

constexpr int kSeeds = 3;

struct Site {
  const char* name;
  const char* yaml;

  friend std::ostream& operator<<(std::ostream& out, const Site& site) { return out << site.name; }
};

// The limits in the first two are a data sheet's.
constexpr std::array kSites{Site{"Open", R"(
vehicle: {radius: 0.3, max_speed: 8, max_acceleration: 5}
start: {position: [-20, 0]}
goal: {position: [10, 0]}
people: [{position: [12.5, 0]}]
simulation: {duration: 20})"},
                            Site{"Door", R"(
vehicle: {radius: 0.3, max_speed: 5, max_acceleration: 5}
start: {position: [-10, 0]}
goal: {position: [10, 0]}
bounds: {min: [-14, -8], max: [14, 8]}
obstacles: [{polygon: [[0, -8], [0, 2.4]]}, {polygon: [[0, 3.6], [0, 8]]}])"},
                            Site{"Wall", R"(
vehicle: {radius: 0.2}
start: {position: [0, 0]}
goal: {position: [6, 0]}
obstacles: [{polygon: [[6.7, -3], [7, -3], [7, 3], [6.7, 3]]}])"}};

struct Copter {
  const char* name;
  Make make;
  Response response;

  friend std::ostream& operator<<(std::ostream& out, const Copter& copter) {
    return out << copter.name;
  }
};

constexpr std::array kCopters{
    Copter{"Prompt", Make::arducopter, Response::prompt},
    Copter{"Identified", Make::arducopter, Response::identified},
    Copter{"Px4Pid", Make::px4, Response::px4_pid},
    Copter{"SlowArduCopter", Make::arducopter, Response::slow_arducopter}};

/// m to spare, from obstacles, the fence and safety distances. Everyone in these sites stands.
double gap_of(const sim::Scenario& scenario, const Vec3& from, const Vec3& to) {
  const control::Options& options = scenario.controller;
  double gap = std::min(scenario.obstacle_gap(from, to),
                        fence_gap(to, scenario.bounds.min, scenario.bounds.max));
  for (const Track& track : scenario.people) {
    gap = std::min(gap, norm(track.waypoints.front().position - horizontal(to)) -
                            options.vehicle.radius - options.safety.distance);
  }
  return gap;
}

class Responses : public ::testing::TestWithParam<std::tuple<Site, Copter>> {};

TEST_P(Responses, ArriveWithoutContactOrIntrusion) {
  constexpr double kSettlingTime = 5;  // s after Berth has let go
  const auto& [site, copter] = GetParam();
  const TemporaryFolder folder;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    Bench bench(copter.make, copter.response);
    bench.scenario = sim::read_scenario(
        folder.write("site.yaml", site.yaml),
        std::array<std::string, 2>{"seed=" + std::to_string(seed), "controller.backend=cpu"});
    Vec3 before = bench.scenario.start.position;
    double least_gap = kInfinity;
    bench.after_tick = [&] {
      const Vec3& position = bench.mock.state.position;
      least_gap =
          std::min(least_gap, gap_of(bench.scenario, std::exchange(before, position), position));
    };
    bench.mock.hover_at(before);
    bench.finish();
    bench.run_for(kSettlingTime);

    const sim::Flight& flight = bench.record.flight;
    EXPECT_TRUE(flight.reached_goal() && flight.outcome() <= sim::Outcome::alarmed && least_gap > 0)
        << "seed " << seed << ": " << name_of(flight.outcome()) << " after "
        << flight.moments.back().time << " s, least gap " << least_gap << " m\n"
        << ::testing::PrintToString(notes_on(bench.record.scenario, flight));
  }
}

INSTANTIATE_TEST_SUITE_P(Fly, Responses,
                         ::testing::Combine(::testing::ValuesIn(kSites),
                                            ::testing::ValuesIn(kCopters)),
                         [](const auto& test) {
                           return std::string(std::get<Site>(test.param).name) + "On" +
                                  std::get<Copter>(test.param).name;
                         });

/// The eastward speed `seconds` after a step in the setpoint, from a hover.
double speed_after(Response response, double step, double seconds) {
  const VelocityLoop loop = make_velocity_loop(response);
  VehicleState state{};
  for (long i = std::lround(seconds / kResponseStep); i > 0; --i) loop(state, {step, 0, 0});
  return state.velocity[0];
}

TEST(MockResponse, TheIdentifiedOneAnswersAsTheSimulatorsModel) {
  sim::Scenario scenario;
  scenario.simulation.dynamics =
      io::read_dynamics_model(BERTH_SOURCE_DIR "/models/arducopter_velocity.yaml");
  scenario.controller.period = 0.2;
  sim::Plant plant(scenario);
  for (int period = 1; period <= 20; ++period) {
    plant.advance({1, 0, 0}, {});
    EXPECT_NEAR(speed_after(Response::identified, 1, 0.2 * period), plant.state().velocity[0],
                1e-9);
  }
}

TEST(MockResponse, EachAnswersAStepInItsOwnWay) {
  EXPECT_NEAR(speed_after(Response::prompt, 1, 0.5), 1 - std::exp(-1), 0.01);
  EXPECT_NEAR(speed_after(Response::identified, 1, 10), 0.97, 0.005);
  EXPECT_GT(speed_after(Response::px4_pid, 1, 2.5), 1.05);  // its integrator has wound up
  EXPECT_NEAR(speed_after(Response::px4_pid, 1, 30), 1, 0.005);
  EXPECT_NEAR(speed_after(Response::slow_arducopter, 5, 3), 2.9, 0.05);
  EXPECT_NEAR(speed_after(Response::slow_arducopter, 5, 10), 5, 0.005);
}

}  // namespace
}  // namespace berth::testing
