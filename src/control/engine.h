#pragma once

#include <memory>
#include <string>
#include <vector>

#include "berth/control/controller.h"
#include "cpu_scorer.h"
#include "guidance.h"
#include "plan_chooser.h"
#include "problem_writer.h"
#include "vehicle_tracker.h"

namespace berth::control {

/// The steps of an update.
class Controller::Engine {
 public:
  Engine(const Options& options, std::unique_ptr<Airframe> airframe, const CpuKernels& kernels);

  void begin_update(const Input& input) noexcept;
  Status finish_update(Output& output) noexcept;
  void trace_sample(int index, std::span<Vec3> path) noexcept;

  [[nodiscard]] const Options& options() const noexcept { return options_; }
  [[nodiscard]] const Airframe& airframe() const noexcept { return *airframe_; }
  CpuScorer& cpu() noexcept { return cpu_; }

  void use_gpu(std::unique_ptr<Scorer> gpu) noexcept { gpu_ = std::move(gpu); }
  void decline_gpu(std::string reason) noexcept { why_not_gpu_ = std::move(reason); }
  [[nodiscard]] bool is_on_gpu() const noexcept { return gpu_ && !gpu_failed_; }
  [[nodiscard]] std::string device() const { return is_on_gpu() ? gpu_->name() : cpu_.name(); }
  [[nodiscard]] std::string why_not_gpu() const;

 private:
  double advance_time(double time, Status& status) noexcept;
  bool read_situation(const Input& input, double elapsed, Status& status) noexcept;
  Choice choose_plan(Scorer& scorer, const Problem& problem, Diagnostics& diagnostics) noexcept;
  [[nodiscard]] Vec3 first_acceleration(const Choice& choice) const noexcept;
  [[nodiscard]] Vec3 command_for(const Vec3& net) const noexcept;
  [[nodiscard]] VehicleState state_at(const Choice& choice, int step) const noexcept;
  [[nodiscard]] Vec3 acceleration_at(const Choice& choice, int step) const noexcept;
  void write_output(const Choice& choice, Output& output) noexcept;

  std::unique_ptr<Airframe> airframe_;
  Options options_;  // with the model's delay added
  int states_;
  VehicleTracker tracker_;
  GuidancePolicy guidance_;
  ProblemWriter writer_;
  PlanChooser chooser_;
  CpuScorer cpu_;
  std::unique_ptr<Scorer> gpu_;
  bool gpu_failed_ = false;
  std::string why_not_gpu_;

  // Of the update under way.
  Deadline deadline_;
  Status status_;
  Scorer* scorer_ = nullptr;  // null if there is no usable state to sample from

  std::uint64_t updates_ = 0;
  double time_ = 0;
  Situation situation_;
  bool is_outside_data_ = false;
  std::vector<float> plan_;  // [step][axis]
  std::vector<PlanPoint> plan_points_;
};

}  // namespace berth::control
