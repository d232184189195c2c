// Plans that compete with the samples at every update. Noise seldom finds a whole manoeuvre, such
// as a clean stop at the goal; a feedback law does.
#pragma once

#include <array>

#include "berth/control/kernel/model.h"
#include "berth/control/kernel/motion_costs.h"
#include "berth/dynamics/linear_model.h"

namespace berth::control {

inline constexpr float kForever = 1e9F;

/// A seed follows the previous plan, then veers, then heads for the goal or along the route.
struct SeedRule {
  float follow_seconds;
  float veer_seconds;
  Vec<float, 2>
      veer;    // the direction flown, as a turn from the goal's; its length scales the speed
  float jerk;  // limit, in acceleration limits a second
  float stop_seconds = kForever;  // after which it stops
  float climbs = 0;               // 1 to rise meanwhile over everyone's safety distance
};

inline constexpr int kPreviousPlanSeed = 0;
inline constexpr int kBrakingSeed = 1;
/// In space this seed is `kClimbRule`: the last way out, when someone corners the vehicle.
inline constexpr int kClimbSeed = 7;
inline constexpr SeedRule kClimbRule{kForever, 0, {1, 0}, 2.5F, kForever, 1};

inline constexpr std::array<SeedRule, kGroup> kSeedRules{{
    {kForever, 0, {1, 0}, 1},
    {0, kForever, {0, 0}, kForever},
    {0, 0, {1, 0}, 2.5F},
    {0, 0, {1, 0}, 1.5F},
    {0.35F, 0, {1, 0}, 2},
    {0.85F, 0, {1, 0}, 2},
    {1.55F, 0, {1, 0}, 2},
    {2.55F, 0, {1, 0}, 2},
    {3.85F, 0, {1, 0}, 2},
    {0, 1.55F, {0, 0}, 2},
    {0, 1.55F, {0.906F, 0.423F}, 2},
    {0, 1.55F, {0.906F, -0.423F}, 2},
    {0, 2.05F, {0.643F, 0.766F}, 2},
    {0, 2.05F, {0.643F, -0.766F}, 2},
    {0, 2.55F, {0.26F, 0.97F}, 2},
    {0, 2.55F, {0.26F, -0.97F}, 2},
}};

/// A route needs following closely, and a bend that cannot be made must not spoil what leads to it.
inline constexpr std::array<SeedRule, kGroup> kRouteSeedRules{{
    kSeedRules[kPreviousPlanSeed],
    kSeedRules[kBrakingSeed],
    {0, 0, {1, 0}, 2.5F},
    {0, 0, {1, 0}, 2.5F, 3.05F},
    {0, 0, {1, 0}, 2.5F, 1.85F},
    {0, 0, {1, 0}, 2.5F, 0.95F},
    {0, 0, {1, 0}, kForever},
    {0, 0, {1, 0}, kForever, 2.05F},
    {0.35F, 0, {1, 0}, 2},
    {0.35F, 0, {1, 0}, 2, 2.55F},
    {0.85F, 0, {1, 0}, 2, 3.05F},
    {1.55F, 0, {1, 0}, 2, 3.55F},
    kSeedRules[10],
    kSeedRules[11],
    kSeedRules[12],
    kSeedRules[13],
}};

/// For when every other plan comes too near someone: a dash in each direction, and a stop.
inline constexpr std::array<SeedRule, kGroup> kEvasionRules = [] {
  constexpr Vec<float, 2> kTurn{0.9239F, 0.3827F};  // a sixteenth
  std::array<SeedRule, kGroup> rules{};
  Vec<float, 2> way{1, 0};
  for (SeedRule& rule : rules) {
    rule = {0, kForever, way, kForever, 1.85F};
    way = {way[0] * kTurn[0] - way[1] * kTurn[1], way[0] * kTurn[1] + way[1] * kTurn[0]};
  }
  return rules;
}();

/// The seeds `first` onwards, one a lane.
template <class Model, class Pack>
class SeedPilot {
 public:
  BERTH_HD SeedPilot(const Problem& problem, int first, bool evades)
      : problem_(problem),
        evades_(evades),
        velocity_gain_(minimum(kVelocityGain, 1 / problem.response_time)),
        follow_seconds_(gather(first, [](const SeedRule& rule) { return rule.follow_seconds; })),
        veer_seconds_(gather(first, [](const SeedRule& rule) { return rule.veer_seconds; })),
        stop_seconds_(gather(first, [](const SeedRule& rule) { return rule.stop_seconds; })),
        climbs_(gather(first, [](const SeedRule& rule) { return rule.climbs; })),
        holds_height_(gather(
            first,
            [](const SeedRule& rule) { return rule.veer_seconds < kForever ? 1.0F : 0.0F; })),
        veer_{gather(first, [](const SeedRule& rule) { return rule.veer[0]; }),
              gather(first, [](const SeedRule& rule) { return rule.veer[1]; })},
        max_change_(gather(first, [](const SeedRule& rule) { return rule.jerk; }) *
                    (problem.max_acceleration * problem.step_seconds)),
        // Without a jerk limit there is nothing to be gentle for: stop as soon as can be.
        gain_(choose(max_change_ > Pack(1e3F * problem.max_acceleration),
                     Pack(1 / problem.response_time), Pack(velocity_gain_))) {}

