#include <algorithm>
#include <array>
#include <cmath>

#include "berth/sim/notes.h"
#include "berth/sim/results.h"
#include "minds.h"

namespace berth::sim {
namespace {

double rms_jerk(const std::vector<Moment>& moments, double period) {
  if (moments.size() < 3) return 0;
  double sum = 0;
  for (std::size_t i = 2; i < moments.size(); ++i) {
    sum += squared_norm(moments[i].state.velocity - 2 * moments[i - 1].state.velocity +
                        moments[i - 2].state.velocity);
  }
  return std::sqrt(sum / static_cast<double>(moments.size() - 2)) / squared(period);
}

}  // namespace

Percentiles percentiles_of(std::vector<double> values) {
  if (values.empty()) return {};
  std::sort(values.begin(), values.end());
  const auto at = [&](double share) {
    const double place = share * static_cast<double>(values.size() - 1);
    const double below = std::floor(place);
    return std::lerp(values[static_cast<std::size_t>(below)],
                     values[static_cast<std::size_t>(std::ceil(place))], place - below);
  };
  return {at(0.5), at(0.99), values.back()};
}

std::string_view name_of(Outcome outcome) {
  constexpr std::array kNames{"arrived",  "timed_out",   "alarmed",    "aborted",
                              "intruded", "left_bounds", "hit_ground", "collided"};
  return kNames[static_cast<std::size_t>(outcome)];
}

Summary summarise(const Scenario& scenario, const control::Controller& controller,
                  const Flight& flight) {
  const double period = scenario.controller.period;
  Summary summary{
      .outcome = flight.outcome(),
      .reached_goal = flight.reached_goal(),
      .backend = controller.backend() == control::Backend::cuda ? "cuda" : "cpu",
      .device = controller.device(),
      .flight_s = flight.moments.back().time,
      .rms_jerk = rms_jerk(flight.moments, period),
      .reward = mean_reward(scenario, flight.minds, flight.moments.back().state.position),
      .notes = notes_on(scenario, flight)};
  std::vector<double> times;
  Vec3 before = scenario.start.position;
  for (const Moment& moment : flight.moments) {
    summary.path_m += norm(moment.state.position - std::exchange(before, moment.state.position));
    summary.nearest_person_m = std::min(summary.nearest_person_m, moment.nearest);
    summary.peak_arousal = std::max(summary.peak_arousal, moment.arousal);
    summary.alarmed_s += moment.is_alarmed ? period : 0;
    if (moment.update) times.push_back(moment.update->milliseconds);
  }
  summary.update_ms = percentiles_of(std::move(times));
  if (const std::string reason = controller.why_not_gpu(); !reason.empty()) {
    summary.notes.push_back("The CPU was used, not a GPU: " + reason + ".");
  }
  return summary;
}

}  // namespace berth::sim
