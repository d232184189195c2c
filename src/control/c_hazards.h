// Turns the C interface's people and discs into the controller's, without allocating.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "berth/berth.h"
#include "berth/control/status.h"
#include "reach.h"

namespace berth::control {

template <int N>
Vec<double, N> vec_from_c(const double* values) noexcept {
  return make_vec<N>([&](int i) { return values[i]; });
}

inline Person from_c(const berth_person& given) noexcept {
  Person person{vec_from_c<2>(given.position), vec_from_c<2>(given.velocity)};
  if (given.head_height != 0) person.head_height = given.head_height;
  if (given.has_heading) person.heading = given.heading;
  if (given.threshold != 0) person.threshold = given.threshold;
  if (given.distance != 0) person.distance = given.distance;
  return person;
}

inline Disc from_c(const berth_disc& given) noexcept {
  return {vec_from_c<2>(given.center), given.radius};
}

template <class Hazard>
class HazardCopies {
 public:
  /// Hazards out of reach take none of the controller's `capacity`, so there is room for more.
  explicit HazardCopies(int capacity)
      : copies_(capacity + kSpare), nearest_(static_cast<int>(copies_.size())) {}

  /// Of more than there is room for, it keeps those nearest to `vehicle`.
  template <class Given>
  std::span<const Hazard> copy(const Given* given, std::size_t count, const Vec2& vehicle,
                               Status& status) noexcept {
    if (given == nullptr) {
      status.bad_input |= count > 0;
      return {};
    }
    if (count <= copies_.size()) {
      for (std::size_t i = 0; i < count; ++i) copies_[i] = from_c(given[i]);
      return {copies_.data(), count};
    }
    nearest_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      const double distance = distance_to(from_c(given[i]), vehicle);
      status.bad_input |= !std::isfinite(distance);
      if (std::isfinite(distance)) nearest_.offer({0, distance, i});
    }
    status.over_capacity |= nearest_.overflowed();
    std::size_t kept = 0;
    for (const Shortlist::Entry& entry : nearest_.sorted())
      copies_[kept++] = from_c(given[entry.index]);
    return {copies_.data(), kept};
  }

 private:
  static constexpr int kSpare = 4096;

  static double distance_to(const Person& person, const Vec2& point) noexcept {
    return norm(person.position - point);
  }
  static double distance_to(const Disc& disc, const Vec2& point) noexcept {
    return norm(disc.center - point) - disc.radius;
  }

  std::vector<Hazard> copies_;
  Shortlist nearest_;
};

}  // namespace berth::control
