#pragma once

#include <span>
#include <vector>

#include "berth/world/track.h"

namespace berth::sim {

/// Who is about, so that a period of a long recording costs no more than the people in it.
class Roster {
 public:
  explicit Roster(std::span<const Track> tracks);

  /// The indices, in order, of all who are present at some time from `from` to `to`, and of any who
  /// nearly are. Neither time may go back.
  std::span<const std::size_t> during(double from, double to);

 private:
  std::span<const Track> tracks_;
  std::vector<std::size_t> to_come_;  // the next is last
  std::vector<std::size_t> about_;
};

}  // namespace berth::sim
