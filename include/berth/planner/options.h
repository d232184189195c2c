// How the planner searches.
#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "berth/math/setting.h"

namespace berth::planner {

inline constexpr int kMaxDegree = 15;

struct Options {
  int degree = 9;               // of every curve
  double arousal_weight = 100;  // γ: a second spent 0.1 over the threshold costs γ/100 seconds
  double margin = 0.1;          // m of extra clearance; it gives way where there is no room for it
  double min_duration = 0;      // s
  double max_duration = 1e6;    // s
  int effort = 1;               // multiplies the seeds tried and the steps spent on each

  /// Another thread may set this to end the search early, with `Failure::cancelled`.
  const std::atomic<bool>* cancel = nullptr;
};

std::vector<Setting> settings_of(Options& options);

/// Empty if the options are valid; otherwise the field, its value and the rule that it breaks.
std::string find_fault(const Options& options);

}  // namespace berth::planner
