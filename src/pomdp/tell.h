#pragma once

#include "berth/pomdp/watcher.h"

namespace berth::pomdp {

inline void tell(const Watcher& watcher, long steps_done, long steps) {
  constexpr long kPeriod = 64;
  if (watcher && steps_done % kPeriod == 0) {
    watcher(static_cast<double>(steps_done) / static_cast<double>(steps));
  }
}

}  // namespace berth::pomdp
