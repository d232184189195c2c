#include "berth/io/crowd_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "berth/io/input_error.h"
#include "berth/io/table.h"
#include "berth/io/text.h"

namespace berth::io {
namespace {

constexpr std::size_t kMostMebibytes = 256;
constexpr Range kTimeRange{-1e13, 1e13};
enum Column : std::size_t { kTime, kId, kX, kY };
constexpr std::array<std::string_view, 4> kColumns{"t", "id", "x", "y"};

class TrackCollector {
 public:
  void add(const Row& row, const std::string& id) {
    if (id.empty()) row.reject(kId, "must not be empty");
    const auto [place, is_new] = places_.try_emplace(id, tracks_.size());
    if (is_new) tracks_.push_back({id, {}});
    tracks_[place->second].waypoints.push_back(
        {row.number(kTime, kTimeRange),
         {row.number(kX, kPositionRange), row.number(kY, kPositionRange)}});
  }

  void count_frames_at(double frame_rate) {
    double first = kInfinity;
    for (const Track& track : tracks_) {
      for (const Waypoint& waypoint : track.waypoints) first = std::min(first, waypoint.time);
    }
    for (Track& track : tracks_) {
      for (Waypoint& waypoint : track.waypoints)
        waypoint.time = (waypoint.time - first) / frame_rate;
    }
  }

  std::vector<Track> finish(const std::filesystem::path& path) {
    for (Track& track : tracks_) {
      std::vector<Waypoint>& points = track.waypoints;
      std::sort(points.begin(), points.end(), [](auto& a, auto& b) { return a.time < b.time; });
      const auto repeats = [](auto& a, auto& b) {
        return a.time == b.time && a.position == b.position;
      };
      points.erase(std::unique(points.begin(), points.end(), repeats), points.end());
      const auto jump = std::adjacent_find(points.begin(), points.end(), [](auto& a, auto& b) {
        return max_norm(b.position - a.position) > kVelocityRange.high * (b.time - a.time);
      });
      if (jump != points.end()) {
        throw InputError(fmt::format(
            "{}: person \"{}\" jumps from ({}, {}) at t = {} to ({}, {}) at t = {}: the limit is "
            "{} m/s",
            path.string(), excerpt(track.id), jump->position[0], jump->position[1], jump->time,
            jump[1].position[0], jump[1].position[1], jump[1].time, kVelocityRange.high));
      }
      track.face_along_path();
    }
    return std::move(tracks_);
  }

 private:
  std::vector<Track> tracks_;
  std::unordered_map<std::string, std::size_t> places_;
};

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  for (line = trimmed(line); !line.empty(); line = trimmed(line.substr(words.back().size()))) {
    words.push_back(line.substr(0, line.find_first_of(" \t")));
  }
  return words;
}

/// UCY rows are `frame id x y`; ETH rows are `frame id x z y vx vz vy`. False if there are none.
bool read_frames(const std::filesystem::path& path, std::string_view text, TrackCollector& tracks) {
  constexpr std::array<std::string_view, 4> kNames{"frame", "id", "x", "y"};
  Row row(path, kNames);
  std::size_t width = 0;
  for (long line = 1; !text.empty(); ++line) {
    const auto words = words_of(take_line(text));
    if (words.empty() || words[0].starts_with('#')) continue;
    if (width == 0) width = words.size();
    if ((width != 4 && width != 8) || words.size() != width) {
      throw InputError(fmt::format(
          "{}:{}: a crowd needs a header with the columns t, id, x and y, once each; or, as in UCY "
          "and ETH files, 4 or 8 numbers on every line",
          path.string(), line));
    }
    row.set_place(line, ' ');
    for (const Column column : {kTime, kId, kX}) row.set_cell(column, words[column]);
    row.set_cell(kY, words[width == 8 ? 4 : 3]);
    tracks.add(row, text_of(row.number(kId, {-1e9, 1e9})));
  }
  return width > 0;
}

}  // namespace

std::vector<Track> read_tracks(const std::filesystem::path& path,
                               std::optional<double> frame_rate) {
  const std::string text = read_text(path, kMostMebibytes);
  TrackCollector tracks;
  const auto add = [&](const Row& row) { tracks.add(row, std::string(row.text(kId))); };
  if (read_table(path, text, kColumns, add)) {
    if (frame_rate)
      throw InputError(path.string() + ": has times in seconds, so takes no frame_rate");
  } else {
    if (!read_frames(path, text, tracks)) throw InputError(path.string() + ": is empty");
    if (!frame_rate) throw InputError(path.string() + ": counts frames, so needs crowd.frame_rate");
    tracks.count_frames_at(*frame_rate);
  }
  return tracks.finish(path);
}

}  // namespace berth::io
