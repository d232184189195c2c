// Whether a log can show how a vehicle responds. Each complaint is a sentence, or empty.
#pragma once

#include <string>

#include "windows.h"

namespace berth::identify {

[[nodiscard]] std::string check_length(const Samples& samples, const Windows& windows);

/// The velocity must be the position's rate of change.
[[nodiscard]] std::string check_consistency(const Samples& samples, const Windows& windows);

/// Every axis needs commands that change quickly.
[[nodiscard]] std::string check_commands(const Samples& samples, const Windows& windows);

/// A model's held-out `error` must be well below that of a guess that ignores the commands.
[[nodiscard]] std::string check_influence(const Samples& samples, const Windows& windows,
                                          double error);

/// The same, on each axis whose gain has all but vanished. The other axes can hide such a one.
[[nodiscard]] std::string check_each_axis(const Samples& samples, const Windows& windows,
                                          const Response& response, const Vec3& errors);

/// Commands in the body's frame foretell how much the velocity changes, but not which way.
[[nodiscard]] std::string check_direction(const Samples& samples, const Windows& windows,
                                          const Response& response);

/// Three significant digits.
[[nodiscard]] std::string brief(double value);

}  // namespace berth::identify
