#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

namespace berth::control {

/// Threads that help the caller with a job, without locks or allocation.
class Crew {
 public:
  /// `size` counts the caller.
  explicit Crew(int size);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  /// Calls `job(0)` here, and `job(member)` on each other member that wakes before that returns.
  /// So the job must hand out its own work, and a slow sleeper delays nobody.
  template <class Job>
  void run(const Job& job) noexcept {
    if (threads_.empty()) return job(0);
    job_ = &job;
    call_ = [](const void* erased, int member) { (*static_cast<const Job*>(erased))(member); };
    open();
    job(0);
    close();
  }

 private:
  void open() noexcept;
  void close() noexcept;
  void serve(int member) noexcept;
  void dismiss() noexcept;

  static constexpr std::uint32_t kOpen = 1U << 31;

  const void* job_ = nullptr;
  void (*call_)(const void*, int) = nullptr;
  std::atomic<std::uint32_t> round_{0};
  std::atomic<std::uint32_t> door_{0};  // kOpen, plus the number of members inside
  std::atomic<bool> dismissed_{false};
  std::vector<std::thread> threads_;
};

}  // namespace berth::control
