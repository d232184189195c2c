#include "berth/io/input_snapshot.h"

#include <utility>

namespace berth::io {
namespace {

thread_local InputSnapshot* in_use = nullptr;

}  // namespace

InputSnapshot::Use::Use(InputSnapshot& snapshot) : outer_(std::exchange(in_use, &snapshot)) {}

InputSnapshot::Use::~Use() { in_use = outer_; }

std::string InputSnapshot::recall(const std::filesystem::path& path,
                                  const std::function<std::string()>& read) {
  if (in_use == nullptr) return read();
  const std::lock_guard lock(in_use->mutex_);
  const auto found = in_use->texts_.find(path);
  return found != in_use->texts_.end() ? found->second : in_use->texts_[path] = read();
}

InputSnapshot::Parsed InputSnapshot::recall_any(const std::string& key,
                                                const std::function<Parsed()>& parse) {
  if (in_use == nullptr) return parse();
  const std::lock_guard lock(in_use->parsing_);
  Parsed& parsed = in_use->parsed_[key];
  if (!parsed) parsed = parse();
  return parsed;
}

bool InputSnapshot::remembers(const std::filesystem::path& path) {
  if (in_use == nullptr) return false;
  const std::lock_guard lock(in_use->mutex_);
  return in_use->texts_.contains(path);
}

std::filesystem::path full_path(const std::filesystem::path& path) {
  const std::filesystem::path absolute = std::filesystem::absolute(path);
  std::error_code unreadable;
  const std::filesystem::path folder = weakly_canonical(absolute.parent_path(), unreadable);
  return unreadable ? absolute : folder / absolute.filename();
}

}  // namespace berth::io
