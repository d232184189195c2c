#include <algorithm>
#include <array>
#include <cmath>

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

void note_statuses(const Flight& flight, std::vector<std::string>& notes) {
  for (const control::StatusFlag& flag : control::kStatusFlags) {
    const auto count = std::count_if(
        flight.moments.begin(), flight.moments.end(),
        [&](const Moment& moment) { return moment.update && moment.update->status.*flag.is_set; });
    if (count == 0) continue;
    notes.push_back("The controller reported " + std::string(flag.name) + " in " +
                    std::to_string(count) + " of " + std::to_string(flight.moments.size() - 1) +
                    " updates.");
  }
}

// A fitted model has the scale of its own recordings, which the default threshold may not suit.
void note_idle_threshold(const Scenario& scenario, std::vector<std::string>& notes) {
  if (scenario.people.empty() || scenario.has_own_thresholds()) return;
  const control::Options& options = scenario.controller;
  const double felt = options.safety.model.felt_on_approach(
      options.safety.distance + options.vehicle.radius, options.vehicle.max_speed);
  if (felt >= scenario.threshold) return;
  notes.push_back("The threshold, " + text_of(scenario.threshold) +
                  ", has no effect: flying at someone at top speed gives only " +
                  text_of(std::round(100 * felt) / 100) +
                  " at the safety distance. Lower safety.threshold to suit the model.");
}

std::string why_time_ran_out(const Scenario& scenario, const Flight& flight) {
  constexpr double kProgress = 0.1;  // m
  const auto to_go = [&](const Moment& moment) {
    return norm(scenario.goal.position - moment.state.position);
  };
  double nearest = to_go(flight.moments.front());
  double last_progress = 0;
  for (const Moment& moment : flight.moments) {
    if (to_go(moment) > nearest - kProgress) continue;
    nearest = to_go(moment);
    last_progress = moment.time;
  }
  const double left = to_go(flight.moments.back());
  const bool stalled = flight.moments.back().time - last_progress > scenario.controller.stall_time;
  return "Time ran out " + text_of(std::round(10 * left) / 10) + " m from the goal" +
         (stalled ? ", and the vehicle was getting no nearer."
                  : "; a longer simulation.duration would let it fly on.");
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
  constexpr std::array kNames{"arrived",  "intruded",    "timed_out",
                              "collided", "left_bounds", "aborted"};
  return kNames[static_cast<std::size_t>(outcome)];
}

Summary summarise(const Scenario& scenario, const control::Controller& controller,
                  const Flight& flight) {
  const double period = scenario.controller.period;
  Summary summary{
      .outcome = flight.outcome,
      .backend = controller.backend() == control::Backend::cuda ? "cuda" : "cpu",
      .device = controller.device(),
      .flight_s = flight.moments.back().time,
      .rms_jerk = rms_jerk(flight.moments, period),
      .reward = mean_reward(scenario, flight.minds, flight.moments.back().state.position),
      .notes = scenario.notes};
  std::vector<double> times;
  Vec3 before = scenario.start.position;
  for (const Moment& moment : flight.moments) {
    summary.path_m += norm(moment.state.position - std::exchange(before, moment.state.position));
    summary.nearest_person_m = std::min(summary.nearest_person_m, moment.nearest);
    summary.peak_arousal = std::max(summary.peak_arousal, moment.arousal);
    const std::vector<Mood>& moods = flight.minds.moods;
    const bool is_alarmed = moods.empty() ? moment.arousal > scenario.threshold
                                          : moods[&moment - flight.moments.data()].is_anyone_over;
    summary.alarmed_s += is_alarmed ? period : 0;
    if (moment.update) times.push_back(moment.update->milliseconds);
  }
  summary.update_ms = percentiles_of(std::move(times));
  if (flight.outcome == Outcome::timed_out)
    summary.notes.push_back(why_time_ran_out(scenario, flight));
  if (const std::string reason = controller.why_not_gpu(); !reason.empty()) {
    summary.notes.push_back("The CPU was used, not a GPU: " + reason + ".");
  }
  if (flight.route_failure != planner::Failure::none && flight.outcome != Outcome::arrived) {
    summary.notes.push_back(
        "The planner found no route: " + std::string(describe(flight.route_failure)) + ".");
  }
  if (flight.beyond_data) {
    const auto excess =
        describe_excess(scenario.controller.safety.model.coverage, *flight.beyond_data);
    summary.notes.insert(summary.notes.end(), excess.begin(), excess.end());
  }
  note_idle_threshold(scenario, summary.notes);
  note_statuses(flight, summary.notes);
  return summary;
}

}  // namespace berth::sim
