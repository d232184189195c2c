#include "line_reader.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "berth/io/input_error.h"

namespace berth::io {
namespace {

constexpr std::size_t kBlock = 1 << 16;  // bytes

}  // namespace

LineReader::LineReader(std::filesystem::path path, const FileLimits& limits)
    : path_(std::move(path)), limits_(limits) {
  file_.reset(std::fopen(path_.c_str(), "rb"));
  if (!file_) reject(std::generic_category().message(errno));
  std::error_code not_a_plain_file;
  const std::uintmax_t size = std::filesystem::file_size(path_, not_a_plain_file);
  size_ = not_a_plain_file ? 0 : size;
  check_size(size_);
  read_block();
  if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
}

LineReader::LineReader(std::filesystem::path path, const FileLimits& limits, std::string text)
    : path_(std::move(path)), limits_(limits), text_(std::move(text)) {}

std::optional<std::string_view> LineReader::next() {
  if (file_ && start_ >= kBlock) text_.erase(0, std::exchange(start_, 0));
  const std::size_t end = end_of_line(start_, number_ + 1);
  if (start_ == text_.size()) return std::nullopt;
  if (++number_ > limits_.lines) {
    reject("has more than the limit of " + std::to_string(limits_.lines) + " lines");
  }
  const std::string_view line(text_.data() + start_, end - start_);
  lacks_line_end_ = end == text_.size();
  start_ = after_line_end(end);
  return line;
}

std::vector<std::string_view> LineReader::peek() {
  constexpr std::size_t kMostLines = 110;  // 100 above a header, and some rows below it
  std::vector<std::pair<std::size_t, std::size_t>> places;  // since the text may move as it grows
  for (std::size_t start = start_;
       places.size() < kMostLines && start - start_ < 2 * kLongestLine;) {
    const std::size_t end = end_of_line(start, number_ + 1 + std::ssize(places));
    if (start == text_.size()) break;
    places.emplace_back(start, end - start);
    start = after_line_end(end);
  }
  std::vector<std::string_view> lines;
  lines.reserve(places.size());
  for (const auto& [start, size] : places) lines.emplace_back(text_.data() + start, size);
  return lines;
}

std::string LineReader::take_rest() {
  text_.reserve(size_ + kBlock);
  while (file_) read_block();
  text_.erase(0, std::exchange(start_, 0));
  return std::exchange(text_, {});
}

void LineReader::check_length() const {
  if (!file_) return;
  const auto ends = std::max(std::count(text_.begin(), text_.end(), '\n'),
                             std::count(text_.begin(), text_.end(), '\r'));
  const std::uintmax_t likely_lines = size_ * ends / text_.size();
  if (2 * likely_lines < static_cast<std::uintmax_t>(limits_.lines)) return;
  LineReader counter(path_, limits_);
  while (counter.next()) continue;
}

void LineReader::reject(std::string_view reason) const {
  throw InputError(path_.string().append(": ").append(reason));
}

void LineReader::reject(long line, std::string_view reason) const {
  throw InputError((path_.string() + ":" + std::to_string(line) + ": ").append(reason));
}

bool LineReader::read_block() {
  if (!file_) return false;
  const std::size_t held = text_.size();
  text_.resize(held + kBlock);
  const std::size_t added = std::fread(text_.data() + held, 1, kBlock, file_.get());
  if (std::ferror(file_.get()) != 0) reject(std::generic_category().message(errno));
  text_.resize(held + added);
  if (added < kBlock) file_.reset();
  if (text_.find('\0', held) != std::string::npos) {
    reject("is not UTF-8 text; save it as UTF-8, and a workbook or a binary log as CSV");
  }
  check_size(bytes_read_ += added);
  return added > 0;
}

void LineReader::check_size(std::uintmax_t bytes) const {
  if (bytes > limits_.mebibytes << 20) {
    reject("is larger than the limit of " + std::to_string(limits_.mebibytes) + " MiB");
  }
}

/// Reads on to the byte after the end, which may be the second half of a CRLF.
std::size_t LineReader::end_of_line(std::size_t start, long number) {
  std::size_t end = start;
  do {
    end += std::strcspn(text_.c_str() + end, "\r\n");
    if (end - start > kLongestLine) reject(number, "is longer than the limit of 1 MiB for a line");
  } while (end + 1 >= text_.size() && read_block());
  return end;
}

std::size_t LineReader::after_line_end(std::size_t end) const {
  if (end == text_.size()) return end;
  return end + (text_[end] == '\r' && text_[end + 1] == '\n' ? 2 : 1);
}

}  // namespace berth::io
