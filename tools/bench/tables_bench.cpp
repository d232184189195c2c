// Reading each kind of table, at a usual size and at ten times it.
#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "berth/io/crowd_file.h"
#include "berth/io/eda_file.h"
#include "berth/io/flight_log_file.h"
#include "berth/io/learner_file.h"
#include "berth/io/study_file.h"

namespace berth {
namespace {

namespace fs = std::filesystem;

/// `row` formats a time, a name that is shared by every hundredth row, and a measurement.
void read_table(benchmark::State& state, std::string_view header, std::string_view row,
                void (*read)(const fs::path&)) {
  const fs::path path = fs::temp_directory_path() / fmt::format("berth-table-{}.csv", getpid());
  std::ofstream file(path);
  file << header << '\n';
  for (int i = 0; i < state.range(0); ++i)
    file << fmt::format(fmt::runtime(row), i / 32.0, i % 100, (2000 + i % 977) / 1000.0) << '\n';
  file.close();
  for ([[maybe_unused]] const auto pass : state) read(path);
  state.SetItemsProcessed(state.iterations() * state.range(0));
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(fs::file_size(path)));
  fs::remove(path);
}

void recording(const fs::path& path) { benchmark::DoNotOptimize(io::read_eda(path)); }
void crowd(const fs::path& path) { benchmark::DoNotOptimize(io::read_tracks(path, std::nullopt)); }
void study(const fs::path& path) { benchmark::DoNotOptimize(io::read_study(std::array{path})); }
void steps(const fs::path& path) { benchmark::DoNotOptimize(io::read_step_log(path)); }
void flight(const fs::path& path) {
  benchmark::DoNotOptimize(
      io::read_flight_logs(std::array{path}, {{"x", "y"}, {"vx", "vy"}, {"ux", "uy"}}));
}

void sizes(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("rows")->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(read_table, recording, "time,eda_uS", "{0},{2}", recording)->Apply(sizes);
BENCHMARK_CAPTURE(read_table, crowd, "t,id,x,y", "{0},p{1},{2},-{2}", crowd)->Apply(sizes);
BENCHMARK_CAPTURE(read_table, study, "subject,t,x,y,z,vx,vy,vz,arousal",
                  "s{1},{0},{2},-{2},{2},{2},-{2},{2},{2}", study)
    ->Apply(sizes);
BENCHMARK_CAPTURE(read_table, step_log, "observation,action,reward", "{1},a{1},{2}", steps)
    ->Apply(sizes);
BENCHMARK_CAPTURE(read_table, flight_log, "t,x,y,z,vx,vy,vz,ux,uy,uz",
                  "{0},{2},-{2},{2},{2},-{2},{2},{2},-{2},{2}", flight)
    ->Apply(sizes);

}  // namespace
}  // namespace berth

BENCHMARK_MAIN();
