#include "minds.h"

#include <cmath>

namespace berth::sim {
namespace {

/// The middle of a bin. The first starts at 0 if it can, and the last is read at its edge.
double conductance_in(int bin, const std::vector<double>& edges) {
  if (edges.empty()) return 0;
  if (bin == 0) return edges[0] > 0 ? edges[0] / 2 : edges[0] - 1;
  return bin == std::ssize(edges) ? edges.back() : (edges[bin - 1] + edges[bin]) / 2;
}

}  // namespace

void Minds::start_moment(double time) {
  if (!scenario_.hidden_state) return;
  time_ = time;
  record_.moods.emplace_back();
}

Minds::Mind& Minds::mind_of(std::size_t person) {
  minds_.resize(scenario_.people.size());
  if (!minds_[person]) {
    const pomdp::AdaptiveThreshold& adaptive = scenario_.hidden_state->adaptive;
    pomdp::Dice dice(scenario_.controller.seed, person);
    const int state = dice.pick(adaptive.options().model.start);
    minds_[person] = Mind{dice, state, adaptive.meet()};
  }
  return *minds_[person];
}

void Minds::attend(std::size_t person, double arousal, const VehicleState& vehicle, Person& seen) {
  if (!scenario_.hidden_state) return;
  const HiddenState& hidden = *scenario_.hidden_state;
  Mind& mind = mind_of(person);
  mind.exposure = std::max(mind.exposure, arousal);
  mind.seen_exposure =
      std::max(mind.seen_exposure, scenario_.controller.safety.model.felt_by(seen, vehicle));
  if (mind.age % hidden.periods == 0) step(person, mind);
  ++mind.age;
  if (hidden.sets_thresholds) seen.threshold = mind.belief.threshold;

  Mood& mood = record_.moods.back();
  mood.penalty += hidden.penalties[mind.state];
  const std::pair claim{arousal, -norm(seen.position - horizontal(vehicle.position))};
  if (!mood.focus || claim > focus_) {
    mood.focus = mind.latest;
    focus_ = claim;
  }
}

void Minds::step(std::size_t person, Mind& mind) {
  const HiddenState& hidden = *scenario_.hidden_state;
  const pomdp::ThresholdOptions& options = hidden.adaptive.options();
  if (mind.age > 0) {
    std::vector<double> chances(options.model.states());
    chances[mind.state] = 1;
    hidden.adaptive.advance(chances, mind.exposure);
    mind.state = mind.dice.pick(chances);
  }
  std::optional<double> conductance = conductance_in(
      mind.dice.pick(options.model.emission[0][mind.state]), options.conductance_edges);
  if (mind.dice.uniform() < hidden.dropout) conductance.reset();
  hidden.adaptive.update(mind.belief, conductance, mind.seen_exposure);
  mind.belief.threshold = scenario_.people[person].threshold.value_or(
      hidden.sets_thresholds ? mind.belief.threshold : scenario_.threshold);

  mind.latest = record_.steps.size();
  record_.steps.push_back({time_, person, mind.state, mind.exposure, conductance, mind.belief});
  mind.exposure = mind.seen_exposure = 0;
}

double mean_reward(const Scenario& scenario, const MindRecord& record, const Vec3& end) {
  if (record.moods.size() < 2) return std::nan("");
  const Vec3& goal = scenario.goal.position;
  const control::Options& options = scenario.controller;
  double total = (norm(goal - scenario.start.position) - norm(goal - end)) /
                 (options.vehicle.max_speed * options.period);
  for (const Mood& mood : std::span(record.moods).subspan(1)) total -= mood.penalty;
  return total / static_cast<double>(record.moods.size() - 1);
}

}  // namespace berth::sim
