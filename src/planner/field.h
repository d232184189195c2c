// All that stands still, with as much of the margin as there is room for.
#pragma once

#include <vector>

#include "berth/planner/failure.h"
#include "berth/planner/problem.h"
#include "capsule_tree.h"

namespace berth::planner {

/// Metres added to every margin, so that the search may err a little and still be certified.
inline constexpr double kLeeway = 0.03;

inline bool stands_still(const Person& person) { return person.velocity == Vec2{}; }

/// How far a straight move stays from the obstacles, and outside standing people's safety distance.
double standing_gap(const Problem& problem, const Vec2& from, const Vec2& to);

/// How far a position is inside the geofence.
double gap_to_fence(const Problem& problem, const Vec3& position);

/// Whether the start or the goal is somewhere that the vehicle may not be.
Failure check_ends(const Problem& problem);

class Field {
 public:
  /// The route will run from `from` to `to`: where a moving start can stop, and where a moving
  /// goal can be run up to from. The margin leaves room for both.
  Field(const Problem& problem, double margin, const Vec2& from, const Vec2& to);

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
  void open_barriers(const Line& crossing);
  bool split_at_pinches(double margin);

  std::vector<Capsule> capsules_;
  CapsuleTree tree_;
  std::vector<Pinch> pinches_;
  bool sealed_ = false;
};

}  // namespace berth::planner
