// Each command takes plain arguments, so that only main.cpp has to compile the parser.
#pragma once

#include <string>
#include <vector>

namespace berth::cli {

enum ExitStatus : int { kSuccess = 0, kFailed = 1, kBadInput = 2 };

struct SimArguments {
  std::string scenario;
  std::vector<std::string> overrides;
  std::string out = "out";
};

ExitStatus run_sim(const SimArguments& arguments);

}  // namespace berth::cli
