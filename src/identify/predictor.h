// The search's multi-step prediction errors, in a time that does not grow with the horizon.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "matrices.h"
#include "windows.h"

namespace berth::identify {

/// For each axis: the errors of velocity at each lead time in turn, for every window.
using Errors = std::array<std::vector<double>, 3>;

class Predictor {
 public:
  static constexpr int kLeadTimes = 3;  // a quarter, a half and the whole of the horizon

  Predictor(const Samples& samples, const Windows& windows);

  /// The delay need not be whole steps.
  void predict(const Response& response, std::span<const int> starts, Errors& errors);
  /// RMS per axis at the horizon, in m/s.
  [[nodiscard]] double rms_error(const Response& response, std::span<const int> starts);

 private:
  void limit_commands(double rate_limit);
  void delay_commands(double delay);
  void simulate(const Matrix6& next, int axis);

  const Samples& samples_;
  int horizon_;  // strides
  int strides_;
  std::array<std::vector<double>, 3> measured_;  // velocity, at each stride
  // Each of these is made again only when the number before it changes.
  double rate_limit_ = 0;
  std::vector<Vec3> limited_sums_;  // of the rate-limited commands before each step
  double delay_ = 0;
  std::array<std::vector<double>, 3> acting_;  // the mean input over each stride
  /// The velocity and hidden states that a prediction starts from, less those of a simulation
  /// that never sees a measurement.
  std::vector<Vec3> surprises_;
};

}  // namespace berth::identify
