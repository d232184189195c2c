#pragma once

#include "berth/io/output.h"
#include "berth/sim/scenario.h"
#include "command.h"

namespace berth::cli {

/// What each command that takes a scenario is given.
struct ScenarioArguments {
  std::string scenario;
  std::vector<std::string> overrides;
  std::string out;

  void declare(Command& command);
  /// It also makes sure that the results can be written, and would not replace the crowd.
  [[nodiscard]] sim::Scenario read() const;
};

}  // namespace berth::cli
