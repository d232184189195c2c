// All that stands still, with as much of the margin as there is room for.
#pragma once

#include <vector>

#include "berth/planner/failure.h"
#include "berth/planner/problem.h"
#include "capsule_tree.h"
#include "passage.h"

namespace berth::planner {

/// Metres added to every margin, so that the search may err a little and still be certified.
inline constexpr double kLeeway = 0.03;

/// How far a straight move stays from the obstacles.
double obstacle_gap(const Problem& problem, const Vec2& from, const Vec2& to);

/// The same, and from standing people at any height.
double standing_gap(const Problem& problem, const Vec2& from, const Vec2& to);

/// How far a position is inside the geofence.
double gap_to_fence(const Problem& problem, const Vec3& position);

/// Whether the start or the goal is somewhere that the vehicle may not be.
Failure check_ends(const Problem& problem);

struct Stretch {
  Line line;
  double squeeze;  // m by which margins overlap in the gap that it goes through; 0 with none
};

class Field {
 public:
  /// The route will run between the inner points of the `ends`. The margin leaves room for both
  /// ends, and gives way in the gaps that the `short_cuts` go through.
  Field(const Problem& problem, double margin, const Ends& ends,
        std::span<const Line> short_cuts = {});

  /// The heights at which the route crosses a person who stands; none if it goes round them.
  [[nodiscard]] std::optional<Range> crossing_of(std::size_t person) const {
    return crossings_[person];
  }
  /// False only if the margins close no gap that the vehicle would fit through.
  [[nodiscard]] bool may_close_a_gap() const { return may_close_a_gap_; }
  /// A path in stretches, each of which goes through at most one gap that the margins close.
  [[nodiscard]] std::vector<Stretch> stretches_of(std::span<const Vec2> path) const;

  /// Whether it is proved that no route exists.
  [[nodiscard]] bool sealed() const { return sealed_; }
  [[nodiscard]] const std::vector<Capsule>& capsules() const { return capsules_; }
  [[nodiscard]] const CapsuleTree& tree() const { return tree_; }

  /// Only the clusters of touching capsules that are far larger than most: a building, or a hedge.
  [[nodiscard]] Field landmarks() const;

  /// A capsule that blocks the line, or null.
  [[nodiscard]] const Capsule* blocker(const Line& line) const;
  [[nodiscard]] bool is_clear(const Vec2& from, const Vec2& to) const {
    return blocker(make_segment(from, to)) == nullptr;
  }

 private:
  /// Where a capsule's margin gave way.
  struct Pinch {
    int capsule;
    double share;
  };

  explicit Field(std::vector<Capsule> capsules)
      : capsules_(std::move(capsules)), tree_(capsules_) {}

  void give_way(int capsule, const Vec2& where, double margin);
  void make_room_for(const Line& line);
  void add_people(const Problem& problem, double margin, const Ends& ends);
  void open_gaps(const Line& crossing, std::span<const Line> short_cuts);
  bool split_at_pinches(double margin);

  std::vector<Capsule> capsules_;
  CapsuleTree tree_;
  std::vector<Pinch> pinches_;
  std::vector<std::optional<Range>> crossings_;
  bool sealed_ = false;
  bool may_close_a_gap_ = false;
};

}  // namespace berth::planner
