#include "berth/identify/identify.h"

#include <fmt/core.h>

#include <algorithm>

#include "berth/io/flight_log_file.h"
#include "berth/io/input_error.h"
#include "berth/io/text.h"
#include "berth/report/identify_report.h"
#include "command.h"

namespace berth::cli {
namespace {

struct Arguments {
  std::vector<std::string> logs;
  std::string position;
  std::string velocity;
  std::string input;
  std::string command = "acceleration";
  std::string frame = "enu";
  std::optional<double> step;
  std::string yaw;
  std::string time;
  std::string time_unit;
  std::string out;
};

/// `names` are in the order of the enumeration.
template <class Choice>
Choice choice(std::string_view option, const std::string& given,
              std::initializer_list<std::string_view> names) {
  const auto* found = std::find(names.begin(), names.end(), given);
  if (found != names.end()) return static_cast<Choice>(found - names.begin());
  std::string rule;
  for (const std::string_view name : names) rule.append(rule.empty() ? "" : ", ").append(name);
  throw io::InputError(fmt::format("{} {}: must be one of {}", option, io::excerpt(given), rule));
}

std::vector<std::string> split(std::string_view list) {
  std::vector<std::string> names;
  for (std::size_t first = 0, end = 0; first <= list.size(); first = end + 1) {
    end = std::min(list.find(',', first), list.size());
    names.emplace_back(io::trimmed(list.substr(first, end - first)));
  }
  return names;
}

void print(const identify::Summary& summary, const std::vector<std::string>& sources) {
  const identify::Response& response = summary.response;
  fmt::print(summary.succeeded() ? stdout : stderr, "{}\n", summary.verdict);
  for (const std::string& source : sources) fmt::print("  log      {}\n", source);
  if (summary.outcome == identify::Outcome::identified) {
    fmt::print("  input    delay {:.3f} s, {}\n", response.delay,
               response.rate_limit < kInfinity
                   ? fmt::format("rate limit {:.2f} a second", response.rate_limit)
                   : "no rate limit seen");
    for (int axis = 0; axis < response.axes; ++axis) {
      const auto [gain, lag, inner_lag, lead, drag, offset] = response.along[axis];
      fmt::print("  {}        gain {:.3f}, lag {:.3f} s", "xyz"[axis], gain, lag);
      if (inner_lag != 0) fmt::print(", inner lag {:.3f} s", inner_lag);
      if (lead != 0) fmt::print(", lead {:.3f} s", lead);
      if (drag != 0) fmt::print(", drag {:.3f}/s", drag);
      if (offset != 0) fmt::print(", offset {:.3f}", offset);
      fmt::print("\n");
    }
  }
  for (const std::string& note : summary.notes) fmt::print("  note     {}\n", note);
}

ExitStatus run(const Arguments& arguments) {
  const identify::Options options{
      choice<identify::Input>("--command", arguments.command, {"acceleration", "velocity", "tilt"}),
      choice<identify::Frame>("--frame", arguments.frame, {"enu", "ned"}), arguments.step};
  io::LogColumns columns{
      .position = split(arguments.position),
      .velocity = split(arguments.velocity),
      .input = split(arguments.input),
      .with_yaw = options.input == identify::Input::tilt || !arguments.yaw.empty(),
      .yaw = arguments.yaw,
      .time = arguments.time,
      .time_unit = std::nullopt};
  if (!arguments.time_unit.empty()) {
    columns.time_unit =
        choice<io::TimeUnit>("--time-unit", arguments.time_unit, {"s", "ms", "us", "ns"});
  }
  const std::filesystem::path out = arguments.out;
  io::check_output_folder(out);
  const std::vector<std::filesystem::path> paths(arguments.logs.begin(), arguments.logs.end());
  const io::FlightLogs logs = io::read_flight_logs(paths, columns);
  if (const std::string fault = find_fault(logs.flights, options); !fault.empty())
    throw io::InputError(fault);

  const identify::Summary summary = identify::identify(logs.flights, options);
  io::write_files(out, report::identify_files(summary, logs.sources));
  print(summary, logs.sources);
  if (summary.succeeded()) fmt::print("  model    {}\n", (out / "dynamics.yaml").string());
  fmt::print("  report   {}\n", (out / "report.html").string());
  return summary.succeeded() ? kSuccess : kFailed;
}

void declare(Command command) {
  Arguments& arguments = command.runs(run);
  command.required("logs", "CSV", &arguments.logs, "One for each flight, or for each topic of one");
  command.required("--position", "X,Y[,Z]", &arguments.position,
                   "Columns of position; any column may be written FILE_STEM:name");
  command.required("--velocity", "X,Y[,Z]", &arguments.velocity, "Columns of measured velocity");
  command.required("--input", "X,Y[,Z]", &arguments.input,
                   "Columns of the command; for a tilt, roll and pitch");
  command.optional("--command", "KIND", &arguments.command, "acceleration, velocity or tilt");
  command.optional("--frame", "FRAME", &arguments.frame, "The log's: enu or ned");
  command.optional("--step", "SECONDS", &arguments.step, "The model's; by default the log's own");
  command.optional(
      "--yaw", "COLUMN", &arguments.yaw,
      "Turns commands that are in the body's frame; for a tilt, by default yaw or heading");
  command.optional("--time", "COLUMN", &arguments.time,
                   "By default t, time, timestamp or the like");
  command.optional("--time-unit", "UNIT", &arguments.time_unit,
                   "s, ms, us or ns; by default found from the time stamps");
  command.out(arguments.out, "dynamics.yaml");
}

const Registration kIdentify("identify", "Fit a dynamics model to flight logs", declare);

}  // namespace
}  // namespace berth::cli
