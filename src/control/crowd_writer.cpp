#include "crowd_writer.h"

#include <algorithm>
#include <cmath>

namespace berth::control {

namespace {

Concession concession_for(std::size_t person, const Intent& intent) {
  const auto* found = std::find_if(intent.concessions.begin(), intent.concessions.end(),
                                   [&](const Concession& any) { return any.person == person; });
  return found != intent.concessions.end() ? *found : Concession{};
}

}  // namespace

CrowdWriter::CrowdWriter(const Options& options)
    : options_(options),
      zones_(options.safety.model, Reach::greatest_speed(options)),
      limits_(options.safety.model.limits()),
      level_model_(options.safety.model),
      shortlist_(options.capacity.people) {
  written_weights_.reserve(options.capacity.people);
}

std::size_t CrowdWriter::most_bytes(const Options& options) {
  return ProblemBuffer::room_for<PersonHazard>(options.capacity.people) +
         ProblemBuffer::room_for<LevelWeights>(options.capacity.people);
}

void CrowdWriter::write(std::span<const Person> people, const Situation& situation,
                        const Reach& reach, ProblemBuffer& buffer, Status& status) noexcept {
  shortlist_.clear();
  for (std::size_t index = 0; index < people.size(); ++index) {
    if (!kPositionRange.holds(people[index].position)) {
      status.bad_input = true;
      continue;
    }
    const Sighting seen = sight(people[index], situation, reach, status);
    const double distance = norm(seen.position);
    const int first_step =
        reach.first_step(distance - std::max(seen.zone.reach, seen.near), seen.speed);
    if (first_step < options_.horizon) shortlist_.offer({first_step, distance, index});
  }
  status.over_capacity |= shortlist_.overflowed();

  const auto kept = shortlist_.sorted();
  buffer.problem().crowd = buffer.append<PersonHazard>(static_cast<int>(kept.size()));
  PersonHazard* hazard = buffer.at(buffer.problem().crowd);
  written_weights_.clear();
  double safe_height = 0;
  for (const Shortlist::Entry& entry : kept) {
    const Person& person = people[entry.index];
    const Sighting seen = sight(person, situation, reach, status);
    // Someone whose height or heading is unreadable is still there.
    const bool has_head = kPositionRange.holds(person.head_height);
    const double head = has_head ? person.head_height - situation.state.position[2] : 0;
    const double counted_head = -arousal::held_within(limits_.counted_height, -head);
    const Vec2 forward = person.forward();
    const bool has_heading = std::isfinite(forward[0]);
    status.bad_input |= !has_head || !has_heading;
    const Concession concession = concession_for(entry.index, situation.intent);
    const Range heights = Person{.head_height = head}.heights(options_.safety.overhead);
    const double keep_out = keep_out_of(person, options_);
    safe_height = std::max(safe_height, heights.high + kVerticalMargin);
    ++buffer.at(buffer.problem().schedule)[entry.first_step].people;
    *hazard++ = {
        .position = take<float, 2>(seen.position),
        .velocity = take<float, 2>(seen.velocity),
        .zone_squared_radius = static_cast<float>(
            options_.axes == 2
                ? std::max(seen.zone.squared_radius - squared(counted_head), squared(seen.near))
                : seen.zone.squared_radius),
        .zone_lead = static_cast<float>(seen.zone.lead),
        .zone_trail = static_cast<float>(seen.zone.trail),
        .head = static_cast<float>(options_.axes == 2 ? counted_head : head),
        .squared_near = static_cast<float>(squared(seen.near)),
        .inverse_threshold = static_cast<float>(1 / std::max(seen.threshold, concession.threshold)),
        .keep_out =
            options_.axes == 3 || heights.holds(0) ? static_cast<float>(keep_out) : kNowhere,
        .overflight_radius = overflight_radius(seen, heights.high, keep_out, concession, situation),
        .forward = take<float, 2>(has_heading ? forward : Vec2{1, 0}),
        .own_weights = weights_for(head, buffer),
    };
  }
  buffer.problem().safe_height = static_cast<float>(safe_height);
}

CrowdWriter::Sighting CrowdWriter::sight(const Person& person, const Situation& situation,
                                         const Reach& reach, Status& status) noexcept {
  const Prediction& prediction = options_.prediction;
  const bool has_velocity = kVelocityRange.holds(person.velocity);
  status.bad_input |= !has_velocity || !kThresholdRange.holds(person.threshold.value_or(1)) ||
                      !kDistanceRange.holds(person.distance.value_or(0));

  Sighting seen{};
  seen.velocity = prediction.people_move && has_velocity ? person.velocity : Vec2{};
  seen.position = person.position + lead_time(options_, situation) * seen.velocity -
                  horizontal(situation.state.position);
  seen.speed = norm(seen.velocity);
  seen.threshold = threshold_of(person, situation);
  const double relative_speed = reach.top_speed() + seen.speed;
  seen.near = keep_out_of(person, options_) + people_margin(options_) + situation.dodging_room +
              relative_speed * options_.step;
  const double level = seen.threshold * (1 - options_.costs.arousal.margin);
  seen.zone = zones_.zone(person.threshold ? arousal::ZoneTable::coarse_level(level) : level,
                          relative_speed);
  return seen;
}

// The vehicle never climbs to get over someone, but from above it may cross where it must.
float CrowdWriter::overflight_radius(const Sighting& seen, double top, double keep_out,
                                     const Concession& concession,
                                     const Situation& situation) const noexcept {
  const bool is_above = top < 0;
  if (is_above ? concession.may_overfly || situation.intent.may_overfly : options_.axes == 2)
    return kNowhere;
  const Vec3 goal = situation.goal - situation.state.position;
  if (goal[2] <= top) return static_cast<float>(keep_out);
  const double room = norm(horizontal(goal) - seen.position) - people_margin(options_);
  return static_cast<float>(std::min(keep_out, room));
}

// People share one copy of the weights, unless level flight folds their different heights in.
int CrowdWriter::weights_for(double head, ProblemBuffer& buffer) noexcept {
  const bool by_height = options_.axes == 2 && level_model_.depends_on_height();
  for (const WrittenWeights& written : written_weights_) {
    if (!by_height || written.head == head) return written.offset;
  }
  auto& common = buffer.problem().common_weights;
  const int offset = written_weights_.empty() ? 0 : buffer.append<LevelWeights>(1).offset;
  if (options_.axes == 3) {
    common = take<float, arousal::kTerms>(options_.safety.model.weights);
  } else if (offset == 0) {
    level_model_.fold(-head, std::span(common.values).first<arousal::kLevelTerms>());
  } else {
    level_model_.fold(-head, buffer.at<LevelWeights>(offset)->values.values);
  }
  written_weights_.push_back({head, offset});
  return offset;
}

}  // namespace berth::control
