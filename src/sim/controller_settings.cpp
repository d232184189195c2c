#include "controller_settings.h"

#include "berth/dynamics/linear_motion.h"
#include "berth/io/arousal_file.h"
#include "berth/io/dynamics_file.h"

namespace berth::sim {
namespace {

using control::Backend;
using control::InstructionSet;
using control::Options;
using io::Yaml;

constexpr double kDefaultPeriod = 0.1;
constexpr Range kPeriodRange{0.001, 2};
constexpr Range kSeedRange{0, 9e15};  // whole numbers that a `double` holds exactly

Yaml key_of(const Yaml& file, std::string_view setting) {
  if (setting == "period") return file["simulation.period"];
  const bool is_top_level = setting.starts_with("vehicle.") || setting.starts_with("safety.");
  return is_top_level ? file[setting] : file["controller"][setting];
}

void read_setting(const Yaml& value, const Setting& setting) {
  if (!value.exists()) return;
  const Range range = setting.name == "period" ? kPeriodRange : setting.range;
  setting.set(setting.is_whole() ? static_cast<double>(value.integer(range)) : value.number(range));
}

void read_numbers(const Yaml& file, Options& options) {
  for (const Setting& setting : settings_of(options))
    read_setting(key_of(file, setting.name), setting);
  if (file["seed"].exists()) options.seed = file["seed"].integer(kSeedRange);
}

/// Empty for the double integrator.
std::optional<dynamics::LinearModel> read_model(const Yaml& name, int axes) {
  if (!name.exists() || name.text() == "double_integrator") return std::nullopt;
  dynamics::LinearModel model = io::read_dynamics_model(name.path("double_integrator"));
  if (const std::string fault = find_fault(model, axes); !fault.empty()) name.reject(fault);
  return model;
}

void read_dynamics(const Yaml& file, Scenario& scenario) {
  const int axes = scenario.controller.axes;
  const auto model = read_model(file["vehicle.dynamics"], axes);
  if (model) scenario.controller.dynamics = *model;
  const Yaml plant = file["simulation.dynamics"];
  scenario.simulation.dynamics = plant.exists() ? read_model(plant, axes) : model;
  const auto command_of = [](const std::optional<dynamics::LinearModel>& any) {
    return any ? any->command : dynamics::Command::acceleration;
  };
  if (command_of(model) != command_of(scenario.simulation.dynamics)) {
    plant.reject(
        "must take the same kind of command, acceleration or velocity, as vehicle.dynamics");
  }
}

void read_noise(const Yaml& noise, Options& options) {
  if (!noise.exists()) return;
  const std::vector<Yaml> axes = noise.is_list() ? noise.items() : std::vector(options.axes, noise);
  if (std::ssize(axes) != options.axes) noise.reject("must be one number, or one for each axis");
  options.sampling.noise = make_vec<3>(
      [&](int axis) { return axis < options.axes ? axes[axis].number(control::kNoiseRange) : 0; });
}

void read_arousal_model(const Yaml& model, Scenario& scenario) {
  scenario.model_source = "built in";
  if (model.exists()) {
    scenario.controller.safety.model = io::read_arousal_model(model.path());
    scenario.model_source = model.path().filename().string();
  }
  if (scenario.controller.safety.model.synthetic) {
    scenario.model_source += ", fitted to a synthetic study: no person was measured";
  }
}

void read_planner(const Yaml& file, Scenario& scenario) {
  using pilot::Planning;
  scenario.pilot.planning = file["controller.warm_start"].choice(
      {{"planner", Planning::on_request}, {"none", Planning::none}},
      scenario.preset == "default" ? Planning::on_request : Planning::none);
  planner::Options& options = scenario.pilot.planner;
  for (const Setting& setting : settings_of(options))
    read_setting(file["planner"][setting.name], setting);
  if (const std::string fault = find_fault(options); !fault.empty()) file["planner"].reject(fault);
}

}  // namespace

void read_controller_settings(const Yaml& file, Scenario& scenario) {
  Options& options = scenario.controller;
  const int axes = options.axes;
  if (file["controller.preset"].choice({{"default", false}, {"dissertation", true}}, false)) {
    scenario.preset = "dissertation";
    options = Options::dissertation();
  } else {
    options.delay = scenario.simulation.delay;
  }
  options.axes = axes;
  options.period = kDefaultPeriod;
  read_dynamics(file, scenario);
  options.backend = file["controller.backend"].choice(
      {{"auto", Backend::automatic}, {"cpu", Backend::cpu}, {"cuda", Backend::cuda}},
      Backend::automatic);
  options.instruction_set =
      file["controller.instruction_set"].choice({{"auto", InstructionSet::best},
                                                 {"sse2", InstructionSet::sse2},
                                                 {"avx2", InstructionSet::avx2},
                                                 {"avx512", InstructionSet::avx512},
                                                 {"neon", InstructionSet::neon}},
                                                InstructionSet::best);
  read_numbers(file, options);
  read_noise(file["controller.sampling.noise"], options);
  read_arousal_model(file["safety.model"], scenario);
  read_planner(file, scenario);

  // What is left are the rules that join several settings.
  if (const std::string fault = find_fault(options); !fault.empty())
    file["controller"].reject(fault);
}

}  // namespace berth::sim
