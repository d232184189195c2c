// What a flight leaves for people and programs to read.
#pragma once

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "berth/io/output.h"
#include "berth/sim/flight.h"

namespace berth::sim {

struct Percentiles {
  double p50 = 0;
  double p99 = 0;
  double max = 0;
};

Percentiles percentiles_of(std::vector<double> values);

struct Summary {
  Outcome outcome = Outcome::timed_out;
  bool reached_goal = false;
  std::string backend;
  std::string device;
  double flight_s = 0;
  double path_m = 0;
  double nearest_person_m = kInfinity;
  double peak_arousal = 0;
  double alarmed_s = 0;
  double rms_jerk = 0;
  double reward = std::numeric_limits<double>::quiet_NaN();  // only with a `hidden_state`
  Percentiles update_ms{};
  std::vector<std::string> notes;

  /// It reached the goal with nothing worse than alarm.
  [[nodiscard]] bool has_arrived() const {
    return outcome == Outcome::arrived || (outcome == Outcome::alarmed && reached_goal);
  }
};

std::string_view name_of(Outcome outcome);

Summary summarise(const Scenario& scenario, const control::Controller& controller,
                  const Flight& flight);

struct Result {
  Flight flight;
  Summary summary;
};

/// Flies a scenario with a pilot of its own. Throws `io::InputError` if its back end cannot run.
Result simulate(const Scenario& scenario, int rollouts = 0);

/// `trajectory.csv`, `summary.json` and `report.html`; with a `hidden_state`, `people.csv` too.
std::vector<io::OutputFile> result_files(const Scenario& scenario, const Flight& flight,
                                         const Summary& summary);

}  // namespace berth::sim
