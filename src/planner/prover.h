// Bounds on a Bézier curve from the convex hulls of its pieces, halved until they decide.
#pragma once

#include "berth/planner/certificate.h"
#include "bezier.h"
#include "capsule.h"
#include "passage.h"

namespace berth::planner {

class Prover {
 public:
  /// The bounds are refined until they are within `tightness`, in SI units, of the truth.
  /// Those who are `kept_away` get their distance at every height.
  Prover(const Problem& problem, double tightness, const KeptAway* kept_away = nullptr)
      : problem_(problem), tightness_(tightness), kept_away_(kept_away) {}

  /// Everything but the end states. The bounds cover all the flights checked so far.
  Violation check(const Flight& flight, double start_time, const Vehicle& limits);

  [[nodiscard]] Certificate certificate(Violation violation) const;

 private:
  /// The least value of something over the curves, which must be positive.
  struct Least {
    double seen = kInfinity;    // at a point
    double proved = kInfinity;  // everywhere
  };

  [[nodiscard]] bool settles(Least& least, double bound) const;
  template <class Point, class Bound>
  bool prove(const Bezier<Point>& piece, const Bound& bound, Least& least, int halvings) const;
  template <class Size>
  bool stays_under(const Bezier<Vec3>& curve, const Size& size, double limit, double rounding,
                   double& peak) const;
  Violation check_limits(const Flight& flight, const Vehicle& limits);
  bool stays_clear(const Bezier<Vec2>& curve, const Box& box, const Line& core, double radius,
                   Least& gap) const;
  bool stays_in_fence(const Bezier<Vec3>& path);
  bool clears_obstacles(const Bezier<Vec2>& path);
  bool clears_walk(Bezier<Vec3> path, const Vec2& from, const Vec2& to, const SafetyVolume& volume);
  bool clears_track(const Bezier<Vec3>& path, const Range& time, const Track& track,
                    const SafetyVolume& volume);
  bool clears_people(const Bezier<Vec3>& path, const Range& time);

  const Problem& problem_;
  double tightness_;
  const KeptAway* kept_away_;
  Least obstacle_gap_;
  Least people_gap_;
  Least fence_gap_;
  double speed_ = 0;
  double climb_ = 0;
  double descent_ = 0;
  double acceleration_ = 0;
};

/// How far rounding may have moved a control point.
double rounding_of(const Flight& flight);

/// The limits of a first segment, which may keep whatever speed it starts with.
Vehicle limits_from(Vehicle vehicle, const Vec3& velocity);

inline bool is_safe(const Problem& problem, const Flight& flight, double start_time,
                    const KeptAway* kept_away = nullptr) {
  return Prover(problem, kInfinity, kept_away).check(flight, start_time, problem.vehicle) ==
         Violation::none;
}

}  // namespace berth::planner
