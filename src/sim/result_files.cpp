#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "berth/report/page.h"
#include "berth/sim/results.h"
#include "mind_results.h"
#include "report_data.h"

namespace berth::sim {
namespace {

using nlohmann::json;

constexpr int kSummaryFormat = 1;

/// With its comma.
void add_cell(std::string& text, double value, int precision = 6,
              std::chars_format format = std::chars_format::fixed) {
  std::array<char, 320> digits;  // the largest double has 309
  text.append(digits.data(),
              std::to_chars(digits.begin(), digits.end(), value, format, precision).ptr);
  text += ',';
}

void add_cells(std::string& text, const Vec3& vector) {
  for (const double value : vector.values) add_cell(text, value);
}

void add_row(std::string& text, const Moment& moment) {
  const std::optional<Update>& update = moment.update;
  add_cell(text, moment.time, 10, std::chars_format::general);
  add_cells(text, moment.state.position);
  add_cells(text, moment.state.velocity);
  if (update) {
    add_cells(text, update->command);
  } else {
    text += ",,,";
  }
  add_cell(text, moment.arousal);
  if (std::isfinite(moment.nearest)) {
    add_cell(text, moment.nearest);
  } else {
    text += ',';
  }
  if (update) {
    add_cell(text, update->diagnostics.effective_samples, 2);
    add_cell(text, update->milliseconds, 4);
  }
  text += update ? to_string(update->status) : ",,";
  text += '\n';
}

std::string trajectory_csv(const Flight& flight) {
  constexpr std::size_t kUsualRow = 160;  // bytes
  std::string text =
      "t,x,y,z,vx,vy,vz,ux,uy,uz,arousal,nearest_person,effective_samples,update_ms,status\n";
  text.reserve(kUsualRow * flight.moments.size());
  for (const Moment& moment : flight.moments) add_row(text, moment);
  return text;
}

json summary_json(const Scenario& scenario, const Summary& summary) {
  const auto tidy = [](double value) { return std::round(value * 1e6) / 1e6; };
  const Percentiles& times = summary.update_ms;
  return {
      {"format", kSummaryFormat},
      {"outcome", name_of(summary.outcome)},
      {"reached_goal", summary.reached_goal},
      {"backend", summary.backend},
      {"device", summary.device},
      {"preset", scenario.preset},
      {"samples", scenario.controller.samples},
      {"horizon", scenario.controller.horizon},
      {"seed", scenario.controller.seed},
      {"flight_s", tidy(summary.flight_s)},
      {"path_m", tidy(summary.path_m)},
      {"nearest_person_m", tidy(summary.nearest_person_m)},
      {"peak_arousal", tidy(summary.peak_arousal)},
      {"alarmed_s", tidy(summary.alarmed_s)},
      {"rms_jerk", tidy(summary.rms_jerk)},
      {"reward", tidy(summary.reward)},
      {"update_ms", {{"p50", tidy(times.p50)}, {"p99", tidy(times.p99)}, {"max", tidy(times.max)}}},
      {"arousal_model", scenario.model_source},
      {"notes", summary.notes}};
}

}  // namespace

std::vector<io::OutputFile> result_files(const Scenario& scenario, const Flight& flight,
                                         const Summary& summary) {
  json data = report_data(scenario, flight);
  data["summary"] = summary_json(scenario, summary);
  std::vector<io::OutputFile> files = report::report_files("flight", data);
  files.insert(files.begin(), {"trajectory.csv", trajectory_csv(flight)});
  if (!flight.minds.moods.empty())
    files.push_back({"people.csv", people_csv(scenario, flight.minds)});
  return files;
}

}  // namespace berth::sim
