#include "command.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <filesystem>
#include <map>

#include "berth/io/input_error.h"

namespace berth::cli {
namespace {

struct Entry {
  const char* description;
  void (*declare)(Command);
};

std::map<std::string, Entry>& registered() {
  static std::map<std::string, Entry> entries;
  return entries;
}

CLI::Option* add(CLI::App& app, const std::string& name, const std::string& type,
                 Command::Target target, const std::string& help) {
  if (bool** flag = std::get_if<bool*>(&target)) return app.add_flag(name, **flag, help);
  CLI::Option* option =
      std::visit([&](auto* value) { return app.add_option(name, *value, help); }, target);
  if (name.starts_with('-')) option->allow_extra_args(false);
  return option->type_name(type);
}

// Every command writes summary.json and report.html, and by default to the same folder.
void expect_no_sweep_in(const std::filesystem::path& folder) {
  std::error_code unreadable;
  if (exists(folder / "fingerprint.txt", unreadable) &&
      exists(folder / "results.csv", unreadable)) {
    throw io::InputError("--out " + folder.string() +
                         ": it holds a sweep, whose report would be lost. Choose another folder.");
  }
}

std::string describe_misuse(const CLI::App* program, const CLI::Error& error) {
  const CLI::App* command = program;
  std::string words = program->get_name();
  while (!command->get_subcommands().empty()) {
    command = command->get_subcommands().front();
    words += " " + command->get_name();
  }
  if (command->get_require_subcommand_min() == 0) {
    return words + ": " + error.what() + "\n`" + words + " --help` says how to use it.\n";
  }
  const std::vector<std::string> unknown = command->remaining();
  return (unknown.empty() ? "" : words + ": `" + unknown.front() + "` is not a command\n\n") +
         program->help();
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& description) {
  app_.require_subcommand(1);
  return {*app_.add_subcommand(name, description), status_};
}

void Command::optional(const std::string& name, const std::string& type, Target target,
                       const std::string& help) {
  CLI::Option* option = add(app_, name, type, target, help);
  if (!std::holds_alternative<std::vector<std::string>*>(target)) option->capture_default_str();
}

void Command::required(const std::string& name, const std::string& type, Target target,
                       const std::string& help) {
  add(app_, name, type, target, help)->required();
}

void Command::out(std::string& folder, const std::string& data_files) {
  folder = "out";
  optional("--out", "DIR", &folder, "Folder for " + data_files + ", summary.json and report.html");
}

void Command::overrides(std::vector<std::string>& settings) {
  optional("--set", "KEY=VALUE", &settings, "Set a key of the file, as in safety.threshold=0.8");
}

void Command::explain(const std::string& text) { app_.footer(text + "\n\n" + app_.get_footer()); }

void Command::on_run(std::function<ExitStatus()> run) {
  app_.callback([&app = app_, &status = status_, run = std::move(run)] {
    if (app.get_name() != "sweep") expect_no_sweep_in(app.get_option("--out")->as<std::string>());
    status = run();
  });
}

Registration::Registration(const char* name, const char* description, void (*declare)(Command)) {
  registered()[name] = {description, declare};
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

ExitStatus parse_and_run(int argc, char** argv) {
  CLI::App app("Flies a drone so that the people nearby feel safe.", "berth");
  app.set_version_flag("--version", BERTH_VERSION);
  app.footer("Exit status: 0 success; 1 it ran, but the mission or solve failed; 2 bad input.");
  app.failure_message(describe_misuse);
  ExitStatus status = kSuccess;
  Command program(app, status);
  for (const auto& [name, entry] : registered()) {
    entry.declare(program.subcommand(name, entry.description));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kBadInput;
  }
  return status;
}

}  // namespace berth::cli
