#include "berth/io/crowd_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "berth/io/text.h"
#include "name_index.h"
#include "table_reader.h"

namespace berth::io {
namespace {

constexpr FileLimits kLimits{256, 10'000'000};
constexpr std::size_t kMostPeople = 1'000'000;
constexpr Range kTimeRange{-1e13, 1e13};
constexpr double kInstant = 1e-6;  // s

enum : std::size_t { kTime, kId, kX, kY };
constexpr std::array<Column, 4> kColumns{{{"t", "s"}, {"id"}, {"x", "m"}, {"y", "m"}}};
constexpr std::string_view kAdvice =
    "a crowd needs a header with the columns t, id, x and y; or, as in UCY and ETH files, 4 or 8 "
    "numbers on every line";

/// Whether the times count frames. UCY rows are `frame id x y`, ETH's `frame id x z y vx vz vy`.
bool select_columns(TableReader& table) {
  std::array columns = kColumns;
  const bool is_bare = table.names().empty();
  const bool counts_frames = is_bare || (table.has("frame") && !table.has("t"));
  if (counts_frames) columns[kTime] = {"frame"};
  if (is_bare) {
    if (table.layout().separator == '\t') table.split_at(kSpaces);  // such files mix the two
    const std::size_t width = table.layout().width;
    if (width != 4 && width != 8) table.file().reject(kAdvice);
    for (const std::size_t column : {kTime, kId, kX}) columns[column].place = column;
    columns[kY].place = width == 8 ? 4 : 3;
  }
  table.select(columns, kAdvice);
  return counts_frames;
}

std::vector<Track> read_rows(TableReader& table) {
  const bool is_bare = table.names().empty();
  std::vector<Track> tracks;
  NameIndex places;
  std::string number;
  while (table.next_row()) {
    if (is_bare && table.width() != table.layout().width)
      table.file().reject(table.line(), kAdvice);
    const Waypoint waypoint{table.number(kTime, kTimeRange),
                            {table.number(kX, kPositionRange), table.number(kY, kPositionRange)}};
    if (is_bare) number = fmt::format("{}", table.number(kId, {-1e9, 1e9}));
    const std::string_view id = is_bare ? number : table.text(kId);
    auto place = places.find(id);
    if (place == places.end()) {
      if (id.empty()) table.reject(kId, "must not be empty");
      if (tracks.size() == kMostPeople)
        table.reject(kId, fmt::format("there are more than the limit of {} people", kMostPeople));
      place = places.emplace(id, tracks.size()).first;
      tracks.push_back({std::string(id), {}});
    }
    tracks[place->second].waypoints.push_back(waypoint);
  }
  return tracks;
}

void turn_frames_into_seconds(std::vector<Track>& tracks, double frame_rate) {
  double first = kInfinity;
  for (const Track& track : tracks) {
    for (const Waypoint& waypoint : track.waypoints) first = std::min(first, waypoint.time);
  }
  for (Track& track : tracks) {
    for (Waypoint& waypoint : track.waypoints) waypoint.time = (waypoint.time - first) / frame_rate;
  }
}

void put_in_order(const LineReader& file, Track& track) {
  std::vector<Waypoint>& points = track.waypoints;
  const auto is_earlier = [](const Waypoint& a, const Waypoint& b) { return a.time < b.time; };
  if (!std::is_sorted(points.begin(), points.end(), is_earlier))
    std::sort(points.begin(), points.end(), is_earlier);
  const auto is_jump = [](const Waypoint& a, const Waypoint& b) {
    return max_norm(b.position - a.position) >
           kVelocityRange.high * std::max(b.time - a.time, kInstant);
  };
  const auto repeats = [&](const Waypoint& a, const Waypoint& b) {
    return b.time - a.time < kInstant && !is_jump(a, b);
  };
  points.erase(std::unique(points.begin(), points.end(), repeats), points.end());
  const auto jump = std::adjacent_find(points.begin(), points.end(), is_jump);
  if (jump == points.end()) return;
  file.reject(fmt::format(
      "person \"{}\" jumps from ({}, {}) at t = {} to ({}, {}) at t = {}: the limit is {} m/s",
      excerpt(track.id), jump->position[0], jump->position[1], jump->time, jump[1].position[0],
      jump[1].position[1], jump[1].time, kVelocityRange.high));
}

}  // namespace

std::vector<Track> read_tracks(const std::filesystem::path& path,
                               std::optional<double> frame_rate) {
  std::string text = read_text(path, kLimits.mebibytes);  // which a sweep's snapshot keeps
  const bool is_empty = trimmed(text).empty();
  TableReader table(LineReader(path, kLimits, std::move(text)), count_of_columns(kColumns));
  const LineReader& file = table.file();
  if (is_empty) file.reject("is empty");
  const bool counts_frames = select_columns(table);
  if (counts_frames && !frame_rate)
    file.reject("has no column named t, so it counts frames and needs crowd.frame_rate");
  if (!counts_frames && frame_rate) file.reject("has times in seconds, so takes no frame_rate");

  std::vector<Track> tracks = read_rows(table);
  if (frame_rate) turn_frames_into_seconds(tracks, *frame_rate);
  for (Track& track : tracks) {
    put_in_order(file, track);
    track.face_along_path();
  }
  return tracks;
}

}  // namespace berth::io
