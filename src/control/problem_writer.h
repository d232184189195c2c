#pragma once

#include <cstdint>
#include <span>

#include "airframe.h"
#include "crowd_writer.h"
#include "obstacle_writer.h"

namespace berth::control {

/// Turns options and an input into the `Problem` that a back end scores.
class ProblemWriter {
 public:
  /// Both must outlive it.
  ProblemWriter(const Options& options, const Airframe& airframe);

  const Problem& write(const Input& input, const Situation& situation, std::span<const float> plan,
                       std::uint64_t update, Status& status) noexcept;

  /// The last one written.
  const Problem& problem() noexcept { return buffer_.problem(); }

 private:
  void write_sampling();
  void write_costs();
  void write_limits(const Situation& situation) noexcept;
  void write_intent(const Situation& situation, const Reach& reach) noexcept;
  void write_margins(const Situation& situation) noexcept;
  void write_start(const Situation& situation) noexcept;

  const Options& options_;
  const Airframe& airframe_;
  ProblemBuffer buffer_;
  CrowdWriter crowd_;
  ObstacleWriter obstacles_;
  int bytes_without_hazards_ = 0;
};

}  // namespace berth::control
