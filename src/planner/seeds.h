// First guesses: a guide line, and detours from it that pass things on other sides.
#pragma once

#include <span>
#include <vector>

#include "grid.h"
#include "leg.h"
#include "quadratic_program.h"

namespace berth::planner {

class Seeds {
 public:
  /// `guide` runs from the leg's start to its goal.
  Seeds(const Scene& scene, const Leg& leg, const Grid& grid, std::span<const Vec3> guide);

  /// It steps aside for each walker whom the guide meets, to the side that it is on already.
  [[nodiscard]] Flight along_guide() const { return fit(guide_, 1); }
  /// None if it meets no walker.
  [[nodiscard]] std::optional<Flight> past_walkers_the_other_way() const;

  /// Up to `count` of `tries` detours, the most promising first. None passes everything on the same
  /// sides as the guide, or as an earlier one, while there are others to be had.
  [[nodiscard]] std::vector<Flight> detours(int tries, int count) const;

 private:
  /// A flight's positions at the grid's nodes.
  struct Sketch {
    std::vector<Vec3> points;
    double duration = 0;
  };

  /// A node at which the guide is abreast of a walker, and too near.
  struct Meeting {
    std::size_t node;
    Vec2 place;  // of the walker
    Vec2 aside;  // the unit vector from them, across the guide's motion relative to theirs
    double reach;
  };

  void find_meetings();
  void add_springs(const Variables& variables, const Flight& flight, std::size_t node,
                   QuadraticProgram& program) const;
  /// `side` is 1 or -1 for the guide, by the way it steps aside, and 0 for a detour.
  [[nodiscard]] Flight fit(const Sketch& sketch, int side = 0) const;
  [[nodiscard]] Sketch detour(int index) const;
  [[nodiscard]] double rough_cost(const Sketch& sketch) const;
  [[nodiscard]] std::vector<bool> sides_of(const Sketch& sketch) const;

  const Scene& scene_;
  const Leg& leg_;
  const Grid& grid_;
  Sketch guide_;
  std::vector<Meeting> meetings_;
  std::vector<Vec3> waves_;  // at each node, three harmonics of the share of the way
  double length_ = 0;
  Vec2 sideways_{0, 1};
};

}  // namespace berth::planner
