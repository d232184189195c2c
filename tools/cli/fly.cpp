#include "berth/flight/fly.h"

#include <fmt/chrono.h>

#include <csignal>
#include <ctime>
#include <iostream>

#include "berth/io/input_error.h"
#include "command.h"
#include "flight_results.h"
#include "scenario_arguments.h"

namespace berth::cli {
namespace {

std::atomic<bool> interrupted{false};

void stop_on_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    std::signal(number, [](int) { interrupted = true; });
  }
  std::signal(SIGPIPE, SIG_IGN);  // Ctrl-C ends the reader of a pipe too
}

// A real flight cannot be flown again, and the next command would replace its files.
std::filesystem::path archive_for(const sim::Flight& flight, const std::filesystem::path& out) {
  if (!flight.moments.front().update) return {};
  return out / "flights" / fmt::format("{:%Y-%m-%dT%H%M%SZ}", fmt::gmtime(std::time(nullptr)));
}

struct Arguments : ScenarioArguments {
  flight::Options options;
};

ExitStatus run(const Arguments& arguments) {
  sim::Scenario scenario = arguments.read();
  flight::prepare(scenario, arguments.options);
  std::string error;
  const auto pilot = pilot::Pilot::create(scenario.controller, scenario.pilot, error);
  if (!pilot) throw io::InputError(arguments.scenario + ": " + error);

  stop_on_signals();
  const flight::Record record = flight::fly(
      scenario, arguments.options, *pilot,
      [](const std::string& news) { std::cerr << news + '\n'; }, interrupted);
  return leave_results(arguments.out, record.scenario, record.flight,
                       summarise(record.scenario, pilot->controller(), record.flight),
                       archive_for(record.flight, arguments.out));
}

void declare(Command command) {
  Arguments& arguments = command.runs(run);
  flight::Options& options = arguments.options;
  arguments.declare(command);
  command.required("--link", "URL", &options.link,
                   "udp:HOST:PORT (listens), udpout:HOST:PORT, tcp:HOST:PORT or serial:PATH:BAUD");
  command.optional("--people", "[HOST:]PORT", &options.people,
                   "Listen for people on this UDP port, by default on 127.0.0.1");
  command.optional("--system", "ID", &options.system, "The vehicle; by default the first heard");
  command.optional("--engage", "", &options.engage,
                   "Put a flying vehicle in GUIDED or OFFBOARD; otherwise the pilot does");
  command.optional("--takeoff", "", &options.takeoff, "Engage, and take off once armed");
  command.optional("--arm", "", &options.arm, "Arm the vehicle, for --takeoff");
  command.optional("--start-here", "", &options.start_here,
                   "Move the scenario so that it starts where the vehicle is");
  command.optional("--wait", "S", &options.wait, "Give up if the vehicle is not ready by then");
  command.optional("--state-timeout", "S", &options.state_timeout, "Stop if the state is older");
  command.optional("--people-timeout", "S", &options.people_timeout,
                   "Stop if the people are older");
  command.optional("--deadline", "S", &options.deadline, "Stop if a setpoint is later");
  command.optional("--jump", "M", &options.jump, "Stop if the position jumps further");
  command.explain(R"(By default it waits for the pilot to take off and select GUIDED or OFFBOARD.
Ctrl-C stops the vehicle, a change of mode takes it back, and Berth never lands.
Positions are metres east and north in the autopilot's local frame.
Each datagram to --people holds everyone in view:
  {"time": 12.3, "people": [{"id": 7, "position": [4, 0.5], "velocity": [-1.2, 0]}]}
Read docs/flight.md before flying a real vehicle.)");
}

const Registration kFly("fly", "Fly a scenario on an ArduPilot or PX4 copter", declare);

}  // namespace
}  // namespace berth::cli
