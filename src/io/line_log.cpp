#include "berth/io/line_log.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>
#include <utility>

namespace berth::io {
namespace {

constexpr std::chrono::seconds kFlushInterval{5};

}  // namespace

std::uintmax_t read_whole_lines(const std::filesystem::path& path,
                                const std::function<void(std::string_view)>& read_line) {
  if (!exists(path)) return 0;
  std::ifstream file(path, std::ios::binary);
  std::uintmax_t size = 0;
  for (std::string line; std::getline(file, line); size += line.size() + 1) {
    if (file.eof() || line.find('\0') != std::string::npos) break;
    std::string_view text = line;
    if (size == 0 && text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (text.ends_with('\r')) text.remove_suffix(1);
    read_line(text);
  }
  if (!file.is_open() || file.bad()) {
    throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
  }
  return size;
}

LineLog::LineLog(std::filesystem::path path)
    : path_(std::move(path)),
      descriptor_(open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail(errno);
}

LineLog::~LineLog() { close(descriptor_); }

// Some cluster file systems have no locks, which is no reason to stop.
bool LineLog::try_lock() const {
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void LineLog::truncate(std::uintmax_t size) {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail(errno);
}

void LineLog::append(std::string_view lines) {
  for (std::size_t written = 0; written < lines.size();) {
    const ssize_t count = write(descriptor_, lines.data() + written, lines.size() - written);
    if (count >= 0) {
      written += count;
    } else if (const int error = errno; error != EINTR) {
      truncate(lseek(descriptor_, 0, SEEK_END) - written);
      fail(error);
    }
  }
  if (std::chrono::steady_clock::now() - flushed_at_ > kFlushInterval) flush_to_disk();
}

void LineLog::flush_to_disk() {
  if (fdatasync(descriptor_) != 0) fail(errno);
  flushed_at_ = std::chrono::steady_clock::now();
}

void LineLog::fail(int error) const {
  throw std::system_error(error, std::generic_category(), "cannot write " + path_.string());
}

}  // namespace berth::io
