#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace berth::io {

struct OutputFile {
  std::string name;
  std::string content;
};

/// Throws `InputError` if `folder` could not be made or written to. It changes nothing.
void check_output_folder(const std::filesystem::path& folder);

/// Makes `folder` if need be. No file takes its name until all are safely on disk, so a failure
/// leaves earlier results as they were. Throws `std::system_error`.
void write_files(const std::filesystem::path& folder, std::span<const OutputFile> files);

}  // namespace berth::io
