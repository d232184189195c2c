#pragma once

#include "berth/control/controller.h"
#include "problem_buffer.h"
#include "reach.h"

namespace berth::control {

/// Adds the discs, polygons and geofence that can matter to a problem.
class ObstacleWriter {
 public:
  explicit ObstacleWriter(const Options& options);

  static std::size_t most_bytes(const Options& options);
  void write(const Input& input, const Situation& situation, const Reach& reach,
             ProblemBuffer& buffer, Status& status) noexcept;

 private:
  void shortlist(const Input& input, const Vec2& origin, const Reach& reach,
                 Status& status) noexcept;
  void write_shapes(const Input& input, const Vec2& origin, const Reach& reach,
                    ProblemBuffer& buffer, Status& status) noexcept;
  void write_fence(const Bounds& bounds, const Vec3& origin, const Reach& reach, Problem& problem,
                   Status& status) const noexcept;
  void find_tight_place(const Situation& situation, const Reach& reach,
                        Problem& problem) const noexcept;
  /// Exact within the margin.
  [[nodiscard]] float gap_at(const Problem& problem, const Vec<float, 3>& place) const noexcept;

  const Options& options_;
  double margin_ = 0;    // m, with this update's clearance
  Shortlist shortlist_;  // indices run through the discs, then the polygons
};

}  // namespace berth::control
