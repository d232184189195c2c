#include <fmt/core.h>

#include "berth/io/input_error.h"
#include "berth/io/study_file.h"
#include "berth/report/fit_report.h"
#include "command.h"

namespace berth::cli {
namespace {

struct Arguments {
  std::vector<std::string> studies;
  std::string method{fit::name_of(fit::Method::attention)};
  fit::Options options;
  bool synthetic = false;
  std::string out;
};

fit::Options options_of(const Arguments& arguments) {
  const auto* name =
      std::find(fit::kMethodNames.begin(), fit::kMethodNames.end(), arguments.method);
  if (name == fit::kMethodNames.end()) {
    throw io::InputError("--method = " + arguments.method +
                         ": must be one of attention, mean, printed, least-squares");
  }
  fit::Options options = arguments.options;
  options.method = static_cast<fit::Method>(name - fit::kMethodNames.begin());
  if (const std::string fault = find_fault(options); !fault.empty())
    throw io::InputError("--" + fault);
  return options;
}

void print(const fit::Summary& summary) {
  if (summary.refusal.empty()) {
    const auto& [distance, height, climb, speed] = summary.model.coverage;
    fmt::print(
        "fitted to {} by the {} method\n",
        counted(summary.subjects.size(), summary.model.synthetic ? "synthetic subject" : "subject"),
        fit::name_of(summary.method));
    fmt::print("  fit      lag {:.2f} s; {} iterations; explains {:.0f}% of held-out variance\n",
               summary.lag, summary.likelihoods.size(), 100 * summary.held_out_gain);
    fmt::print("  covers   from {} m away, {} to {} m above the head, up to {} m/s\n", distance.low,
               height.low, height.high, speed);
    const auto felt_at = [&](double metres) { return summary.model.felt_on_approach(metres, 1); };
    fmt::print(
        "  scale    an approach at 1 m/s gives {:.2g} at 2 m, {:.2g} at 4 m and {:.2g} at 6 m; "
        "choose safety.threshold by these\n",
        felt_at(2), felt_at(4), felt_at(6));
  } else {
    fmt::print(stderr, "refused: {}\n", summary.refusal);
  }
  for (const std::string& note : summary.notes) fmt::print("  note     {}\n", note);
}

ExitStatus run(const Arguments& arguments) {
  const fit::Options options = options_of(arguments);
  const std::filesystem::path out = arguments.out;
  io::check_output_folder(out);
  const std::vector<std::filesystem::path> paths(arguments.studies.begin(),
                                                 arguments.studies.end());
  fit::Study study = io::read_study(paths);
  study.synthetic |= arguments.synthetic;

  const fit::Summary summary = fit::fit(study, options);
  auto files = report::fit_files(
      paths[0].filename().string() + (paths.size() > 1 ? " and more" : ""), summary);
  files.push_back({"arousal.yaml", io::fitted_yaml(summary, paths)});
  io::write_files(out, files);
  print(summary);
  if (summary.refusal.empty()) fmt::print("  model    {}\n", (out / "arousal.yaml").string());
  fmt::print("  report   {}\n", (out / "report.html").string());
  return summary.refusal.empty() ? kSuccess : kFailed;
}

void declare(Command command) {
  Arguments& arguments = command.runs(run);
  fit::Options& options = arguments.options;
  command.required("study", "FILE", &arguments.studies,
                   "Study tables, or YAML manifests of raw recordings");
  command.optional("--method", "NAME", &arguments.method,
                   "attention or mean; for comparison only, printed or least-squares");
  command.optional("--lag", "SECONDS", &options.lag,
                   "The response's lag; else 0 to 4 s is searched");
  command.optional("--range", "METRES", &options.range, "Where arousal ends; else 15, 20 or 30 m");
  command.optional("--components", "N", &options.components, "Gaussians in the distracted state");
  command.optional("--iterations", "N", &options.most_iterations, "The most iterations of EM");
  command.optional("--synthetic", "", &arguments.synthetic,
                   "Mark the model: no person was measured");
  command.out(arguments.out, "arousal.yaml");
}

const Registration kFit("fit", "Fit an arousal model to a study", declare);

}  // namespace
}  // namespace berth::cli
