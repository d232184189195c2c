#include "berth/sweep/sweep.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>

#include "berth/sweep/progress_bar.h"
#include "command.h"

namespace berth::cli {
namespace {

void print(const sweep::Options& options, const sweep::Summary& summary) {
  const sweep::Progress& progress = summary.progress;
  fmt::print("{}: {} with {}\n", counted(progress.runs, "flight"),
             counted(summary.settings, "setting"), counted(summary.seeds, "seed"));
  if (progress.resumed > 0) fmt::print("  resumed   {} had been flown before\n", progress.resumed);
  fmt::print("  {} {} with {}{}\n", options.dry_run ? "estimate  about" : "flown     in",
             sweep::duration_text(summary.seconds), counted(summary.jobs, "job"),
             summary.ranks > 1 ? " on " + counted(summary.ranks, "rank") : "");
  for (const auto& [outcome, count] : summary.outcomes) fmt::print("  {:9} {}\n", outcome, count);
  for (const std::string& note : summary.notes) fmt::print("  note      {}\n", note);
  if (!options.dry_run) fmt::print("  report    {}\n", (options.out / "report.html").string());
  if (summary.errors > 0) {
    fmt::print(stderr, "berth: {} could not be flown; the error column of results.csv says why\n",
               counted(summary.errors, "flight"));
  }
}

void advise_and_end(int signal) {
  constexpr std::string_view kAdvice =
      "\nberth: interrupted; the same command resumes the sweep, unless it has --overwrite\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, kAdvice.data(), kAdvice.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void advise_on_interrupt() {
  // A script's background jobs ignore Ctrl-C, and must go on doing so.
  if (std::signal(SIGINT, SIG_IGN) != SIG_IGN) std::signal(SIGINT, advise_and_end);
}

struct Arguments {
  std::string file;
  std::string out;
  sweep::Options options;
};

ExitStatus run(const Arguments& arguments) {
  sweep::ProgressBar bar(stderr);
  sweep::Options options = arguments.options;
  options.file = arguments.file;
  options.out = arguments.out;
  options.on_progress = [&](const sweep::Progress& progress) { bar.show(progress); };
  if (!options.dry_run) advise_on_interrupt();
  const std::optional<sweep::Summary> summary = sweep::run(options);
  if (summary) print(options, *summary);
  return summary && summary->errors > 0 ? kFailed : kSuccess;
}

void declare(Command command) {
  Arguments& arguments = command.runs(run);
  sweep::Options& options = arguments.options;
  command.required("sweep", "YAML", &arguments.file, "Sweep file");
  command.optional("--jobs", "N", &options.jobs,
                   "Flights at once; by default one a core, or under mpirun one a rank");
  command.optional("--dry-run", "", &options.dry_run,
                   "Check every setting, count the flights and estimate the time; write nothing");
  command.optional("--overwrite", "", &options.overwrite,
                   "Discard the results in the folder; without it, they are resumed");
  command.optional("--set", "KEY=VALUE", &options.overrides,
                   "Set a key of the sweep file, as in seeds=5 or set.controller.samples=500");
  command.out(arguments.out, "results.csv");
  command.explain(R"(A sweep file names a scenario, and values for the keys of `berth sim --set`:
  scenario: crossing.yaml
  grid: {safety.threshold: [0.6, 0.8, 1.0], controller.samples: [500, 2000]}
  seeds: 20
A flight that does not arrive is a result, not a failure. docs/sweeps.md has the rest.)");
}

const Registration kSweep("sweep", "Fly scenarios over many settings and seeds", declare);

}  // namespace
}  // namespace berth::cli
