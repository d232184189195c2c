#include "roster.h"

#include <algorithm>
#include <numeric>

namespace berth::sim {

Roster::Roster(std::span<const Track> tracks) : tracks_(tracks), to_come_(tracks.size()) {
  std::iota(to_come_.begin(), to_come_.end(), std::size_t{0});
  std::sort(to_come_.begin(), to_come_.end(), [&](std::size_t a, std::size_t b) {
    return tracks[a].waypoints.front().time > tracks[b].waypoints.front().time;
  });
}

std::span<const std::size_t> Roster::during(double from, double to) {
  constexpr double kMargin = 1e-3;  // s; `Track::at` has the last word
  const auto before = std::ssize(about_);
  while (!to_come_.empty() && tracks_[to_come_.back()].waypoints.front().time < to + kMargin) {
    about_.push_back(to_come_.back());
    to_come_.pop_back();
  }
  std::sort(about_.begin() + before, about_.end());
  std::inplace_merge(about_.begin(), about_.begin() + before, about_.end());
  std::erase_if(about_, [&](std::size_t index) {
    return tracks_[index].waypoints.back().time < from - kMargin;
  });
  return about_;
}

}  // namespace berth::sim
