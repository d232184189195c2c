// Flies random pockets and mazes with and without warm starts, and counts the arrivals.
#include <benchmark/benchmark.h>

#include "berth/sim/results.h"
#include "pilot/courses.h"

namespace {

using berth::pilot::Planning;
using berth::testing::Course;

void fly(benchmark::State& state, Course (*make)(std::uint64_t), Planning planning) {
  std::uint64_t seed = 0;
  double arrived = 0;
  double touched = 0;
  double seconds = 0;
  double alarmed = 0;
  double jerk = 0;
  while (state.KeepRunning()) {
    berth::sim::Scenario scenario = berth::testing::scenario_of(make(++seed));
    scenario.controller.seed = seed;
    scenario.pilot.planning = planning;
    const berth::sim::Summary summary = simulate(scenario).summary;
    const bool has_arrived = summary.has_arrived();
    arrived += has_arrived ? 1 : 0;
    seconds += has_arrived ? summary.flight_s : 0;
    alarmed += summary.alarmed_s;
    jerk += summary.rms_jerk;
    touched += summary.outcome >= berth::sim::Outcome::intruded ? 1 : 0;
  }
  state.counters = {{"arrived", arrived},
                    {"touched", touched},
                    {"flight_s", seconds / std::max(arrived, 1.0)},
                    {"alarmed_s", {alarmed, benchmark::Counter::kAvgIterations}},
                    {"rms_jerk", {jerk, benchmark::Counter::kAvgIterations}}};
}

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (const auto& [name, planning] :
       {std::pair{"planner", Planning::on_request}, {"none", Planning::none}}) {
    for (const auto& [kind, make] : berth::testing::kCourseKinds) {
      benchmark::RegisterBenchmark((std::string(kind) + "/warm_start=" + name).c_str(), fly, make,
                                   planning)
          ->Iterations(100)
          ->Unit(benchmark::kMillisecond);
    }
  }
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
