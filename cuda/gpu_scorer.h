#pragma once

#include <memory>

#include "berth/control/kernel/model.h"
#include "device.h"
#include "scorer.h"

namespace berth::control::gpu {

/// The GPU back end: one launch an update, and a spin on pinned memory for its result.
class GpuScorer final : public Scorer {
 public:
  /// If the device cannot be set up, the first tally fails.
  GpuScorer(std::unique_ptr<Device> device, const Options& options, const ModelKernels& model,
            std::size_t most_problem_bytes);

  void start(const Problem& problem) noexcept override;
  Tally finish(Deadline& deadline) noexcept override;
  [[nodiscard]] std::string name() const override { return device_->name(); }
  [[nodiscard]] std::string error() const override;

 private:
  void choose_shape(const Options& options, const ModelKernels& model);
  void allocate(const Options& options, std::size_t most_problem_bytes);
  [[nodiscard]] bool has_result() const noexcept;
  [[nodiscard]] bool has_failed() const noexcept;
  bool await_result(Deadline& deadline) noexcept;
  void launch() noexcept;

  std::unique_ptr<Device> device_;
  std::size_t plan_length_;
  Shape shape_{};
  Launch launch_{};
  void* pinned_problem_ = nullptr;
  Problem* device_problem_ = nullptr;
  const Problem* problem_ = nullptr;
  bool launched_ = false;  // for this update
  bool result_was_lost_ = false;
};

}  // namespace berth::control::gpu
