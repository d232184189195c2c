// Logs put on one regular clock, without the times at which something is unknown.
#pragma once

#include <span>
#include <vector>

#include "berth/identify/identify.h"

namespace berth::identify {

/// The samples from `first` up to `end`.
struct Stretch {
  int first = 0;
  int end = 0;
};

struct Samples {
  int axes = 0;
  double step = 0;    // s
  int stride = 1;     // the search looks at every sample whose index is a multiple of this
  double logged = 0;  // s, gaps included
  std::vector<Stretch> unbroken;  // end to end; their lengths are multiples of `stride`
  std::vector<double> time;
  std::vector<Vec3> position;
  std::vector<Vec3> velocity;
  std::vector<Vec3> command;  // the mean over the step that follows
  std::vector<double> yaw;

  [[nodiscard]] int size() const { return static_cast<int>(time.size()); }
  /// The whole strides nearest to `seconds`, and at least one, in steps.
  [[nodiscard]] int steps_in(double seconds) const;
};

[[nodiscard]] Vec3 mean_of(const std::vector<Vec3>& values, int first, int count);

/// The step that `options` gives, or else the log's own.
[[nodiscard]] double step_for(const Log& log, const Options& options);

/// At most as many samples as `resample` would make.
[[nodiscard]] double count_steps(const Log& log, double step);

[[nodiscard]] Samples resample(std::span<const Log> logs, const Options& options);

/// Turns samples that are north, east, down into east, north, up.
void turn_z_up(Samples& samples);

}  // namespace berth::identify
