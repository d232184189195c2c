#include "guidance.h"

#include <algorithm>
#include <cmath>

namespace berth::control {
namespace {

constexpr double kCruisingFloor = 1;   // m above the ground
constexpr double kPatience = 4;        // s
constexpr double kNearby = 14;         // m
constexpr double kWalkingPace = 1.4;   // m/s
constexpr double kPassingPace = 0.4;   // m/s, relative to them
constexpr double kComfortable = 0.92;  // of their threshold
constexpr double kLeastRoom = 0.1;     // m kept beyond their safety distance

// Times their threshold that a pass may take them to. Someone who stands can be waited for, but a
// walker would be led backwards, at the threshold, for as long as the passage is.
constexpr double kMostPastStanding = 1.05;
constexpr double kMostPastWalker = 1.2;

Vec3 at_height(const Vec2& level, double z) { return {level[0], level[1], z}; }

bool is_usable(const Person& person) {
  return kPositionRange.holds(person.position) && kVelocityRange.holds(person.velocity) &&
         kPositionRange.holds(person.head_height) && std::isfinite(person.heading.value_or(0));
}

bool walks_nearer(const Person& person, const VehicleState& vehicle) {
  return !person.is_standing() && dot(person.velocity - horizontal(vehicle.velocity),
                                      horizontal(vehicle.position) - person.position) > 0;
}

bool nearest_stands(std::span<const Person> people, const Vec2& here) {
  const auto nearest =
      std::min_element(people.begin(), people.end(), [&](const Person& a, const Person& b) {
        return squared_norm(a.position - here) < squared_norm(b.position - here);
      });
  return nearest != people.end() && nearest->is_standing();
}

/// A vehicle that gathers speed thrusts at its aim, and a crosswind would take it off the line. So
/// the aim is moved upwind by this much.
Vec3 crab(const Vec3& to_goal, const Situation& situation) {
  constexpr double kCrabGain = 2;  // over 1, since the credit for speed favours any drift
  const double distance = norm(horizontal(to_goal)) + 1e-9;
  const Vec2 ahead = (1 / distance) * horizontal(to_goal);
  const Vec2 wind = horizontal(situation.wind);
  const double pace = std::clamp(
      dot(horizontal(situation.state.velocity), ahead) / situation.speed_limit, 0.0, 1.0);
  const double to_gain = 1 - pace;
  const Vec2 across = (1 / situation.acceleration_limit) * (dot(wind, ahead) * ahead - wind);
  const Vec2 shift =
      (kCrabGain * distance * to_gain / std::sqrt(std::max(1 - squared_norm(across), 0.5))) *
      across;
  return {shift[0], shift[1], 0};
}

}  // namespace

Intent GuidancePolicy::decide(const Input& input, const Situation& situation, double elapsed,
                              Status& status) noexcept {
  const double delay = follow_progress(input, situation, elapsed, status);
  Intent intent{.state = state_, .may_overfly = state_ != Guidance::cruising};
  if (options_.axes == 3) intent.heights = follow_height(input, situation);
  if (options_.costs.progress == 0) return intent;  // nothing below could act
  // Room to dodge in is not worth waiting for, from someone who shows no sign of moving.
  if (delay > 0 && nearest_stands(input.people, horizontal(situation.state.position)))
    intent.dodging_share = std::exp(-delay / kPatience);
  look_at_goal(input, situation, intent);
  follow_neighbours(input, situation, elapsed);
  for (std::size_t i = 0; i < neighbour_count_; ++i)
    give_way(input, situation, neighbours_[i], intent.concessions[i], intent);
  was_standing_off_ = intent.state == Guidance::standing_off;
  const Vec3 to_goal = situation.goal - situation.state.position;
  if (intent.state == Guidance::cruising && norm(to_goal) > kNearGoal * situation.speed_limit)
    intent.crab = crab(to_goal, situation);
  return intent;
}

double GuidancePolicy::follow_progress(const Input& input, const Situation& situation,
                                       double elapsed, Status& status) noexcept {
  const StallWatch::Progress progress = stall_watch_.follow(
      elapsed, situation.state.position, situation.goal, input.route, options_.vehicle.max_speed);
  status.stalled = progress.waited >= options_.stall_time;
  const bool is_near = progress.distance < kNearGoal * usable_speed(options_);
  if (progress.has_new_goal) {
    state_ = Guidance::cruising;
  } else if (progress.has_circled || (status.stalled && is_near)) {
    state_ = Guidance::waiting;
  } else if (state_ != Guidance::waiting) {
    state_ = status.stalled ? Guidance::searching : Guidance::cruising;
  }
  return progress.delay;
}

Range GuidancePolicy::follow_height(const Input& input, const Situation& situation) noexcept {
  const double reached = std::clamp(situation.state.position[2], heights_.low, heights_.high);
  heights_ = {std::min(reached, situation.goal[2]), std::max(reached, situation.goal[2])};
  const double ground = std::min(input.bounds.min[2], 0.0);
  const double floor =
      std::fmin(ground + kCruisingFloor, (input.bounds.min[2] + input.bounds.max[2]) / 2);
  return {std::fmax(heights_.low, floor), std::fmax(heights_.high, floor)};
}

void GuidancePolicy::look_at_goal(const Input& input, const Situation& situation,
                                  Intent& intent) const noexcept {
  constexpr double kDocking = 3;    // m
  constexpr double kStride = 0.01;  // m
  constexpr int kMostStrides = 50;
  constexpr double kJustCalm = 0.002;  // of their threshold
  const Vec3& goal = situation.goal;
  const Person* nearest = nullptr;
  double least = squared(kNearby);
  for (const Person& person : input.people) {
    const double distance = squared_norm(at_height(person.position, person.head_height) - goal);
    if (!(distance < least) || !person.is_standing() || !is_usable(person)) continue;
    least = distance;
    nearest = &person;
  }
  if (nearest == nullptr) return;
  const Range heights = nearest->heights(options_.safety.overhead);
  const double gap =
      std::max({norm(nearest->position - horizontal(goal)) - keep_out_of(*nearest, options_),
                goal[2] - heights.high, heights.low - goal[2]});
  const auto calm_at = [&](const Vec3& place) {
    return 1 -
           options_.safety.model.felt_by(*nearest, {place, {}}) / threshold_of(*nearest, situation);
  };
  const double calm = calm_at(goal);
  // There is no way round to a goal that someone stands at; looking for one would circle them.
  if (gap < 0 || calm < 0) intent.state = Guidance::waiting;
  if (gap < 0 || calm < 1 - kMostPastStanding) return;
  intent.people_margin_at_goal =
      std::min(gap / (people_margin(options_) + situation.dodging_room + 1e-9), 1.0);
  intent.arousal_margin_at_goal =
      std::clamp(calm / (options_.costs.arousal.margin + 1e-9), 0.0, 1.0);
  if (calm > 0 || norm(goal - situation.state.position) > kDocking) return;
  // The goal itself would just alarm them, so it goes as near as does not.
  const Vec2 away = horizontal(goal) - nearest->position;
  const Vec3 stride = at_height((kStride / (norm(away) + 1e-9)) * away, 0);
  Vec3 place = goal;
  for (int i = 0; i < kMostStrides && calm_at(place) < kJustCalm; ++i) place = place + stride;
  intent.hold = place;
}

void GuidancePolicy::follow_neighbours(const Input& input, const Situation& situation,
                                       double elapsed) noexcept {
  constexpr double kSmoothing = 0.5;   // s
  constexpr double kSamePerson = 0.7;  // m from where they were expected
  const std::size_t known = std::exchange(neighbour_count_, 0);
  if (input.people.empty() || !has_walls(input)) return;
  nearest_.clear();
  for (std::size_t i = 0; i < input.people.size(); ++i) {
    const double distance =
        squared_norm(input.people[i].position - horizontal(situation.state.position));
    if (distance < squared(kNearby) && is_usable(input.people[i])) nearest_.offer({0, distance, i});
  }
  const auto before = neighbours_;
  const double kept = kSmoothing / (kSmoothing + elapsed);
  for (const Shortlist::Entry& entry : nearest_.sorted()) {
    const Person& seen = input.people[entry.index];
    Person& person = (neighbours_[neighbour_count_++] = {entry.index, seen}).person;
    double least = kSamePerson;
    for (const Neighbour& old : std::span(before).first(known)) {
      const Vec2 miss = old.person.position + elapsed * seen.velocity - seen.position;
      if (norm(miss) >= least) continue;
      least = norm(miss);
      person.position = seen.position + kept * miss;
      person.velocity = seen.velocity + kept * (old.person.velocity - seen.velocity);
    }
  }
}

// Neighbours come nearest first, and the nearest who is in a passage sets the state.
void GuidancePolicy::give_way(const Input& input, const Situation& situation,
                              const Neighbour& neighbour, Concession& concession,
                              Intent& intent) noexcept {
  constexpr double kEasyPass = 0.93;     // of their threshold; the costs alone find such a pass
  constexpr double kEasyMeeting = 0.72;  // the same with a walker, whom they would rather flee
  constexpr double kInTheWay = 1;        // m from it
  constexpr double kLeeway = 1.02;       // for following the lane
  constexpr double kAligned = 0.7;       // the cosine between the way and the walls
  constexpr double kAbreast = 0.7;       // m past them
  constexpr double kLaneLength = 4;      // m
  constexpr double kLaneTime = 4;        // s
  constexpr double kPassed = 2;          // m behind
  constexpr double kLeaving = 2.5;       // s
  constexpr double kInSight = 1.15;      // the way to them, over the straight line
  const Person& person = neighbour.person;
  const Vec2 here = horizontal(situation.state.position);
  const double z = situation.state.position[2];
  const double height = std::clamp(z, intent.heights.low, intent.heights.high);
  const Abreast way = abreast_of(person.position, here, horizontal(situation.goal), input.route);
  const bool is_ahead = way.along > 0 && !way.is_past_goal;
  const bool comes_nearer = walks_nearer(person, situation.state);
  if (!is_ahead && !comes_nearer && std::abs(way.along) > kPassed) return;
  std::optional<Pass> pass = pass_beside(person, person.position, way, input, situation);
  if (!pass) return;

  const bool is_level = person.heights(options_.safety.overhead).holds(z);
  const double threshold = threshold_of(person, situation);
  const double most = person.is_standing() ? kMostPastStanding : kMostPastWalker;
  const bool is_set = intent.state == Guidance::passing || intent.state == Guidance::standing_off;
  // Someone whom it has waited for, and who now walks on ahead, is followed out of the passage.
  const bool leads = was_standing_off_ && is_level &&
                     norm(way.point - person.position) < kInTheWay && !person.is_standing() &&
                     dot(person.velocity, way.direction) > 0.7 * norm(person.velocity);
  if (leads || (is_level && pass->spare < kLeastRoom) || pass->arousal > most * threshold) {
    const Vec2 away = here - person.position;
    if (is_set || !is_ahead || (!was_standing_off_ && way.along > kInSight * norm(away))) return;
    intent.state = Guidance::standing_off;
    intent.arousal_margin_at_goal = intent.people_margin_at_goal = 1;
    intent.hold = at_height(
        person.position + (stand_off(person, situation) / (norm(away) + 1e-9)) * away, height);
    return;
  }
  const Lane lane = pass->lane;
  if (!person.is_standing()) {  // Nothing need give way to someone who is leaving the passage.
    const double seconds = std::min(kLeaving, std::abs(way.along) / norm(person.velocity));
    Abreast way_then = way;
    way_then.point = way.point + dot(seconds * person.velocity, lane.forward) * lane.forward;
    const auto later = pass_beside(person, person.position + seconds * person.velocity, way_then,
                                   input, situation);
    if (!later) return;
    if (later->spare > pass->spare) pass = later;
  }
  const bool is_tight = pass->spare < people_margin(options_);
  concession = {neighbour.index, 0, is_tight};
  if (is_level) intent.room_to_pass = std::min(intent.room_to_pass, pass->spare);
  if (pass->arousal < (comes_nearer ? kEasyMeeting : kEasyPass) * threshold &&
      !(is_tight && is_level))
    return;
  concession.threshold = kLeeway * pass->arousal;

  // The lane is for a vehicle that is in the passage, and will soon be abreast of them.
  const Vec2 offset = here - person.position;
  const double to_meet = -std::copysign(1.0, lane.pace) * dot(offset, lane.forward);
  const double closing =
      std::abs(dot(horizontal(situation.state.velocity) - person.velocity, lane.forward));
  if (is_set || dot(lane.forward, way.direction) < kAligned || to_meet < -kAbreast ||
      to_meet > kLaneLength + kLaneTime * std::max(closing, norm(person.velocity)) ||
      std::abs(cross(lane.forward, offset)) > norm(lane.beside) + 1)
    return;
  intent.state = Guidance::passing;
  intent.hold.reset();
  intent.lane = follow_lane(lane, person, situation.state.position, horizontal(situation.goal),
                            height, limits_of(options_, situation), lane_);
}

std::optional<GuidancePolicy::Pass> GuidancePolicy::pass_beside(
    const Person& person, const Vec2& place, const Abreast& way, const Input& input,
    const Situation& situation) const noexcept {
  const std::optional<Vec2> widest = room_beside(place, way, input, options_.vehicle.radius);
  if (!widest) return std::nullopt;
  const double room = std::max(norm(*widest) - kWallRoom - situation.clearance, 0.0);
  // The vehicle gives some ground to a walker, so that they meet at less than their own pace.
  const double walk = dot(person.velocity, way.direction);
  const bool overtakes = walk > 0 && (way.along < 0 || walk > options_.vehicle.max_speed);
  const double pace = walk > 0 && !overtakes
                          ? kPassingPace
                          : std::max({kPassingPace, 0.55 * std::abs(walk),
                                      std::abs(walk) - 0.8 * options_.vehicle.max_speed});
  const Vec2 outward = (1 / (norm(*widest) + 1e-9)) * *widest;
  const Vec2 wall{-outward[1], outward[0]};
  const Vec2 forward = std::copysign(1.0, dot(wall, way.direction)) * wall;
  const auto lane_with = [&](double ease, double haste) {
    return Lane{std::max(room - ease, 0.0) * outward, forward, overtakes ? -pace : pace + haste};
  };
  const auto felt_along = [&](const Lane& lane) {
    return peak_arousal(options_.safety.model, person, lane, situation.state.position[2]);
  };
  Pass pass{room - keep_out_of(person, options_), felt_along(lane_with(0, 0)), lane_with(0, 0)};
  // Where there is calm to spare, it keeps off the wall, and then goes faster.
  const double calm = kComfortable * threshold_of(person, situation);
  const double ease = options_.costs.obstacles.margin;
  for (const double haste : {0.0, 0.6, 1.5}) {
    if (pass.arousal > calm || pass.spare < ease + people_margin(options_) ||
        felt_along(lane_with(ease, haste)) > calm)
      break;
    pass.lane = lane_with(ease, haste);
  }
  return pass;
}

// Far enough that if they set off towards the vehicle, it is moving away before they are alarmed.
double GuidancePolicy::stand_off(const Person& person, const Situation& situation) const noexcept {
  constexpr double kStride = 0.25;   // m
  constexpr double kFarthest = 8;    // m
  constexpr double kSideStep = 2.5;  // s, for a vehicle that cannot outrun them
  const Vec3& here = situation.state.position;
  const Vec2 away = horizontal(here) - person.position;
  const Vec2 direction = (1 / (norm(away) + 1e-9)) * away;
  const double calm = (1 - options_.costs.arousal.margin) * threshold_of(person, situation);
  const auto felt_at = [&](double distance) {
    return options_.safety.model.felt_by(
        person, {at_height(person.position + distance * direction, here[2]),
                 at_height(person.velocity - kWalkingPace * direction, 0)});
  };
  double distance = keep_out_of(person, options_) + people_margin(options_);
  while (distance < kFarthest && felt_at(distance) > calm) distance += kStride;
  const dynamics::Limits<double> limits = limits_of(options_, situation);
  const double reaction = lead_time(options_, situation) + lag_ + period_of(options_) +
                          kWalkingPace / (2 * limits.acceleration.horizontal);
  return distance + kWalkingPace * reaction +
         kSideStep * std::max(kWalkingPace - limits.speed.horizontal, 0.0);
}

}  // namespace berth::control
