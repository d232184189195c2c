#pragma once

#include <filesystem>

#include "berth/fit/session.h"
#include "berth/fit/study.h"
#include "berth/math/range.h"

namespace berth::io {

inline constexpr std::size_t kMostSubjects = 10'000;
inline constexpr Range kStudyTimeRange{-1e10, 1e10};  // s

/// In order of time, with `clock_offset` added. Velocities are NaN if the log has none.
std::vector<fit::LogRow> read_robot_log(const std::filesystem::path& path, double clock_offset,
                                        std::vector<std::string>& notes);

/// Decomposes each recording that a manifest lists, and aligns it with the robot's log.
fit::Study read_manifest(const std::filesystem::path& path);

}  // namespace berth::io
