// People whose hidden state responds to the flight, and thresholds that adapt to it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "berth/pomdp/adaptive_threshold.h"

namespace berth::sim {

/// A scenario's `hidden_state` block.
struct HiddenState {
  pomdp::AdaptiveThreshold adaptive;  // its model also moves the simulated people
  bool sets_thresholds = true;        // of those who have none of their own
  std::string source;                 // of the model, for readers of the results
  int periods = 1;                    // of the controller, in a step of the model
  double dropout = 0;                 // the chance that a reading is lost
  std::vector<double> penalties;      // for each state, on the scale where full speed is 1
};

/// One step of the model, for one person.
struct MindStep {
  double time = 0;
  std::size_t person = 0;  // among the scenario's
  int state = 0;
  double exposure = 0;                  // the highest arousal in the step before
  std::optional<double> conductance{};  // µS
  pomdp::PersonBelief belief{};         // with the threshold that the controller was given
};

/// Everyone, at one moment of the flight.
struct Mood {
  std::optional<std::size_t> focus{};  // the latest step of whoever is most aroused, or nearest
  double penalty = 0;                  // summed
};

struct MindRecord {
  std::vector<MindStep> steps;
  std::vector<Mood> moods;  // one for each moment; none without a `hidden_state`
};

}  // namespace berth::sim
