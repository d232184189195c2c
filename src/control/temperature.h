// A temperature that sets itself.
#pragma once

#include <span>

#include "berth/control/kernel/model.h"

namespace berth::control {

struct Tempering {
  double temperature = 0;
  double effective_samples = 0;  // 0 if no cost was finite, and then every weight is 0
};

/// Fills `weights`, which sum to 1, at the temperature that makes about `effective_samples` of them
/// count. A cost that is not finite gets none.
Tempering temper(std::span<const Group<float>> costs, double effective_samples,
                 std::span<Group<float>> weights) noexcept;

}  // namespace berth::control
