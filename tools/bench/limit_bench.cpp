// The least time in which this processor could do an update's motion pass, which no sample escapes:
// its instructions, counted, at the highest rate that the processor reaches.
#include <benchmark/benchmark.h>

#include "berth/control/kernel/motion_costs.h"
#include "counted.h"
#include "cpu_scorer.h"
#include "peak_rate.h"
#include "problem_writer.h"

namespace {

using namespace berth;
using control::InstructionSet;
using control::Options;

double instructions_per_sample(const Options& options) {
  const auto airframe = control::make_airframe(options);
  control::ProblemWriter writer(options, *airframe);
  const std::vector<float> plan(2 * static_cast<std::size_t>(options.horizon));
  control::Status status;
  const control::Problem& problem = writer.write({}, {.goal = {20, 0, 0}}, plan, 0, status);
  bench::Counted::instructions = 0;
  control::motion_cost_of<dynamics::DoubleIntegrator<2>, bench::Counted>(problem,
                                                                         bench::Counted::varying());
  return static_cast<double>(bench::Counted::instructions);
}

void limit(benchmark::State& state, const Options& options, InstructionSet instruction_set,
           bench::Arithmetic* arithmetic) {
  if (find_cpu_kernels(control::make_airframe(options)->kernels(), instruction_set) == nullptr)
    return state.SkipWithError("this processor lacks it");
  double done = 0;
  while (state.KeepRunning()) done += arithmetic(10'000);
  const double per_sample = instructions_per_sample(options);
  state.counters["instructions_a_step"] = per_sample / options.horizon;
  state.counters["lane_instructions"] = {done, benchmark::Counter::kIsRate};
  state.counters["limit"] = {done / (per_sample * options.samples),
                             benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
}

#ifdef __x86_64__
BENCHMARK_CAPTURE(limit, dissertation_avx512, Options::dissertation(), InstructionSet::avx512,
                  bench::arithmetic_avx512);
BENCHMARK_CAPTURE(limit, default_avx512, {}, InstructionSet::avx512, bench::arithmetic_avx512);
BENCHMARK_CAPTURE(limit, dissertation_avx2, Options::dissertation(), InstructionSet::avx2,
                  bench::arithmetic_avx2);
BENCHMARK_CAPTURE(limit, default_avx2, {}, InstructionSet::avx2, bench::arithmetic_avx2);
#else
BENCHMARK_CAPTURE(limit, dissertation_neon, Options::dissertation(), InstructionSet::neon,
                  bench::arithmetic_baseline);
BENCHMARK_CAPTURE(limit, default_neon, {}, InstructionSet::neon, bench::arithmetic_baseline);
#endif

}  // namespace

BENCHMARK_MAIN();
