#include "berth/io/experiment_files.h"

#include <fmt/core.h>

#include "berth/eda/response.h"
#include "decimals.h"

namespace berth::io {
namespace {

// The manifest states it, since τ sets the scale of the activation that is compared with the truth.
constexpr eda::Tau kSkin;

void append_row(const fit::LogRow& row, std::string& text) {
  append_fixed<2>(text, row.time);
  for (const double value : joined(row.position, row.velocity).values)
    append_fixed<3>(text += ',', value);
  text += '\n';
}

std::string log_csv(const fit::RawSession& session) {
  std::string text = "t,x,y,z,vx,vy,vz\n";
  for (const fit::LogRow& row : session.robot) append_row(row, text);
  return text;
}

std::string conductance_csv(const fit::RawSession& session) {
  std::string text = "t,conductance (uS)\n";
  double tick = 0;
  for (const double value : eda::Response(kSkin, fit::kExperimentRate).convolve(session.driver)) {
    append_fixed<1>(text, tick++ / fit::kExperimentRate);
    append_fixed<4>(text += ',', value);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string paths_csv(const std::vector<fit::Schedule>& schedules) {
  std::string text = "subject,pass,t,x,y,z,vx,vy,vz\n";
  for (std::size_t subject = 0; subject < schedules.size(); ++subject) {
    for (std::size_t pass = 0; pass < schedules[subject].passes.size(); ++pass) {
      const std::string label = fmt::format("{},{},", subject + 1, pass + 1);
      for (const fit::LogRow& row : schedules[subject].passes[pass].rows)
        append_row(row, text += label);
    }
  }
  return text;
}

std::vector<OutputFile> raw_files(const fit::Study& synthetic,
                                  const std::vector<fit::RawSession>& sessions) {
  std::vector<OutputFile> files;
  std::string manifest = "# A SYNTHETIC study: no person was measured.\nformat: 1\nsubjects:\n";
  for (std::size_t i = 0; i < sessions.size(); ++i) {
    const std::string& name = synthetic.subjects[i].name;
    const Person& person = sessions[i].person;
    files.push_back({name + "_eda.csv", conductance_csv(sessions[i])});
    files.push_back({name + "_robot.csv", log_csv(sessions[i])});
    manifest += fmt::format(
        "  - name: {0}\n    recording: {0}_eda.csv\n    robot: {0}_robot.csv\n"
        "    person: {{position: [{1}, {2}], head_height: {3}, heading: {4}}}\n"
        "    clock_offset: {5}\n    tau: [{6}, {7}]\n",
        name, person.position[0], person.position[1], person.head_height,
        person.heading.value_or(0), sessions[i].clock_offset, kSkin.rise, kSkin.decay);
  }
  files.push_back({"manifest.yaml", manifest});
  return files;
}

}  // namespace berth::io
