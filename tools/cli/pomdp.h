// What the three subcommands of `berth pomdp` share.
#pragma once

#include <optional>
#include <string>

#include "berth/io/input_error.h"
#include "berth/report/pomdp_report.h"
#include "command.h"

namespace berth::cli {

void declare_pomdp_solve(Command command);
void declare_pomdp_learn(Command command);
void declare_pomdp_risk(Command command);

/// Calls one of the library's functions that take an error string last, and throws if it refuses.
template <class Function, class... Inputs>
auto checked(const std::string& file, const Function& function, const Inputs&... inputs) {
  std::string error;
  auto result = function(inputs..., error);
  if (!result) throw io::InputError(file + ": " + error);
  return std::move(*result);
}

std::string title_of(const std::string& file);

/// Tells the standard error how far a run has come, once it has taken a few seconds.
pomdp::Watcher progress_lines();

/// Writes the report's files with `policy.alpha`, then prints `headline` and the notes.
ExitStatus deliver(const std::string& out, report::PomdpReport report, const pomdp::Policy& policy,
                   const std::string& headline);

}  // namespace berth::cli
