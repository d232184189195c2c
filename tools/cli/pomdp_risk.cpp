#include <fmt/core.h>

#include "berth/io/learner_file.h"
#include "berth/io/pomdp_file.h"
#include "pomdp.h"

namespace berth::cli {
namespace {

struct Arguments {
  std::string file;
  pomdp::RiskOptions risk;
  pomdp::LoopOptions loop;
  std::string terminal;
  std::optional<double> exploration;
  std::optional<int> grid;
  std::string out;
};

ExitStatus run(const Arguments& arguments) {
  const pomdp::Problem problem = io::read_pomdp(arguments.file);
  const pomdp::Model model = checked(arguments.file, pomdp::model_of, problem);
  pomdp::RiskOptions risk =
      arguments.loop.learns ? for_learning(arguments.risk, model) : arguments.risk;
  risk.exploration = arguments.exploration.value_or(risk.exploration);
  risk.grid = arguments.grid.value_or(risk.grid);
  const pomdp::Matrix terminal = io::parse_rows("--terminal", arguments.terminal, problem.states());
  for (const double value : terminal.values())
    risk.terminal_costs.push_back(-problem.as_stated(value));
  io::check_output_folder(arguments.out);

  pomdp::LoopOptions options = arguments.loop;
  options.watcher = progress_lines();
  const pomdp::Loop loop = checked(arguments.file, pomdp::close_loop, model, risk, options);
  report::PomdpReport report =
      report::risk_report(title_of(arguments.file), problem, risk, options, loop);
  std::string headline =
      fmt::format("value {:.10g} over {} steps at gamma {}\n  window   {:.4g} a step in simulation",
                  problem.as_stated(0 - loop.plan.cost), risk.horizon, risk.gamma,
                  problem.as_stated(loop.evaluation.reward));
  if (arguments.loop.learns) {
    pomdp::Problem learned = problem_of(loop.model);
    learned.is_cost = problem.is_cost;
    report.files.push_back(
        {"model.POMDP", io::pomdp_text(learned, "Estimated in closed loop from a SIMULATION of " +
                                                    title_of(arguments.file))});
    headline += fmt::format("\n  errors   {:.3f} in transitions, {:.3f} in emissions",
                            loop.curve.back().transition_error, loop.curve.back().emission_error);
  }
  return deliver(arguments.out, std::move(report), loop.plan.policy, headline);
}

}  // namespace

void declare_pomdp_risk(Command command) {
  Arguments& arguments = command.runs(run);
  command.required("file", "POMDP", &arguments.file, "Problem in Cassandra's format");
  command.optional("--gamma", "COST", &arguments.risk.gamma,
                   "The smaller, the more averse to risk");
  command.optional("--horizon", "N", &arguments.risk.horizon, "Steps to plan for");
  command.optional("--terminal", "A,B,...", &arguments.terminal,
                   "Each state's final reward, or cost if the file has costs");
  command.optional("--exploration", "CHANCE", &arguments.exploration,
                   "The least chance of each action: 0, or up to 0.1 with --learn");
  command.optional("--grid", "N", &arguments.grid,
                   "Plan at multiples of 1/N: 0 for exactly, or up to 8 with --learn");
  command.optional("--window", "N", &arguments.loop.window, "Steps that the policy looks back");
  command.optional("--learn", "", &arguments.loop.learns,
                   "Estimate the transitions and emissions while acting");
  command.optional("--steps", "N", &arguments.loop.steps, "Steps to simulate");
  command.optional("--seed", "N", &arguments.loop.seed, "Seed of the simulation");
  command.out(arguments.out, "policy.alpha");
}

}  // namespace berth::cli
