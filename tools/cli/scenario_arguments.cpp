#include "scenario_arguments.h"

#include "berth/io/input_error.h"

namespace berth::cli {
namespace {

constexpr const char* kExample = R"(A scenario needs only start and goal. Units are SI, with z up:
  start: {position: [-10, 0]}    # two numbers fly level, three in 3-D
  goal: {position: [10, 0]}
  people: [{position: [0, 0.3], velocity: [-1, 0]}]
  crowd: {tracks: crowd.csv}     # columns t, id, x, y
  obstacles: [{disc: {center: [4, -4], radius: 1}}, {polygon: [[0, 2], [1, 2], [1, 5]]}]
  safety: {threshold: 1, distance: 0.6}
docs/scenarios.md has every key.)";

// A crowd could well be called people.csv or trajectory.csv.
void expect_to_spare(const std::filesystem::path& input, const std::filesystem::path& out) {
  for (const char* name : {"trajectory.csv", "people.csv"}) {
    std::error_code absent;
    if (!equivalent(input, out / name, absent)) continue;
    throw io::InputError("--out " + out.string() + ": " + name +
                         " there is an input of this flight, and the name of an output. Choose "
                         "another folder.");
  }
}

}  // namespace

void ScenarioArguments::declare(Command& command) {
  command.required("scenario", "YAML", &scenario, "Scenario file");
  command.overrides(overrides);
  command.out(out, "trajectory.csv");
  command.explain(kExample);
}

sim::Scenario ScenarioArguments::read() const {
  sim::Scenario found = sim::read_scenario(scenario, overrides);
  io::check_output_folder(out);
  expect_to_spare(found.crowd_file, out);
  return found;
}

}  // namespace berth::cli
