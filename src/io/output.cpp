#include "berth/io/output.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

#include "berth/io/input_error.h"

namespace berth::io {
namespace {

namespace fs = std::filesystem;

/// A file under a hidden name, which is removed unless it is published.
class Draft {
 public:
  Draft(const fs::path& folder, const std::string& name)
      : path_(folder / ("." + name + "." + std::to_string(getpid()))), final_path_(folder / name) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { std::remove(path_.c_str()); }

  void write(const std::string& content) const {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path_.c_str(), "wb"),
                                                               std::fclose);
    if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
        std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0) {
      throw std::system_error(errno, std::generic_category(),
                              "cannot write " + final_path_.string());
    }
  }

  void publish() const { fs::rename(path_, final_path_); }

 private:
  fs::path path_;
  fs::path final_path_;
};

}  // namespace

void check_output_folder(const fs::path& folder) {
  if (folder.empty()) throw InputError("--out: must name a folder");
  std::error_code ignored;
  fs::path existing = fs::absolute(folder);
  while (!fs::exists(existing, ignored) && existing.has_relative_path())
    existing = existing.parent_path();
  if (!fs::is_directory(existing, ignored) || access(existing.c_str(), W_OK | X_OK) != 0) {
    throw InputError("--out " + folder.string() + ": " + existing.string() +
                     " is not a folder that can be written to");
  }
}

void write_files(const fs::path& folder, std::span<const OutputFile> files) {
  fs::create_directories(folder);
  std::vector<std::unique_ptr<Draft>> drafts;
  for (const OutputFile& file : files) {
    drafts.emplace_back(std::make_unique<Draft>(folder, file.name))->write(file.content);
  }
  for (const auto& draft : drafts) draft->publish();
}

}  // namespace berth::io
