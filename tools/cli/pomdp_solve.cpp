#include <fmt/core.h>

#include "berth/io/pomdp_file.h"
#include "pomdp.h"

namespace berth::cli {
namespace {

constexpr int kStepsShown = 60;

struct Arguments {
  std::string file;
  std::string method = "point-based";
  pomdp::SolveOptions options;
  std::string out;
};

ExitStatus run(const Arguments& arguments) {
  pomdp::SolveOptions options = arguments.options;
  if (arguments.method == "qmdp") {
    options.method = pomdp::SolveMethod::qmdp;
  } else if (arguments.method != "point-based") {
    throw io::InputError("--method " + arguments.method + ": must be point-based or qmdp");
  }
  const pomdp::Problem problem = io::read_pomdp(arguments.file);
  io::check_output_folder(arguments.out);
  const pomdp::Solution solution = checked(arguments.file, pomdp::solve, problem, options);
  const auto episode = play(problem, solution.policy, kStepsShown, options.seed);
  return deliver(
      arguments.out,
      report::solve_report(title_of(arguments.file), problem, options, solution, episode),
      solution.policy,
      fmt::format(
          "value {:.7g}, within {:.2g} of the optimum\n  search   {} after {:.3f} s; {} vectors",
          problem.as_stated(solution.value), solution.upper - solution.lower,
          report::name_of(solution.ending), solution.seconds, solution.policy.vectors.size()));
}

}  // namespace

void declare_pomdp_solve(Command command) {
  Arguments& arguments = command.runs(run);
  pomdp::SolveOptions& options = arguments.options;
  command.required("file", "POMDP", &arguments.file, "Problem in Cassandra's format");
  command.optional("--method", "NAME", &arguments.method, "point-based or qmdp");
  command.optional("--horizon", "N", &options.horizon,
                   "Steps to plan for; needed if the discount is 1");
  command.optional("--precision", "SHARE", &options.precision,
                   "Stop when the bounds are this close, relative to the value");
  command.optional("--time-limit", "SECONDS", &options.time_limit,
                   "Search this long unless the bounds meet. Without it: until the value settles, "
                   "or for 10 s");
  command.optional("--seed", "N", &options.seed, "Seed of the search");
  command.out(arguments.out, "policy.alpha");
}

}  // namespace berth::cli
