// A study table, a robot's log, or a manifest. After a manifest come the recording and the robot's
// log that it names, each behind a form feed.
#include <algorithm>
#include <array>
#include <cmath>

#include "berth/io/study_file.h"
#include "harness.h"
#include "io/study_manifest.h"

namespace berth::fuzz {
namespace {

void try_study(const std::filesystem::path& path) {
  const fit::Study study = io::read_study(std::array{path});
  expect(!study.subjects.empty(), "there is a subject");
  for (const fit::Subject& subject : study.subjects) {
    expect(!subject.name.empty() && !subject.rows.empty(), "a subject has a name and rows");
    double last = -kInfinity;
    for (const fit::Observation& row : subject.rows) {
      expect(std::isfinite(row.time) && row.time > last, "times ascend");
      expect(!std::isinf(row.arousal), "arousal is finite or missing");
      expect(!row.has_robot() || std::isfinite(norm(row.position) + norm(row.velocity)),
             "the robot is known wholly or not at all");
      last = row.time;
    }
  }
}

void try_robot_log(const std::filesystem::path& path) {
  std::vector<std::string> notes;
  double last = -kInfinity;
  for (const fit::LogRow& row : io::read_robot_log(path, 0, notes)) {
    expect(std::isfinite(row.time) && row.time >= last, "times never decrease");
    expect(!std::isinf(norm(row.position) + norm(row.velocity)), "nothing is infinite");
    last = row.time;
  }
}

void try_manifest(std::string_view bytes) {
  const auto next_part = [&] {
    const std::string_view part = bytes.substr(0, bytes.find('\f'));
    bytes.remove_prefix(std::min(part.size() + 1, bytes.size()));
    return std::string(part);
  };
  const std::filesystem::path path = write_file("manifest.yaml", confined(next_part()));
  write_file("eda.csv", next_part());
  write_file("robot.csv", next_part());
  try_study(path);
}

}  // namespace

void try_input(std::string_view bytes) {
  const auto has = [&](std::string_view word) { return bytes.find(word) != std::string::npos; };
  if (has("subjects:")) {
    try_manifest(bytes);
  } else if (has("arousal")) {
    try_study(write_file("study.csv", bytes));
  } else {
    try_robot_log(write_file("robot.csv", bytes));
  }
}

}  // namespace berth::fuzz
