#include "pomdp.h"

#include <fmt/core.h>

#include <chrono>

#include "berth/io/pomdp_file.h"

namespace berth::cli {
namespace {

void declare(Command command) {
  declare_pomdp_solve(command.subcommand("solve", "Plan for the greatest expected reward"));
  declare_pomdp_learn(command.subcommand("learn", "Learn a model from a log or a simulation"));
  declare_pomdp_risk(command.subcommand("risk", "Plan with an aversion to risk"));
}

const Registration kPomdp("pomdp", "Learn and control a hidden state", declare);

}  // namespace

std::string title_of(const std::string& file) {
  return std::filesystem::path(file).filename().string();
}

pomdp::Watcher progress_lines() {
  using Clock = std::chrono::steady_clock;
  static constexpr double kFirstLine = 3;        // s
  static constexpr double kLongestSilence = 30;  // s
  return [began = Clock::now(), next_line = kFirstLine](double done) mutable {
    const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
    if (seconds < next_line || done == 0) return;
    next_line = seconds + std::min(seconds, kLongestSilence);
    fmt::print(stderr, "{:.0f}% of the steps done, about {:.0f} s left\n", 100 * done,
               seconds * (1 - done) / done);
  };
}

ExitStatus deliver(const std::string& out, report::PomdpReport report, const pomdp::Policy& policy,
                   const std::string& headline) {
  report.files.push_back({"policy.alpha", io::alpha_text(policy)});
  io::write_files(out, report.files);
  fmt::print("{}\n", headline);
  for (const std::string& note : report.notes) fmt::print("  note     {}\n", note);
  fmt::print("  report   {}\n", (std::filesystem::path(out) / "report.html").string());
  return kSuccess;
}

}  // namespace berth::cli
