#include "mind_results.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "berth/io/table.h"

namespace berth::sim {

std::string people_csv(const Scenario& scenario, const MindRecord& record) {
  const std::vector<std::string>& states =
      scenario.hidden_state->adaptive.options().model.names.states;
  std::string text = "t,id,state,exposure,conductance,threshold";
  for (const std::string& state : states) text += "," + io::text_cell("belief_" + state);
  for (const MindStep& step : record.steps) {
    text += "\n" + text_of(step.time) + "," + io::text_cell(scenario.people[step.person].id) + "," +
            io::text_cell(states[step.state]) + "," + text_of(step.exposure) + "," +
            (step.conductance ? text_of(*step.conductance) : "") + "," +
            text_of(step.belief.threshold);
    for (std::size_t s = 0; s < states.size(); ++s) text += "," + text_of(step.belief.chances[s]);
  }
  return text + "\n";
}

nlohmann::json minds_data(const Scenario& scenario, const MindRecord& record,
                          std::span<const std::size_t> shown) {
  using nlohmann::json;
  if (record.moods.empty()) return {};
  const HiddenState& hidden = *scenario.hidden_state;
  const std::vector<std::string>& states = hidden.adaptive.options().model.names.states;
  json data{{"model", hidden.source}, {"adapts", hidden.sets_thresholds}, {"states", states}};
  for (const std::size_t moment : shown) {
    const Mood& mood = record.moods[moment];
    const MindStep* step = mood.focus ? &record.steps[*mood.focus] : nullptr;
    data["threshold"].push_back(step != nullptr ? json(step->belief.threshold) : json());
    for (std::size_t s = 0; s < states.size(); ++s) {
      data["beliefs"][s].push_back(
          step != nullptr ? json(std::round(step->belief.chances[s] * 1e3) / 1e3) : json());
    }
  }
  return data;
}

}  // namespace berth::sim
