// Times one update through the C interface and through C++, on the CPU, hovering in the same scene.
// The arguments are the samples and the people.
#include <benchmark/benchmark.h>

#include <cmath>
#include <vector>

#include "berth/control/controller.h"
#include "control/c_handles.h"

namespace {

using namespace berth;

/// People on a spiral, 20 m² each.
template <class AnyPerson>
std::vector<AnyPerson> crowd(std::int64_t count) {
  std::vector<AnyPerson> people(count);
  double turn = 1;
  for (AnyPerson& person : people) {
    person.position[0] = 2.5 * std::sqrt(turn) * std::cos(2.4 * turn);
    person.position[1] = 2.5 * std::sqrt(turn) * std::sin(2.4 * turn);
    ++turn;
  }
  return people;
}

void from_c(benchmark::State& state) {
  const testing::COptions options = testing::quick_options();
  berth_options_set(options.get(), "samples", static_cast<double>(state.range(0)));
  const testing::CController controller(berth_create(options.get()));
  const auto people = crowd<berth_person>(state.range(1));
  const berth_input input{
      0,       {0, 0, 2}, {},      {-20, 10, 2}, 1,      people.data(), people.size(),
      nullptr, 0,         nullptr, nullptr,      nullptr};
  berth_output output;
  while (state.KeepRunning()) berth_update(controller.get(), &input, &output);
}

void hover_among(benchmark::State& state, const std::vector<Person>& people) {
  std::string error;
  const auto controller = control::Controller::create(
      {.samples = static_cast<int>(state.range(0)), .backend = control::Backend::cpu}, error);
  const control::Input input{.state = {{0, 0, 2}}, .goal = {-20, 10, 2}, .people = people};
  control::Output output;
  while (state.KeepRunning()) controller->update(input, output);
}

void from_cxx(benchmark::State& state) { hover_among(state, crowd<Person>(state.range(1))); }

void with_own_thresholds(benchmark::State& state) {
  auto people = crowd<Person>(state.range(1));
  double turn = 0;
  for (Person& person : people) {
    person.threshold = 1 + 0.3 * std::sin(++turn);
    person.head_height = 1.6 + 0.3 * std::cos(turn);
  }
  hover_among(state, people);
}

void scenes(benchmark::internal::Benchmark* benchmark) {
  benchmark->Args({64, 1})->Args({2000, 1})->Args({2000, 8})->Args({2000, 1000});
  benchmark->Iterations(2000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK(from_c)->Apply(scenes);
BENCHMARK(from_cxx)->Apply(scenes);
BENCHMARK(with_own_thresholds)->Apply(scenes);

}  // namespace

BENCHMARK_MAIN();
