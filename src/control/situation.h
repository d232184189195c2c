#pragma once

#include <array>
#include <optional>

#include "berth/control/controller.h"
#include "berth/dynamics/limits.h"

namespace berth::control {

/// m/s² that any vehicle is trusted with.
inline constexpr double kAssumedAcceleration = 1;
/// m/s² of the vehicle for which the costs were set.
inline constexpr double kOrdinaryAcceleration = 2;

/// s. A vehicle whose jerk is limited is asked for no more acceleration than it reaches in this
/// time. More would take so long to reverse that it could not be steered.
inline constexpr double kRiseTime = 0.55;

/// How a vehicle answers an acceleration that its model promises, in the order in which they act.
struct Response {
  double saturation = kInfinity;  // m/s² asked for, past which it gives no more
  double jerk = kInfinity;        // m/s³, likewise
  double lag = 0;                 // s
  double gain = 1;
};

/// What the state estimate has failed to foresee, as standard deviations on one axis.
struct Disturbance {
  double position = 0;      // m, within the time that the vehicle takes to react
  double velocity = 0;      // m/s, likewise
  double acceleration = 0;  // m/s², of gusts that last
};

/// What gives way, because a passage leaves no room to keep it, for one of the input's people.
struct Concession {
  std::size_t person = ~0ULL;
  double threshold = 0;  // in place of theirs, if that is lower
  bool may_overfly = false;
};

/// What the guidance policy wants of this update.
struct Intent {
  static constexpr int kMostConcessions = 6;

  Guidance state = Guidance::cruising;
  std::optional<Vec3> hold{};  // to go to for now, in place of the goal and the route
  Route lane{};                // to follow for now, in place of the route
  Vec3 crab{};                 // m from the goal to aim, against a crosswind
  Range heights{-kInfinity, kInfinity};
  bool may_overfly = false;  // anyone whom it is already above
  std::array<Concession, kMostConcessions> concessions{};
  double room_to_pass = kInfinity;  // m beyond the safety distance, in the tightest passage
  double dodging_share = 1;         // of the room to dodge in, that is asked for
  // The shares of the margins that the goal has room for.
  double arousal_margin_at_goal = 1;
  double people_margin_at_goal = 1;
};

/// Where a plan starts from, once the input has been checked and the delay played through.
///
/// Plans hold net accelerations, the wind's included; so a wind only shifts their limits.
struct Situation {
  VehicleState state{};
  Vec3 goal{};
  double threshold = 1;
  Vec3 wind{};
  Vec3 missing_drag{};  // m/s²; the model expects it, and the vehicle does not feel it
  Response response{};
  Disturbance disturbance{};
  double speed_limit = kInfinity;         // m/s, where it is under the vehicle's
  double speed_reserve = 0;               // m/s that gusts could add, on any axis
  double acceleration_limit = kInfinity;  // m/s², where it is under the vehicle's
  std::optional<double> thrust{};  // m/s² that a command can bring about, which a stop may use
  double tried_acceleration = kInfinity;  // m/s²; plans ask for no more until it has shown more
  double braking = 0;                     // m/s² that a stop may count on
  double clearance = 0;                   // m that disturbances could take
  double dodging_room = 0;  // m added to the margin round people, for a vehicle slow to dodge
  Intent intent{};
  Vec3 last_acceleration{};
  dynamics::FullState full_state{};  // as the model has it, without the response's lag
};

inline double period_of(const Options& options) {
  return options.period > 0 ? options.period : options.step;
}

/// How many steps each one that is costed for progress stands for.
inline int progress_stride(const Options& options) {
  return options.step <= 0.1 && options.horizon >= 20 ? 2 : 1;
}

/// s from the update's time until `situation.state` holds.
inline double lead_time(const Options& options, const Situation& situation) {
  return options.delay + situation.response.lag;
}

/// m from the vehicle's centre to theirs. A distance of their own that is not usable is left out.
inline double keep_out_of(const Person& person, const Options& options) {
  const bool has_own = person.distance && kDistanceRange.holds(*person.distance);
  return options.vehicle.radius + (has_own ? *person.distance : options.safety.distance);
}

/// Likewise.
inline double threshold_of(const Person& person, const Situation& situation) {
  const bool has_own = person.threshold && kThresholdRange.holds(*person.threshold);
  return has_own ? *person.threshold : situation.threshold;
}

/// m; above and below, the margin is no wider than this, since people do not rise.
inline constexpr double kVerticalMargin = 0.45;

/// How far the safety distance's margin reaches, once it has grown.
inline double people_margin(const Options& options) {
  return std::max(options.costs.people.margin, options.costs.overflight.margin) +
         options.prediction.growth_rate * options.prediction.growth_time;
}

/// The limits in force.
dynamics::Limits<double> limits_of(const Options& options, const Situation& situation) noexcept;

}  // namespace berth::control
