#pragma once

#include <array>

#include "lane.h"
#include "passage.h"
#include "reach.h"
#include "stall_watch.h"

namespace berth::control {

/// s from the goal, at top speed, within which there is no way round to look for.
inline constexpr double kNearGoal = 2.7;

/// m that a pass leaves between the hull and the wall, besides the clearance.
inline constexpr double kWallRoom = 0.08;

/// Decides what the controller is trying to do; the costs then only say how.
///
///     cruising --stalls far off--> searching --has circled--> waiting
///         |  ^-------gets nearer-------'                         ^
///         '----------------stalls near the goal------------------'
///
/// A new goal leads back to `cruising`. People override these for as long as they are there: one
/// who stands at the goal means `waiting`, and one in a passage `passing` or `standing_off`.
class GuidancePolicy {
 public:
  /// `options` must outlive it. `lag` is the model's.
  GuidancePolicy(const Options& options, double lag) : options_(options), lag_(lag) {}

  Intent decide(const Input& input, const Situation& situation, double elapsed,
                Status& status) noexcept;

 private:
  /// Someone nearby, with the sensor's noise smoothed out.
  struct Neighbour {
    std::size_t index;
    Person person;
  };

  /// The way past someone.
  struct Pass {
    double spare;    // m beyond their safety distance
    double arousal;  // the least that any pass gives
    Lane lane;
  };

  /// Gives `Progress::delay`.
  double follow_progress(const Input& input, const Situation& situation, double elapsed,
                         Status& status) noexcept;
  Range follow_height(const Input& input, const Situation& situation) noexcept;
  void look_at_goal(const Input& input, const Situation& situation, Intent& intent) const noexcept;
  void follow_neighbours(const Input& input, const Situation& situation, double elapsed) noexcept;
  void give_way(const Input& input, const Situation& situation, const Neighbour& neighbour,
                Concession& concession, Intent& intent) noexcept;
  /// None unless `place`, where they are or will be, is in a passage.
  [[nodiscard]] std::optional<Pass> pass_beside(const Person& person, const Vec2& place,
                                                const Abreast& way, const Input& input,
                                                const Situation& situation) const noexcept;
  [[nodiscard]] double stand_off(const Person& person, const Situation& situation) const noexcept;

  const Options& options_;
  double lag_;
  StallWatch stall_watch_;
  Guidance state_ = Guidance::cruising;   // as progress alone has it
  Range heights_{-kInfinity, kInfinity};  // between where it has come to and the goal
  bool was_standing_off_ = false;
  LanePoints lane_{};
  Shortlist nearest_{Intent::kMostConcessions};
  std::array<Neighbour, Intent::kMostConcessions> neighbours_{};
  std::size_t neighbour_count_ = 0;
};

}  // namespace berth::control
