#include "berth/io/study_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "berth/io/input_error.h"
#include "berth/io/text.h"
#include "name_index.h"
#include "study_manifest.h"
#include "table_reader.h"

namespace berth::io {
namespace {

namespace fs = std::filesystem;

constexpr FileLimits kLimits{8192, 100'000'000};
enum : int { kSubject, kTime, kPosition, kVelocity = 5, kArousal = 8 };
constexpr std::array<Column, 9> kColumns{{{"subject"},
                                          {"t", "s"},
                                          {"x", "m"},
                                          {"y", "m"},
                                          {"z", "m"},
                                          {"vx", "m/s"},
                                          {"vy", "m/s"},
                                          {"vz", "m/s"},
                                          {"arousal", kAnyUnit}}};
constexpr Range kArousalRange{-1e9, 1e9};
constexpr Range kOffsetRange{-1e6, 1e6};  // m

fit::Observation read_observation(TableReader& row) {
  fit::Observation seen{.time = row.number(kTime, kStudyTimeRange),
                        .arousal = static_cast<float>(row.number_or_nan(kArousal, kArousalRange))};
  const auto cells = make_vec<6>([&](int i) {
    return static_cast<float>(
        row.number_or_nan(kPosition + i, i < 3 ? kOffsetRange : kVelocityRange));
  });
  for (int i = 1; i < 6; ++i) {
    if (std::isnan(cells[i]) != std::isnan(cells[0]))
      row.reject(kPosition + (std::isnan(cells[0]) ? 0 : i),
                 "the robot's six cells must be all filled or all empty");
  }
  if (std::isnan(cells[0])) return seen;
  seen.position = take<float, 3>(cells);
  seen.velocity = take<float, 3>(cells, 3);
  return seen;
}

void put_in_order(const fs::path& path, fit::Subject& subject) {
  std::vector<fit::Observation>& rows = subject.rows;
  const auto is_earlier = [](const auto& a, const auto& b) { return a.time < b.time; };
  if (!std::is_sorted(rows.begin(), rows.end(), is_earlier))
    std::sort(rows.begin(), rows.end(), is_earlier);
  const auto twice = std::adjacent_find(
      rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.time == b.time; });
  if (twice != rows.end()) {
    throw InputError(fmt::format(
        "{}: subject \"{}\" has two rows at t = {}; if the clock starts again for each session, "
        "give each session its own name or file",
        path.string(), excerpt(subject.name), twice->time));
  }
}

fit::Study read_study_table(const fs::path& path) {
  fit::Study study;
  TableReader table(LineReader(path, kLimits), count_of_columns(kColumns));
  table.select(kColumns,
               "a study table has the columns subject,t,x,y,z,vx,vy,vz,arousal, and a manifest's "
               "name ends in .yaml",
               &study.notes);
  NameIndex places;
  const auto subject_named = [&](std::string_view name) {
    if (const auto found = places.find(name); found != places.end())
      return &study.subjects[found->second];
    if (name.empty()) table.reject(kSubject, "must name the subject");
    if (places.size() == kMostSubjects)
      table.reject(kSubject, fmt::format("there are more than {} subjects", kMostSubjects));
    places.emplace(name, places.size());
    return &study.subjects.emplace_back(fit::Subject{std::string(name), {}});
  };
  fit::Subject* subject = nullptr;
  while (table.next_row()) {
    const std::string_view name = table.text(kSubject);
    if (subject == nullptr || subject->name != name) subject = subject_named(name);
    subject->rows.push_back(read_observation(table));
  }
  if (study.subjects.empty()) throw InputError(path.string() + ": has no rows");
  for (fit::Subject& each : study.subjects) put_in_order(path, each);
  return study;
}

bool is_manifest(const fs::path& path) {
  const std::string ending = path.extension().string();
  return same_but_for_case(ending, ".yaml") || same_but_for_case(ending, ".yml");
}

}  // namespace

fit::Study read_study(std::span<const fs::path> paths) {
  fit::Study whole;
  std::map<std::string, int> uses;
  std::set<fs::path> files;
  for (const fs::path& path : paths) {
    // Counted twice, a subject would be in the fit that is meant to hold them out.
    std::error_code not_a_file;
    if (!files.insert(fs::canonical(path, not_a_file)).second && !not_a_file)
      throw InputError(path.string() + ": is given twice");
    fit::Study part = is_manifest(path) ? read_manifest(path) : read_study_table(path);
    if (whole.subjects.size() + part.subjects.size() > kMostSubjects) {
      throw InputError(fmt::format("{}: with it, the study has more than {} subjects",
                                   path.string(), kMostSubjects));
    }
    for (fit::Subject& subject : part.subjects) {
      whole.synthetic |= subject.name.starts_with(fit::kSyntheticPrefix);
      if (const int use = ++uses[subject.name]; use > 1) subject.name += fmt::format(" ({})", use);
      whole.subjects.push_back(std::move(subject));
    }
    whole.notes.insert(whole.notes.end(), part.notes.begin(), part.notes.end());
  }
  if (uses.size() < whole.subjects.size())
    whole.notes.emplace_back(
        "Some names occur in more than one file, and are taken for different people.");
  return whole;
}

}  // namespace berth::io
