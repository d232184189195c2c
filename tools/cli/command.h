// How a command declares itself. Only command.cpp has to compile the parser.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace CLI {
class App;
}

namespace berth::cli {

enum ExitStatus : int { kSuccess = 0, kFailed = 1, kBadInput = 2 };

class Command {
 public:
  /// A `bool` is a flag. What a target holds beforehand is its default.
  using Target =
      std::variant<bool*, int*, double*, std::uint64_t*, std::string*, std::optional<int>*,
                   std::optional<double>*, std::vector<std::string>*>;

  Command(CLI::App& app, ExitStatus& status) : app_(app), status_(status) {}

  Command subcommand(const std::string& name, const std::string& description);

  /// The arguments returned are filled in, then given to `run`.
  template <class Arguments>
  Arguments& runs(ExitStatus (*run)(const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    on_run([run, arguments] { return run(*arguments); });
    return *arguments;
  }

  /// A `name` without dashes is positional. `type` is what the help shows for the value.
  void optional(const std::string& name, const std::string& type, Target target,
                const std::string& help);
  void required(const std::string& name, const std::string& type, Target target,
                const std::string& help);
  /// `--out`, for `data_files` and the two that every command writes.
  void out(std::string& folder, const std::string& data_files);
  /// `--set`.
  void overrides(std::vector<std::string>& settings);
  /// Adds a paragraph to the help, after the options and above those added earlier.
  void explain(const std::string& text);

 private:
  void on_run(std::function<ExitStatus()> run);

  CLI::App& app_;
  ExitStatus& status_;
};

/// A constant of this type adds a command to the program.
struct Registration {
  Registration(const char* name, const char* description, void (*declare)(Command));
};

ExitStatus parse_and_run(int argc, char** argv);

/// Such as "1 flight" or "2 flights".
std::string counted(std::size_t count, const std::string& noun);

}  // namespace berth::cli
