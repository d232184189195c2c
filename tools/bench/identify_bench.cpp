// Identifies synthetic ten-minute logs from memory.

#include <benchmark/benchmark.h>

#include "identify/synthetic_flight.h"

namespace berth {
namespace {

identify::Log ten_minutes(const benchmark::State& state) {
  testing::SyntheticFlight flight{
      .vehicle = testing::vehicle_with({.gain = 1.05, .lag = 0.15, .drag = 0.1}, 0.12, 5),
      .seconds = 600,
      .interval = 1 / static_cast<double>(state.range(0)),
      .noise = 0.05};
  flight.vehicle.axes = static_cast<int>(state.range(1));
  return flight.log();
}

void from_memory(benchmark::State& state) {
  const std::array logs{ten_minutes(state)};
  while (state.KeepRunning()) {
    if (identify::identify(logs).outcome != identify::Outcome::identified)
      state.SkipWithError("nothing was identified");
  }
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"Hz", "axes"})->ArgsProduct({{25, 100, 400}, {2, 3}});
  benchmark->Unit(benchmark::kMillisecond);
}

BENCHMARK(from_memory)->Apply(sizes);

}  // namespace
}  // namespace berth

BENCHMARK_MAIN();
