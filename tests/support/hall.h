#pragma once

#include <array>

#include "berth/world/world.h"

namespace berth::testing {

/// Two walls along the x axis, `width` apart.
inline std::array<Polygon, 2> hall(double width) {
  return {Polygon({{-10, width / 2}, {30, width / 2}}),
          Polygon({{-10, -width / 2}, {30, -width / 2}})};
}

}  // namespace berth::testing
