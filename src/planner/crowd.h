// The people as the search sees them: where each is at any time, and what they feel.
#pragma once

#include <array>
#include <vector>

#include "berth/planner/problem.h"
#include "berth/planner/trajectory.h"
#include "field.h"

namespace berth::planner {

/// A person at one time.
struct Pose {
  double time;
  Vec2 position;
  Vec2 velocity;
  Vec2 forward;
};

struct Walker {
  std::vector<Pose> strides;  // each is walked from its time until the next
  Range presence;             // s
  double head_height;
  double threshold;
  SafetyVolume volume;
  bool stands;
  double margin = 0;  // m, beyond the safety distance
  /// The heights at which the flight may come within that distance; none if it goes round them.
  std::optional<Range> crossing{};
  std::array<double, arousal::kLevelTerms> level_weights{};

  [[nodiscard]] double reach() const { return volume.radius + margin; }
  /// The `Field` holds those who stand.
  [[nodiscard]] bool must_be_dodged() const { return !stands && !crossing; }
  [[nodiscard]] Pose at(double time) const;
  /// False only if they stay out of `place` throughout `time`.
  [[nodiscard]] bool may_visit(const Box& place, const Range& time) const;
};

using Walkers = std::vector<const Walker*>;

/// How arousal changes with the vehicle's state.
struct Slopes {
  Vec3 position;
  Vec3 velocity;
};

/// What a search gives up to get past people who move.
struct Concession {
  bool margin = false;    // the margin from them
  bool crossing = false;  // it passes over or under them, if its height allows
};

class Crowd {
 public:
  Crowd(const Problem& problem, double margin, const Field& field, Concession concession);

  [[nodiscard]] bool empty() const { return walkers_.empty(); }
  [[nodiscard]] const KeptAway* kept_away() const { return &kept_away_; }
  [[nodiscard]] bool anyone_moves() const { return anyone_moves_; }
  /// Whether `Concession::crossing` would let the flight past anyone more.
  [[nodiscard]] bool could_cross_more() const { return could_cross_more_; }

  /// Those who may come within the safety distance and the margin of `place` during `time`.
  [[nodiscard]] Walkers in_reach_of(const Box& place, const Range& time) const;
  /// Those of them whom the flight may cross over or under.
  [[nodiscard]] Walkers crossed_near(const Box& place, const Range& time) const;
  /// Those who may be aroused by a vehicle there.
  [[nodiscard]] Walkers in_range_of(const Box& place, const Range& time) const;

  /// Their arousal less their threshold. The problem has a model.
  [[nodiscard]] double excess(const Walker& walker, const Pose& pose,
                              const VehicleState& vehicle) const;
  [[nodiscard]] Slopes slopes(const Walker& walker, const Pose& pose,
                              const VehicleState& vehicle) const;

  /// Σ max(0, excess)² over those of `walkers` who are present.
  [[nodiscard]] double alarm(const Walkers& walkers, double time,
                             const VehicleState& vehicle) const;
  /// The same over everyone, integrated finely over a curve.
  [[nodiscard]] double alarm(double start_time, const Curve& curve) const;

 private:
  /// A search asks about much the same place and time many times over, so those who may visit a
  /// wider one are listed once.
  struct Neighbourhood {
    Box place;
    Range time{0, 0};
    Walkers walkers;
  };

  [[nodiscard]] Walkers visitors(const Box& place, const Range& time) const;
  template <int Axes, class Number>
  [[nodiscard]] auto felt(const Walker& walker, const Pose& pose, const VehicleState& vehicle,
                          const Number& number) const;

  const Problem& problem_;
  arousal::Limits<double> limits_{};
  double reach_ = 0;  // m from a person's centre
  std::vector<Walker> walkers_;
  KeptAway kept_away_;
  mutable Neighbourhood neighbourhood_;
  bool anyone_moves_ = false;
  bool could_cross_more_ = false;
};

/// Whether the start is in anyone's safety volume.
bool starts_too_near(const Problem& problem);

}  // namespace berth::planner
