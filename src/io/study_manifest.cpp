#include "study_manifest.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "berth/io/eda_file.h"
#include "berth/io/yaml.h"
#include "eda_layout.h"
#include "table_reader.h"

namespace berth::io {
namespace {

/// One subject's lines, all read before any of the slow work.
struct Entry {
  Yaml source;
  std::string name;
  std::filesystem::path recording;
  std::filesystem::path robot;
  Person person;
  double clock_offset;
  EdaFileOptions reading;
  eda::Options decomposing;
};

Vec2 read_pair(const Yaml& value, const Range& first, const Range& second) {
  if (!value.is_list() || value.items().size() != 2) value.reject("must be a list of two numbers");
  return {value.items()[0].number(first), value.items()[1].number(second)};
}

Entry read_entry(const Yaml& item) {
  // The pose has no defaults: a wrong one would fit a wrong model without a word.
  const Yaml person = item.required("person");
  Entry entry{item,
              item.required("name").text(),
              item.required("recording").path(),
              item.required("robot").path(),
              {.position = read_pair(person.required("position"), kPositionRange, kPositionRange),
               .head_height = person.required("head_height").number(kPositionRange),
               .heading = person.required("heading").number({-7, 7})},
              item["clock_offset"].exists() ? item["clock_offset"].number(kStudyTimeRange) : 0,
              {},
              {.tau = std::nullopt, .cautious = true}};
  if (item["column"].exists()) entry.reading.column = item["column"].text();
  if (item["unit"].exists()) entry.reading.unit = item["unit"].text();
  if (item["rate"].exists()) entry.reading.rate = item["rate"].number(kEdaRates);
  if (item["tau"].exists()) {
    const Vec2 tau = read_pair(item["tau"], eda::kRiseRange, eda::kDecayRange);
    entry.decomposing.tau = {tau[0], tau[1]};
  }
  return entry;
}

// An autopilot's own log has z down, and would fit a model of passes underground.
void expect_z_up(const Entry& entry, const std::vector<fit::LogRow>& log) {
  constexpr double kClear = 0.3;  // m from the floor
  const auto count_beyond = [&](double side) {
    return std::count_if(log.begin(), log.end(),
                         [&](const fit::LogRow& row) { return side * row.position[2] > kClear; });
  };
  if (entry.person.head_height > kClear && count_beyond(-1) > count_beyond(1)) {
    entry.source["robot"].reject(
        "the robot flies mostly below the floor; z must be up, so turn a north-east-down log "
        "first");
  }
}

fit::Subject read_subject(const Entry& entry, std::vector<std::string>& notes) {
  EdaFile file = read_eda(entry.recording, entry.reading);
  fit::Session session{entry.person,
                       {},
                       {},
                       read_robot_log(entry.robot, entry.clock_offset - file.start_time, notes)};
  const double length = file.recording.times.back();
  const Range flown{session.robot.front().time, session.robot.back().time};
  if (flown.high <= 0 || flown.low >= length) {
    entry.source["robot"].reject(fmt::format(
        "the log and the recording do not overlap: with clock_offset added, the log runs from "
        "{:.1f} to {:.1f} s, and the recording from {:.1f} to {:.1f} s. If they began together, "
        "clock_offset is {:.1f}",
        flown.low + file.start_time, flown.high + file.start_time, file.start_time,
        file.start_time + length, entry.clock_offset - flown.low));
  }
  expect_z_up(entry, session.robot);

  eda::Decomposition parts = eda::decompose(std::move(file.recording), entry.decomposing);
  for (std::size_t i = 0; i < parts.usable.size(); ++i) {
    if (!parts.usable[i]) parts.activation[i] = NAN;
  }
  for (const std::string& note : file.notes) notes.push_back(entry.name + ": " + note);
  if (parts.tau_source == eda::TauSource::assumed)
    notes.push_back(entry.name + ": the recording does not show τ, so the usual one was assumed.");
  if (!parts.interruptions.empty()) {
    notes.push_back(fmt::format("{}: {:.0f} s of gaps and lost contact are left out.", entry.name,
                                length - parts.usable_s));
  }
  session.times = std::move(parts.times);
  session.activation = std::move(parts.activation);
  return {entry.name, fit::align(session)};
}

}  // namespace

std::vector<fit::LogRow> read_robot_log(const std::filesystem::path& path, double clock_offset,
                                        std::vector<std::string>& notes) {
  constexpr FileLimits kLimits{2048, 10'000'000};
  constexpr std::array<Column, 7> kColumns{{{"t", "s"},
                                            {"x", "m"},
                                            {"y", "m"},
                                            {"z", "m"},
                                            {"vx", "m/s"},
                                            {"vy", "m/s"},
                                            {"vz", "m/s"}}};
  constexpr std::string_view kRule = "a robot's log has the columns t,x,y,z and at least two rows";
  TableReader table(LineReader(path, kLimits), count_of_columns(kColumns));
  const bool has_velocity = table.has("vx") && table.has("vy") && table.has("vz");
  table.select(std::span(kColumns).first(has_velocity ? 7 : 4), kRule, &notes);
  std::vector<fit::LogRow> rows;
  while (table.next_row()) {
    rows.push_back({table.number(0, kStudyTimeRange) + clock_offset,
                    make_vec<3>([&](int i) { return table.number_or_nan(1 + i, kPositionRange); }),
                    make_vec<3>([&](int i) {
                      return has_velocity ? table.number_or_nan(4 + i, kVelocityRange) : NAN;
                    })});
  }
  if (rows.size() < 2) table.file().reject(kRule);
  const auto is_earlier = [](const auto& a, const auto& b) { return a.time < b.time; };
  if (!std::is_sorted(rows.begin(), rows.end(), is_earlier))
    std::stable_sort(rows.begin(), rows.end(), is_earlier);
  return rows;
}

fit::Study read_manifest(const std::filesystem::path& path) {
  const Yaml file = Yaml::load(path);
  file.expect_format("manifest", 1);
  std::vector<Entry> entries;
  std::set<std::string> names;
  for (const Yaml& item : file.required("subjects").items()) {
    entries.push_back(read_entry(item));
    if (!names.insert(entries.back().name).second) item["name"].reject("is given twice");
  }
  if (entries.empty() || entries.size() > kMostSubjects)
    file["subjects"].reject(fmt::format("must list from 1 to {} subjects", kMostSubjects));
  file.reject_unknown_keys();

  fit::Study study;
  for (const Entry& entry : entries) study.subjects.push_back(read_subject(entry, study.notes));
  return study;
}

}  // namespace berth::io