  /// The input to ask for after `stage`.
  [[nodiscard]] BERTH_HD InputOf<Model, Pack> next(const Stage<Model, Pack>& stage) const {
    const int step = stage.step + 1;
    const Pack seconds = static_cast<float>(step) * problem_.step_seconds;
    const auto velocity = velocity_of<Model>(stage.after);
    const auto position = position_of<Model>(stage.after);
    auto wanted = evades_                ? dash()
                  : problem_.has_route() ? velocity_along_route(step, position)
                                         : velocity_to_goal(position, velocity);

    const auto veering = seconds < veer_seconds_;
    const auto veered = seen_along(veer_, wanted);
    for (int axis = 0; axis < Model::kAxes; ++axis) {
      wanted[axis] = choose(veering, axis < 2 ? veered[axis] : Pack(0.0F), wanted[axis]);
      wanted[axis] = choose(seconds < stop_seconds_, wanted[axis], Pack(0.0F));
    }

    if constexpr (Model::kAxes == 3) wanted[2] = vertical_speed(position, wanted[2]);

    const auto steered =
        dynamics::rate_limited(stage.input, gain_ * (wanted - velocity), max_change_);
    const auto planned = planned_input<Model, Pack>(problem_, step);
    // Only the previous plan itself keeps its height, so that the others can mend it.
    const auto keeps_height = follow_seconds_ > Pack(kForever / 2) && climbs_ < Pack(0.5F);
    return make_vec<Model::kAxes>([&](int i) {
      return choose(i < 2 ? seconds < follow_seconds_ : keeps_height, planned[i], steered[i]);
    });
  }

 private:
  using Vector = Vec<Pack, Model::kAxes>;
  static constexpr float kVelocityGain = 2.5F;  // 1/s
  static constexpr float kPositionGain = 1.2F;  // of the velocity's
  static constexpr float kDockingGain =
      0.25F;  // likewise, where speed would alarm someone at the goal
  static constexpr float kHeightGain = 0.7F;  // likewise
  static constexpr float kRouteGain = 0.3F;   // likewise
  static constexpr float kLagShare =
      0.15F;  // of the response time; the route is read this far ahead
  static constexpr float kBrakingShare = 0.85F;  // of the acceleration limit

  template <class Field>
  [[nodiscard]] BERTH_HD Pack gather(int first, const Field& field) const {
    const auto& rules = evades_                ? kEvasionRules
                        : problem_.has_route() ? kRouteSeedRules
                                               : kSeedRules;
    const auto lanes = make_vec<Pack::kWidth>([&](int lane) {
      return field(Model::kAxes == 3 && !evades_ && first + lane == kClimbSeed
                       ? kClimbRule
                       : rules[first + lane]);
    });
    return Pack::load(&lanes[0]);
  }

  [[nodiscard]] BERTH_HD Vector dash() const {
    return take<Pack, Model::kAxes>(Vec<float, 3>{problem_.speed_limit.horizontal, 0, 0});
  }

  /// `along` is that of the way to the goal.
  [[nodiscard]] BERTH_HD Pack vertical_speed(const Vector& position, Pack along) const {
    const Pack gain = kHeightGain * velocity_gain_;
    const Pack z = position[2];
    const Pack wanted =
        choose(climbs_ > Pack(0.5F), gain * maximum(problem_.safe_height - z, Pack(0.0F)),
               along + holds_height_ * gain * (sensible_height(problem_, position) - z));
    return clamped(wanted, Pack(-problem_.speed_limit.down), Pack(problem_.speed_limit.up));
  }

  /// Straight at the goal, as fast as still allows a stop there. The climb is limited later.
  [[nodiscard]] BERTH_HD Vector velocity_to_goal(const Vector& position,
                                                 const Vector& velocity) const {
    const Vector to_go =
        take<Pack, Model::kAxes>(problem_.goal) - position - Pack(1 / velocity_gain_) * velocity;
    const Pack nearness = over_root(Pack(1.0F), squared_norm(to_go) + 1e-12F);
    const Pack level =
        over_root(Pack(problem_.speed_limit.horizontal), squared_norm(horizontal(to_go)) + 1e-12F);
    const Pack stopping = square_root((2 * kBrakingShare * problem_.max_acceleration) * nearness);
    const float gain = problem_.margins_at_goal.arousal < 1 ? kDockingGain : kPositionGain;
    return minimum(stopping, minimum(level, Pack(gain * velocity_gain_))) * to_go;
  }

  /// The route's own velocity and acceleration, and a pull towards its position.
  [[nodiscard]] BERTH_HD Vector velocity_along_route(int step, const Vector& position) const {
    const float rate = 1 / problem_.step_seconds;
    const auto aim = [&](int at) { return problem_.at(problem_.route)[at].position; };
    const int last = problem_.steps - 1;
    // The mean velocity over a step. The first has no aim before it, so these look ahead.
    const auto pace = [&](int at) {
      const int inner = at < 1 ? 1 : at > last ? last : at;
      return rate * (aim(inner) - aim(inner - 1));
    };
    const int ahead = step + static_cast<int>(kLagShare * problem_.response_time * rate);
    const auto turning = rate * (pace(ahead + 2) - pace(ahead + 1));
    const auto now = pace(step + 1) - 1.5F * (pace(step + 2) - pace(step + 1));
    const auto here =
        aim(step) - problem_.step_seconds * (1.0F / 3) * (2.0F * now + pace(step + 1));
    return take<Pack, Model::kAxes>(now) +
           (Pack(1.0F) / gain_) * take<Pack, Model::kAxes>(turning) +
           (kRouteGain * gain_) * (take<Pack, Model::kAxes>(here) - position);
  }

  const Problem& problem_;
  bool evades_;
  float velocity_gain_;
  Pack follow_seconds_;
  Pack veer_seconds_;
  Pack stop_seconds_;
  Pack climbs_;
  Pack holds_height_;  // 0 for the seed that only brakes
  Vec<Pack, 2> veer_;
  Pack max_change_;
  Pack gain_;
};

}  // namespace berth::control
