#include <fmt/core.h>

#include <utility>

#include "berth/io/input_error.h"
#include "berth/io/text.h"
#include "berth/report/eda_report.h"
#include "command.h"

namespace berth::cli {
namespace {

struct Arguments {
  std::string recording;
  std::string tau;
  bool cautious = false;
  io::EdaFileOptions file;
  std::string out;
};

std::optional<eda::Tau> parse_tau(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const std::size_t comma = text.find(',');
  const auto number = [](std::string_view part) {
    return io::parse_number(io::trimmed(part)).value_or(0);
  };
  const double first = number(text.substr(0, comma));
  const double second = comma == std::string_view::npos ? 0 : number(text.substr(comma + 1));
  const eda::Tau tau = first > second ? eda::Tau{second, first} : eda::Tau{first, second};
  if (!eda::kRiseRange.holds(tau.rise) || !eda::kDecayRange.holds(tau.decay)) {
    throw io::InputError(
        fmt::format("--tau {}: must be seconds as in 1,3.75; the rise {}, and the decay {}",
                    io::excerpt(text), eda::kRiseRange.rule(), eda::kDecayRange.rule()));
  }
  return tau;
}

void print(const io::EdaFile& file, const eda::Decomposition& result) {
  if (result.usable_s > 0) {
    fmt::print("decomposed {:.1f} s at {:.4g} Hz\n", result.usable_s, result.rate);
    fmt::print("  tau      {:.3f} and {:.3f} s ({}); criterion {:.4f}\n", result.tau.rise,
               result.tau.decay, name_of(result.tau_source), result.criterion);
  } else {
    fmt::print("nothing could be decomposed\n");
  }
  fmt::print("  read     {}: {}, in {}\n", file.device, file.column, file.unit);
  if (const std::size_t count = result.interruptions.size(); count > 0) {
    double seconds = 0;
    for (const eda::Interruption& one : result.interruptions) seconds += one.end - one.start;
    fmt::print("  left out {:.1f} s in {} {}\n", seconds, count,
               count == 1 ? "stretch" : "stretches");
  }
  for (const std::string& note : report::eda_notes(file, result))
    fmt::print("  note     {}\n", note);
}

ExitStatus run(const Arguments& arguments) {
  const eda::Options options{parse_tau(arguments.tau), arguments.cautious};
  const std::filesystem::path path = arguments.recording;
  const std::filesystem::path out = arguments.out;
  io::check_output_folder(out);
  // An E4 calls its recording EDA.csv, and many disks ignore case.
  if (std::error_code ignored; std::filesystem::equivalent(path, out / "eda.csv", ignored)) {
    throw io::InputError(arguments.recording + ": would be overwritten; give another --out");
  }
  io::EdaFile file = io::read_eda(path, arguments.file);

  const eda::Decomposition result = eda::decompose(std::move(file.recording), options);
  std::vector<io::OutputFile> files = report::eda_report(path.filename().string(), file, result);
  files.push_back({"eda.csv", io::eda_csv(result)});
  io::write_files(out, files);
  print(file, result);
  fmt::print("  report   {}\n", (out / "report.html").string());
  return result.usable_s > 0 ? kSuccess : kFailed;
}

void declare(Command command) {
  Arguments& arguments = command.runs(run);
  command.required("recording", "FILE", &arguments.recording,
                   "From Shimmer Consensys, Empatica E4, OpenSignals or Ledalab, or a CSV");
  command.optional("--tau", "A,B", &arguments.tau,
                   "Rise and decay of a response, in seconds; optimised unless given");
  command.optional(
      "--cautious", "", &arguments.cautious,
      "For a study table: measure tau, and keep slow responses out of the tonic level");
  command.optional("--column", "NAME", &arguments.file.column,
                   "The column of skin conductance or resistance, if its name does not tell");
  command.optional("--unit", "UNIT", &arguments.file.unit,
                   "uS, nS, mS, S, Ohm, kOhm or MOhm, if the file does not tell");
  command.optional("--rate", "HZ", &arguments.file.rate,
                   "Samples a second, in place of the file's times");
  command.out(arguments.out, "eda.csv");
}

const Registration kEda("eda", "Split skin conductance into tonic level and phasic activation",
                        declare);

}  // namespace
}  // namespace berth::cli
