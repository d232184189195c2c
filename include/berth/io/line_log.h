// A file of lines that only grows, and is readable whenever its writer is killed.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

namespace berth::io {

/// Gives `read_line` each whole line, less a byte-order mark and its LF or CRLF, and returns their
/// size in the file. It stops at a line that a crash cut short or left with holes. An absent file
/// has none. Throws `std::system_error`.
std::uintmax_t read_whole_lines(const std::filesystem::path& path,
                                const std::function<void(std::string_view)>& read_line);

/// Its methods throw `std::system_error`.
class LineLog {
 public:
  /// Makes the file if need be.
  explicit LineLog(std::filesystem::path path);
  LineLog(const LineLog&) = delete;
  LineLog& operator=(const LineLog&) = delete;
  ~LineLog();

  /// False if another `LineLog` has the lock, which it loses however its process ends.
  [[nodiscard]] bool try_lock() const;
  void truncate(std::uintmax_t size);
  /// Adds all of `lines` or none. They outlive the process at once, and a power cut after the first
  /// append that is at least a few seconds later.
  void append(std::string_view lines);
  void flush_to_disk();

 private:
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  int descriptor_;
  std::chrono::steady_clock::time_point flushed_at_ = std::chrono::steady_clock::now();
};

}  // namespace berth::io
