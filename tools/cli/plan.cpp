#include <fmt/core.h>

#include <cmath>
#include <string_view>

#include "berth/sim/planning.h"
#include "scenario_arguments.h"

namespace berth::cli {
namespace {

/// Rounded down, since each is a lower bound. What the scene has none of is left out.
void print_clearance(const planner::Certificate& certificate) {
  std::string_view label = "clear";
  for (const auto& [gap, what] : {std::pair{certificate.obstacle_gap, "from obstacles"},
                                  {certificate.fence_gap, "from the geofence and the ground"},
                                  {certificate.people_gap, "beyond people's safety distance"}}) {
    if (!std::isfinite(gap)) continue;
    fmt::print("  {:<8} {:.3f} m {}\n", label, std::floor(1000 * gap) / 1000, what);
    label = "";
  }
}

void print(const sim::PlanResult& result) {
  const sim::Scenario& scenario = result.scenario;
  const planner::Plan& plan = result.plan;
  if (plan.ok()) {
    const std::size_t curves = plan.trajectory.segments.size();
    fmt::print("certified a flight of {:.2f} s in {} {}\n", plan.trajectory.duration(), curves,
               curves == 1 ? "curve" : "curves");
    fmt::print("  cost     {:.3f} s with the arousal penalty\n", plan.cost);
    print_clearance(plan.certificate);
    if (!scenario.people.empty()) {
      fmt::print("  arousal  {:.2f} at its peak, against a threshold of {:.2f}\n",
                 sim::peak_arousal(result), scenario.threshold);
      fmt::print("  model    {}\n", scenario.model_source);
    }
  } else {
    fmt::print("no plan: {}\n", plan.reason);
  }
  fmt::print("  search   {:.2f} ms\n", result.solve_ms);
  for (const std::string& note : result.notes) fmt::print("  note     {}\n", note);
}

ExitStatus run(const ScenarioArguments& arguments) {
  const std::filesystem::path out = arguments.out;
  io::check_output_folder(out);
  const sim::PlanResult result = sim::plan_flight(arguments.scenario, arguments.overrides);
  io::write_files(out, plan_files(result));
  print(result);
  fmt::print("  report   {}\n", (out / "report.html").string());
  return result.plan.ok() ? kSuccess : kFailed;
}

void declare(Command command) { command.runs(run).declare(command); }

const Registration kPlan("plan", "Plan a certified flight through a scenario", declare);

}  // namespace
}  // namespace berth::cli
