#include "hidden_state_settings.h"

#include <cmath>

#include "berth/io/pomdp_file.h"

namespace berth::sim {
namespace {

using io::Yaml;

/// A list in the order of `names`, or a number under each of them.
std::vector<double> read_named(const Yaml& block, const std::vector<std::string>& names,
                               const Range& range) {
  std::vector<double> numbers;
  if (block.is_list()) {
    for (const Yaml& item : block.items()) numbers.push_back(item.number(range));
    if (numbers.size() != names.size()) {
      block.reject("must have " + std::to_string(names.size()) + " numbers, as the model has");
    }
  } else {
    for (const std::string& name : names) numbers.push_back(block.required(name).number(range));
  }
  return numbers;
}

}  // namespace

void read_hidden_state(const Yaml& file, Scenario& scenario) {
  const Yaml block = file["hidden_state"];
  if (!block.exists()) return;
  const Yaml model_file = block.required("model");
  const pomdp::Problem problem = io::read_pomdp(model_file.path());
  std::string error;
  std::optional<pomdp::Model> model = model_of(problem, error);
  if (!model) model_file.reject(error);

  const Yaml policy_file = block.required("policy");
  const bool has_policy = policy_file.text() != "none";
  pomdp::ThresholdOptions options{
      std::move(*model),
      has_policy ? io::read_alpha(policy_file.path("none"), problem) : policy_of(problem.reward),
      read_named(block.required("thresholds"), problem.names.actions, control::kThresholdRange),
      {}};
  for (const Yaml& edge : block.required("conductance_edges").items()) {
    options.conductance_edges.push_back(edge.number({-1e6, 1e6}));
  }
  if (const Yaml exposures = block["exposures"]; exposures.exists()) {
    options.exposures = read_named(exposures, problem.names.actions, {0, 1e6});
  }
  const auto adaptive = pomdp::AdaptiveThreshold::create(std::move(options), error);
  if (!adaptive) block.reject(error);

  const Yaml step = block.required("step");
  const double periods = step.number({0.001, 1000}) / scenario.controller.period;
  if (std::abs(periods / std::round(periods) - 1) > 1e-6) {
    step.reject("must be a multiple of simulation.period");
  }
  const Yaml dropout = block["dropout"];
  scenario.hidden_state = {
      *adaptive,
      has_policy,
      model_file.path().filename().string(),
      static_cast<int>(std::lround(periods)),
      dropout.exists() ? dropout.number({0, 1}) : 0,
      read_named(block.required("penalties"), problem.names.states, {-1e6, 1e6})};
  if (!has_policy) return;
  // Whatever has no signal to go on, such as the planner, is then cautious too.
  scenario.threshold = adaptive->meet().threshold;
  if (file["safety.threshold"].exists()) {
    scenario.notes.emplace_back(
        "safety.threshold is not used: hidden_state.policy sets each person's.");
  }
}

}  // namespace berth::sim
