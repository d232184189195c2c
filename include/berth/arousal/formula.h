// The arousal model's value: an envelope times a cubic in the drone's motion as a person sees it.
#pragma once

#include "berth/math/polynomial.h"
#include "berth/math/vec.h"

namespace berth::arousal {

/// The variables of the cubic. Level flight fixes the last two, and uses only the others.
enum Feature : int { kD, kDdot, kX, kY, kVx, kVy, kZ, kVz };

inline constexpr int kDegree = 3;
constexpr int feature_count(int axes) { return 2 + 2 * axes; }
constexpr int weight_count(int axes) { return term_count(feature_count(axes), kDegree); }

/// `offset` and `velocity` are the drone's, relative to the head, in world axes. With two axes,
/// `squared_height` is the offset's fixed part and `weights` come from `LevelModel`.
template <class Weight, class T, int Axes>
BERTH_HD T evaluate(const Weight* weights, T inverse_range, const Vec<T, 2>& forward,
                    const Vec<T, Axes>& offset, const Vec<T, Axes>& velocity, T squared_height) {
  const T distance = square_root(squared_norm(offset) + squared_height);
  const Vec<T, Axes> seen_offset = seen_along(forward, offset);
  const Vec<T, Axes> seen_velocity = seen_along(forward, velocity);
  Vec<T, feature_count(Axes)> features{
      distance,         dot(offset, velocity) / maximum(distance, T(1e-9F)),
      seen_offset[0],   seen_offset[1],
      seen_velocity[0], seen_velocity[1]};
  if constexpr (Axes == 3) {
    features[kZ] = offset[2];
    features[kVz] = velocity[2];
  }
  const T envelope = squared(maximum(T(1.0F) - distance * inverse_range, T(0.0F)));
  return envelope * horner<kDegree>(weights, features);
}

}  // namespace berth::arousal
