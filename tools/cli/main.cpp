#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <iostream>

#include "berth/io/input_error.h"
#include "commands.h"

int main(int argc, char** argv) try {
  using namespace berth::cli;
  CLI::App app("Flies a drone so that the people nearby feel safe.", "berth");
  app.set_version_flag("--version", BERTH_VERSION);
  app.require_subcommand(1);
  app.footer("Exit status: 0 success; 1 it ran, but the mission failed; 2 bad input.");

  SimArguments sim;
  CLI::App& command = *app.add_subcommand("sim", "Fly a scenario in the simulator");
  command.add_option("scenario", sim.scenario, "Scenario file")->required()->type_name("YAML");
  command
      .add_option("--set", sim.overrides, "Set a key of the scenario, as in safety.threshold=0.8")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_option("--out", sim.out, "Folder for trajectory.csv, summary.json and report.html")
      ->type_name("DIR")
      ->capture_default_str();

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kBadInput;
  }
  return run_sim(sim);
} catch (const berth::io::InputError& error) {
  std::cerr << "berth: " << error.what() << '\n';
  return berth::cli::kBadInput;
} catch (const std::exception& error) {
  std::cerr << "berth: " << error.what() << '\n';
  return berth::cli::kFailed;
}
