#include "rough_route.h"

namespace berth::planner {

RoughRoute::RoughRoute(const Field& landmarks, std::vector<Vec2> path)
    : lookout_(landmarks), path_(std::move(path)), lengths_left_(path_.size()) {
  for (std::size_t i = path_.size() - 1; i > 0; --i)
    lengths_left_[i - 1] = lengths_left_[i] + norm(path_[i] - path_[i - 1]);
}

std::vector<Corner> RoughRoute::beside(std::vector<Corner> corners) const {
  constexpr double kWidth = 30;  // m
  std::erase_if(corners, [&](const Corner& corner) {
    const auto is_beside = [&](const Vec2& from, const Vec2& to) {
      return disc_gap(from, to, corner.center, corner.radius) < kWidth;
    };
    return std::adjacent_find(path_.begin(), path_.end(), is_beside) == path_.end();
  });
  return corners;
}

double RoughRoute::length_from(const Vec2& point) {
  for (std::size_t i = path_.size() - 1; i > 0; --i) {
    if (lookout_.is_clear(make_segment(point, path_[i])))
      return norm(path_[i] - point) + lengths_left_[i];
  }
  return length();
}

}  // namespace berth::planner
