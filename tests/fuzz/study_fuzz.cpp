#include <algorithm>
#include <array>
#include <cmath>

#include "berth/io/study_file.h"
#include "harness.h"
#include "io/study_manifest.h"

namespace berth::fuzz {
namespace {

void try_table(const std::filesystem::path& path) {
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

}  // namespace

/// A manifest is not tried: it is YAML, and would name files outside the scratch folder.
void try_input(std::string_view bytes) {
  const std::filesystem::path path = write_file("study.csv", bytes);
  if (bytes.find("arousal") != std::string_view::npos) {
    try_table(path);
  } else {
    try_robot_log(path);
  }
}

}  // namespace berth::fuzz
