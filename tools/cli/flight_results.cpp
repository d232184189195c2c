#include "flight_results.h"

#include <fmt/core.h>

#include <cmath>

namespace berth::cli {
namespace {

void print(const sim::Scenario& scenario, const sim::Summary& summary) {
  fmt::print("{} after {:.1f} s", name_of(summary.outcome), summary.flight_s);
  if (std::isfinite(summary.path_m)) fmt::print(" and {:.1f} m", summary.path_m);
  if (summary.outcome != sim::Outcome::arrived && summary.reached_goal) fmt::print(", at the goal");
  fmt::print("\n");
  if (std::isfinite(summary.nearest_person_m)) {
    fmt::print(
        "  people   nearest {:.2f} m; peak arousal {:.2f} against {}; alarmed for {:.1f} s\n",
        summary.nearest_person_m, summary.peak_arousal,
        scenario.has_common_threshold() ? text_of(scenario.threshold) : "their own thresholds",
        summary.alarmed_s);
    fmt::print("  model    {}\n", scenario.model_source);
  }
  if (std::isfinite(summary.reward)) fmt::print("  reward   {:.3f}\n", summary.reward);
  fmt::print("  update   p50 {:.3f} ms, p99 {:.3f} ms on {} ({})\n", summary.update_ms.p50,
             summary.update_ms.p99, summary.backend, summary.device);
  for (const std::string& note : summary.notes) fmt::print("  note     {}\n", note);
}

}  // namespace

ExitStatus leave_results(const std::filesystem::path& out, const sim::Scenario& scenario,
                         const sim::Flight& flight, const sim::Summary& summary,
                         const std::filesystem::path& archive) {
  const std::vector<io::OutputFile> files = result_files(scenario, flight, summary);
  if (!archive.empty()) io::write_files(archive, files);
  io::write_files(out, files);
  print(scenario, summary);
  if (!archive.empty()) fmt::print("  kept     {}\n", archive.string());
  fmt::print("  report   {}\n", (out / "report.html").string());
  return summary.has_arrived() ? kSuccess : kFailed;
}

}  // namespace berth::cli
