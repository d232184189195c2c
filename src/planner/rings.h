// Finds closed chains of obstacles that separate two points.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "capsule.h"

namespace berth::planner {

/// Whether a path crosses a line an odd number of times. A point on the line counts as to its
/// right, so paths that share their ends add up exactly.
inline bool crosses_oddly(const Line& line, std::span<const Vec2> path) {
  bool odd = false;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double before = cross(line.along, path[i - 1] - line.from);
    const double after = cross(line.along, path[i] - line.from);
    if ((before > 0) == (after > 0)) continue;
    const double share =
        share_along(line, path[i - 1] + (before / (before - after)) * (path[i] - path[i - 1]));
    odd = odd != (share > 0 && share < 1);
  }
  return odd;
}

/// Disjoint sets whose links are odd or even.
class Rings {
 public:
  explicit Rings(std::size_t count) : links_(count) {}

  /// Refuses a link that would close an odd ring.
  bool join(int a, int b, bool odd) {
    Link first = root_of(a);
    Link second = root_of(b);
    odd = odd != (first.odd != second.odd);
    if (first.parent == second.parent) return !odd;
    if (links_[first.parent].size < links_[second.parent].size) std::swap(first, second);
    links_[first.parent].size += links_[second.parent].size;
    links_[second.parent] = {first.parent, odd};
    return true;
  }

  /// The member that stands for all those joined to this one.
  [[nodiscard]] int set_of(int member) const { return root_of(member).parent; }

 private:
  struct Link {
    int parent = -1;
    bool odd = false;
    int size = 1;
  };

  [[nodiscard]] Link root_of(int member) const {
    bool odd = false;
    for (; links_[member].parent >= 0; member = links_[member].parent) {
      odd = odd != links_[member].odd;
    }
    return {member, odd};
  }

  std::vector<Link> links_;
};

}  // namespace berth::planner
