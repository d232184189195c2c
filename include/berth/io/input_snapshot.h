// Lets a long job see its input files as they first were, whatever happens to them meanwhile.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace berth::io {

class InputSnapshot {
 public:
  /// While one lives, `read_text` on its thread reads each file from the disk only once.
  class Use {
   public:
    explicit Use(InputSnapshot& snapshot);
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use();

   private:
    InputSnapshot* outer_;
  };

  /// Every file read so far. Call it while no other thread has the snapshot in use.
  [[nodiscard]] const std::map<std::filesystem::path, std::string>& texts() const { return texts_; }

  /// These two consult the snapshot that this thread has in use, if any.
  static std::string recall(const std::filesystem::path& path,
                            const std::function<std::string()>& read);
  [[nodiscard]] static bool remembers(const std::filesystem::path& path);

  /// What `parse` makes of some files. With a snapshot in use, it is called once for each `key`,
  /// which must name the kind of value and all that it depends on. It must not call this again.
  template <class Value>
  static std::shared_ptr<const Value> recall_parsed(
      const std::string& key, const std::function<std::shared_ptr<const Value>()>& parse) {
    return std::static_pointer_cast<const Value>(recall_any(key, parse));
  }

 private:
  using Parsed = std::shared_ptr<const void>;
  static Parsed recall_any(const std::string& key, const std::function<Parsed()>& parse);

  std::mutex parsing_;  // taken before the other
  std::map<std::string, Parsed> parsed_;
  std::mutex mutex_;
  std::map<std::filesystem::path, std::string> texts_;
};

/// A path that is good from any folder. A link to a file stays one, since the paths in a file are
/// relative to the name that it was opened by.
[[nodiscard]] std::filesystem::path full_path(const std::filesystem::path& path);

}  // namespace berth::io
