// The people as the search sees them: where each is at any time, and what they feel.
#pragma once

#include <array>
#include <vector>

#include "berth/planner/problem.h"
#include "berth/planner/trajectory.h"
#include "capsule.h"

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
  double margin;  // m, beyond the safety distance
  bool in_field;  // they stand still, so the `Field` keeps the vehicle clear of them
  std::array<double, arousal::kLevelTerms> level_weights{};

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

class Crowd {
 public:
  Crowd(const Problem& problem, double margin);

  [[nodiscard]] bool empty() const { return walkers_.empty(); }
  [[nodiscard]] bool anyone_moves() const { return anyone_moves_; }
  /// Whether someone is within the safety distance of the start.
  [[nodiscard]] bool blocks_start() const { return blocks_start_; }

  /// Those who may come within the safety distance and the margin of `place` during `time`.
  [[nodiscard]] Walkers in_reach_of(const Box& place, const Range& time) const;
  /// Likewise, those who may be aroused by a vehicle there.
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
  double reach_;  // m from a person's centre
  std::vector<Walker> walkers_;
  mutable Neighbourhood neighbourhood_;
  bool anyone_moves_ = false;
  bool blocks_start_ = false;
};

}  // namespace berth::planner
