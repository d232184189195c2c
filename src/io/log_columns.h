// Which column of which file holds each quantity of a flight log.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "berth/io/flight_log_file.h"
#include "table_reader.h"

namespace berth::io {

struct LogFile {
  std::filesystem::path path;
  std::unique_ptr<TableReader> table;
};

enum class Quantity { position, velocity, input, yaw };

struct LogColumn {
  Quantity quantity;
  const LogFile* file;
  std::string name;  // as the user gave it, less the file's stem
};

/// Reads as far as the header. Throws `InputError`.
[[nodiscard]] LogFile open_log(const std::filesystem::path& path, const LogColumns& columns);

[[nodiscard]] bool has_every_column(const LogFile& file, const LogColumns& columns);

/// In the order of `Quantity`, then of the axes. These two throw `InputError`.
[[nodiscard]] std::vector<LogColumn> find_columns(std::span<const LogFile> files,
                                                  const LogColumns& columns);
[[nodiscard]] std::string find_time_column(const LogFile& file, const LogColumns& columns);

}  // namespace berth::io
