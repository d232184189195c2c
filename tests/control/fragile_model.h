#pragma once

#include "berth/control/kernel/model.h"
#include "berth/dynamics/double_integrator.h"

namespace berth::testing {

/// A double integrator whose position turns to NaN when it is asked to go left too hard.
struct FragileModel : dynamics::DoubleIntegrator<2> {
  static constexpr float kBreaksAbove = 1.7F;

  template <class T>
  BERTH_HD Vec<T, 4> step(const Vec<T, 4>& state, Vec<T, 2>& input) const {
    const MaskOf<T> breaks = input[1] > T(kBreaksAbove);
    Vec<T, 4> next = DoubleIntegrator::step(state, input);
    next[0] = choose(breaks, T(std::numeric_limits<float>::quiet_NaN()), next[0]);
    return next;
  }
};

}  // namespace berth::testing
