#pragma once

#include <cstdio>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace berth::io {

inline constexpr std::size_t kLongestLine = 1 << 20;  // bytes

struct FileLimits {
  std::size_t mebibytes;
  long lines = std::numeric_limits<long>::max();
};

/// Goes once through a text file or a pipe, without holding it whole. A line ends at LF, CRLF or
/// CR, and a byte-order mark is dropped. Everything here throws `InputError`.
class LineReader {
 public:
  LineReader(std::filesystem::path path, const FileLimits& limits);
  /// For a file that `read_text` has read.
  LineReader(std::filesystem::path path, const FileLimits& limits, std::string text);

  /// What these two return lasts until either is called again.
  std::optional<std::string_view> next();
  /// The lines to come, as far as a table's header and first rows may be.
  std::vector<std::string_view> peek();

  std::string take_rest();

  /// If the file may have too many lines, finds out before anyone spends memory on them.
  void check_length() const;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Of the line that `next` gave last.
  [[nodiscard]] long number() const { return number_; }
  [[nodiscard]] bool lacks_line_end() const { return lacks_line_end_; }

  [[noreturn]] void reject(std::string_view reason) const;
  [[noreturn]] void reject(long line, std::string_view reason) const;

 private:
  bool read_block();
  void check_size(std::uintmax_t bytes) const;
  std::size_t end_of_line(std::size_t start, long number);
  [[nodiscard]] std::size_t after_line_end(std::size_t end) const;

  std::filesystem::path path_;
  FileLimits limits_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};  // null at its end
  std::uintmax_t size_ = 0;                                                     // 0 if unknown
  std::uintmax_t bytes_read_ = 0;
  std::string text_;
  std::size_t start_ = 0;  // of the next line in `text_`
  long number_ = 0;
  bool lacks_line_end_ = false;
};

}  // namespace berth::io
