#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "berth/world/track.h"

namespace berth::io {

/// Reads a table of `t,id,x,y`, or an ETH or UCY file. Those count frames, so they need
/// `frame_rate`, and their first frame is time 0. Throws `InputError`.
std::vector<Track> read_tracks(const std::filesystem::path& path, std::optional<double> frame_rate);

}  // namespace berth::io
