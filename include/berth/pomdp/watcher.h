#pragma once

#include <functional>

namespace berth::pomdp {

/// A long run calls it every few steps, with the share of them that is done. It may be empty.
using Watcher = std::function<void(double done)>;

}  // namespace berth::pomdp
