// What went wrong in an update, if anything. The command is finite and within limits regardless.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace berth::control {

struct Status {
  bool bad_input = false;        // part of the input was not usable, and was left out
  bool backend_failed = false;   // the GPU failed; the CPU has taken over
  bool no_safe_plan = false;     // the plan touches something; it is the least harmful one found
  bool deadline_missed = false;  // not every sample was scored in time
  bool over_capacity = false;    // hazards within reach were left out, the farthest first
  bool stalled = false;          // no progress towards the goal for `stall_time`

  [[nodiscard]] bool ok() const noexcept { return *this == Status{}; }
  bool operator==(const Status&) const = default;
};

struct StatusFlag {
  std::string_view name;
  bool Status::*is_set;
};

inline constexpr std::array<StatusFlag, 6> kStatusFlags{{
    {"bad_input", &Status::bad_input},
    {"backend_failed", &Status::backend_failed},
    {"no_safe_plan", &Status::no_safe_plan},
    {"deadline_missed", &Status::deadline_missed},
    {"over_capacity", &Status::over_capacity},
    {"stalled", &Status::stalled},
}};

/// "ok", or the flags' names joined by "+".
std::string to_string(Status status);

}  // namespace berth::control
