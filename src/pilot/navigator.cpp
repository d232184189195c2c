#include "navigator.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "sight.h"

namespace berth::pilot {
namespace {

constexpr double kGoalMoved = 0.5;  // m; enough for a new route
constexpr double kGoalGone = 2;     // m; too far to follow the old one meanwhile
constexpr double kThresholdMoved = 0.05;
constexpr double kLimitMoved = 1.3;  // as a factor
constexpr int kMostSlowdowns = 3;
constexpr double kOffRoute = 2;          // m
constexpr double kSearchAhead = 1.5;     // s of route; farther, the next bend may lie behind a wall
constexpr double kHeadingWeight = 0.3;   // s; it tells the way out from the way back
constexpr double kLookPeriod = 0.5;      // s between looks for new obstacles
constexpr std::size_t kLookAhead = 150;  // points of the route, which are 0.1 s apart
constexpr double kRecovery = 10;         // s of a slowed route to follow before trying a faster one

bool someone_walks_nearby(const control::Input& input) {
  constexpr double kNearby = 15;  // m
  return std::any_of(input.people.begin(), input.people.end(), [&](const Person& person) {
    return !person.is_standing() &&
           norm(person.position - horizontal(input.state.position)) < kNearby;
  });
}

bool everyone_stands(const control::Input& input) {
  return std::all_of(input.people.begin(), input.people.end(), std::mem_fn(&Person::is_standing));
}

}  // namespace

Route Navigator::guide(const control::Input& input) noexcept {
  is_lost_ = false;
  is_still_ = is_still_ && everyone_stands(input);
  if (desk_.collect(answer_)) {
    place_ = 0;
    route_goal_ = asked_goal_;
  }
  if (route().empty()) return {};
  // Among people who move, or with little left to get round in a scene where nobody has, the
  // controller does better by itself, unless it has been held up.
  const bool is_easy = is_still_ && place_ >= answer_.gentle_from;
  // One stall among walkers is usual, and says nothing against the way that it is trying.
  const bool is_held_up = caution_.after_setback && caution_.crowd_setbacks != 1;
  const bool is_needless = !is_held_up && !is_in_passage_ &&
                           (is_easy || someone_walks_nearby(input)) &&
                           is_in_sight(input, input.goal, radius_);
  if (!(distance(input.goal, route_goal_) < kGoalGone) || is_needless) {
    place_ = answer_.straight_from;
    return {};
  }
  find_place(input);
  is_lost_ |= distance(input.state.position, answer_.route[place_].position) > kOffRoute;
  return route();
}

void Navigator::review(const control::Input& input, const control::Diagnostics& diagnostics,
                       control::Status& status) noexcept {
  constexpr double kLeastShare = 0.1;
  is_in_passage_ = diagnostics.guidance == control::Guidance::standing_off ||
                   diagnostics.guidance == control::Guidance::passing;
  caution_.speed = diagnostics.speed_limit;
  caution_.acceleration = std::max(diagnostics.acceleration_limit - norm(diagnostics.wind),
                                   kLeastShare * diagnostics.acceleration_limit);
  const bool has_new_goal = !(distance(input.goal, asked_goal_) <= kGoalMoved);
  const bool is_stuck = status.stalled && std::abs(input.time - asked_at_) >= patience_;
  const bool is_usable = std::isfinite(input.time) && kPositionRange.holds(input.goal) &&
                         kPositionRange.holds(input.state.position) &&
                         kVelocityRange.holds(input.state.velocity);
  if (is_usable && desk_.is_free()) {
    if (has_new_goal) {
      is_still_ = everyone_stands(input);
      caution_.after_setback = false;
      caution_.slowdowns = caution_.crowd_setbacks = 0;
      ask(input);
    } else if (is_stuck || is_lost_) {
      // The first setback may only have been for want of a route, and giving way to people is no
      // reason to slow down.
      const bool gives_way = is_in_passage_ || someone_walks_nearby(input);
      if (is_stuck && gives_way && !is_in_passage_) ++caution_.crowd_setbacks;
      const bool slows = std::exchange(caution_.after_setback, true) && !gives_way;
      caution_.slowdowns = slows ? std::min(caution_.slowdowns + 1, kMostSlowdowns) : 0;
      ask(input);
    } else if (has_recovered()) {
      --caution_.slowdowns;
      ask(input);
    } else if (has_new_thresholds(input) || has_new_limits() || finds_way_blocked(input)) {
      ask(input);
    }
  }
  status.over_capacity |= map_overflowed_;
}

template <class Visit>
void Navigator::for_each_comfort(const control::Input& input, const Visit& visit) const noexcept {
  visit(Comfort{input.threshold, 0});
  std::size_t room = asked_comforts_.capacity() - 1;
  for (const Person& person : input.people) {
    if (room == 0 || !person.is_standing() || !(person.threshold || person.distance)) continue;
    visit(Comfort{person.threshold.value_or(input.threshold), person.distance.value_or(0)});
    --room;
  }
}

void Navigator::ask(const control::Input& input) noexcept {
  map_overflowed_ = !desk_.ask(input, caution_);
  asked_caution_ = caution_;
  asked_goal_ = input.goal;
  asked_comforts_.clear();
  for_each_comfort(input, [&](const Comfort& comfort) { asked_comforts_.push_back(comfort); });
  asked_obstacles_ = fingerprint_of_obstacles(input);
  asked_at_ = input.time;
}

bool Navigator::has_recovered() const noexcept {
  return caution_.slowdowns > 0 && !route().empty() && route().front().time > kRecovery;
}

bool Navigator::has_new_thresholds(const control::Input& input) const noexcept {
  if (route().empty()) return false;
  std::size_t count = 0;
  bool has_moved = false;
  for_each_comfort(input, [&](const Comfort& now) {
    if (count++ >= asked_comforts_.size()) return;
    const Comfort& then = asked_comforts_[count - 1];
    has_moved |= std::abs(now.threshold - then.threshold) > kThresholdMoved ||
                 std::abs(now.distance - then.distance) > kThresholdMoved;
  });
  return has_moved || count != asked_comforts_.size();
}

bool Navigator::has_new_limits() const noexcept {
  const Range unchanged{1 / kLimitMoved, kLimitMoved};
  return !route().empty() &&
         !(unchanged.holds(caution_.speed / asked_caution_.speed) &&
           unchanged.holds(caution_.acceleration / asked_caution_.acceleration));
}

bool Navigator::finds_way_blocked(const control::Input& input) noexcept {
  if (std::abs(input.time - looked_at_) < kLookPeriod) return false;
  looked_at_ = input.time;
  if (fingerprint_of_obstacles(input) == asked_obstacles_) return false;
  const Route ahead = route();
  return ahead.empty() ? !is_in_sight(input, input.goal, radius_)
                       : !is_clear(input, ahead.first(std::min(ahead.size(), kLookAhead)), radius_);
}

Route Navigator::route() const noexcept {
  return place_ < answer_.straight_from ? Route(answer_.route).subspan(place_) : Route{};
}

double Navigator::distance(const Vec3& a, const Vec3& b) const noexcept {
  return axes_ == 2 ? norm(horizontal(a - b)) : norm(a - b);
}

void Navigator::find_place(const control::Input& input) noexcept {
  const VehicleState& state = input.state;
  const std::vector<RoutePoint>& points = answer_.route;
  const double until = points[place_].time + kSearchAhead;
  double least = kInfinity;
  std::size_t nearest = place_;
  for (std::size_t i = place_; i + 1 < points.size() && points[i].time <= until; ++i) {
    const Vec3 velocity =
        (1 / (points[i + 1].time - points[i].time)) * (points[i + 1].position - points[i].position);
    const double misfit = squared(distance(state.position, points[i].position)) +
                          squared(kHeadingWeight * distance(state.velocity, velocity));
    if (misfit < least) {
      least = misfit;
      nearest = i;
    }
  }
  if (is_in_sight(input, points[nearest].position)) {
    place_ = nearest;
  } else {
    is_lost_ = !is_in_sight(input, points[place_].position);
  }
}

}  // namespace berth::pilot
