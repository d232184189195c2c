// Plans a scenario's whole flight at once, with no controller.
#pragma once

#include <string>
#include <vector>

#include "berth/io/output.h"
#include "berth/planner/planner.h"
#include "berth/sim/scenario.h"

namespace berth::sim {

struct PlanResult {
  Scenario scenario;  // lengthened, if need be, to last as long as the plan
  planner::Plan plan{};
  double solve_ms = 0;
  std::vector<std::string> notes{};
};

/// The planner is told every walk in advance. Whoever walks straight from the start to the end of
/// the simulation keeps walking after it. The arguments and errors are `read_scenario`'s.
PlanResult plan_flight(const std::filesystem::path& file, std::vector<std::string> overrides);

/// The most that anyone is predicted to feel, at 1,000 moments of the plan.
double peak_arousal(const PlanResult& result);

/// `trajectory.csv`, `summary.json` and `report.html`.
std::vector<io::OutputFile> plan_files(const PlanResult& result);

}  // namespace berth::sim
