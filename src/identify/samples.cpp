#include "samples.h"

#include <cmath>
#include <limits>

#include "berth/math/statistics.h"

namespace berth::identify {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
constexpr double kSearchStep = 0.05;      // s
constexpr double kMostPosition = 1e8;     // m
constexpr double kMostSpeed = 200;        // m/s
constexpr double kMostAcceleration = 50;  // m/s²; PX4 asks for 100 to stay on the ground
constexpr double kMostAngle = 1e4;        // degrees, which may be wound up
constexpr double kLeastJump = 0.3;        // m/s
constexpr double kShortestGap = 0.25;     // s
constexpr double kGapIntervals = 5;

std::vector<double> intervals_of(const std::vector<double>& time) {
  std::vector<double> intervals;
  intervals.reserve(time.size());
  for (std::size_t i = 1; i < time.size(); ++i) intervals.push_back(time[i] - time[i - 1]);
  return intervals;
}

/// Reads a signal at ascending times. It bridges a few missing values, and is unknown in a gap.
class Cursor {
 public:
  /// Values beyond `largest` count as missing.
  Cursor(const Signal& signal, double origin, double largest) {
    for (std::size_t i = 0; i < signal.time.size(); ++i) {
      if (!(std::abs(signal.value[i]) <= largest)) continue;
      time_.push_back(signal.time[i] - origin);
      value_.push_back(signal.value[i]);
    }
    gap_ = std::max(kShortestGap, kGapIntervals * quantile(intervals_of(time_), 0.5));
  }

  [[nodiscard]] const std::vector<double>& times() const { return time_; }
  [[nodiscard]] double gap() const { return gap_; }

  /// `time` if it is not in a gap; or else that of the next value, or infinity.
  double next_known(double time) {
    if (seek(time)) return time;
    if (next_ == time_.size()) return kInfinity;
    return time_[next_];
  }

  bool is_known(double time) { return seek(time); }

  double held(double time) { return seek(time) ? value_[next_ - 1] : kUnknown; }

  double interpolated(double time) {
    if (!seek(time)) return kUnknown;
    const double share = (time - time_[next_ - 1]) / (time_[next_] - time_[next_ - 1]);
    return std::lerp(value_[next_ - 1], value_[next_], share);
  }

  double mean_held(double from, double to) {
    double sum = 0;
    double time = from;
    while (time < to) {
      if (!seek(time)) return kUnknown;
      sum += value_[next_ - 1] * (std::min(to, time_[next_]) - time);
      time = time_[next_];
    }
    return sum / (to - from);
  }

 private:
  /// Whether the signal is known at `time`, which then lies before `next_` and not before the last.
  bool seek(double time) {
    while (next_ < time_.size() && time_[next_] <= time) ++next_;
    while (next_ > 0 && time_[next_ - 1] > time) --next_;
    return next_ > 0 && next_ < time_.size() && time_[next_] - time_[next_ - 1] <= gap_;
  }

  std::vector<double> time_;
  std::vector<double> value_;
  double gap_ = 0;
  std::size_t next_ = 0;
};

std::vector<Cursor> cursors_on(const std::vector<Signal>& signals, double origin, double largest) {
  std::vector<Cursor> cursors;
  cursors.reserve(signals.size());
  for (const Signal& signal : signals) cursors.emplace_back(signal, origin, largest);
  return cursors;
}

double largest_command(Input input) {
  if (input == Input::tilt) return kMostAngle;
  return input == Input::velocity ? kMostSpeed : kMostAcceleration;
}

/// A change of velocity in one step that neither flight nor noise explains: an estimator's reset.
double jump_size(const Signal& velocity, double step) {
  std::vector<double> changes;
  for (const double change : intervals_of(velocity.value)) {
    if (std::isfinite(change)) changes.push_back(std::abs(change));
  }
  return std::max(kLeastJump + kMostAcceleration / 2 * step,
                  5 * quantile(std::move(changes), 0.95));
}

/// Ends the stretch that is being filled, at a whole number of strides.
void break_off(Samples& samples) {
  const int first = samples.unbroken.empty() ? 0 : samples.unbroken.back().end;
  const int end = samples.size() - samples.size() % samples.stride;
  if (end > first) samples.unbroken.push_back({first, end});
  for (auto* values : {&samples.time, &samples.yaw}) values->resize(end);
  for (auto* values : {&samples.position, &samples.velocity, &samples.command}) values->resize(end);
}

void append(const Log& log, Input input, Samples& samples) {
  const std::vector<double>& logged = log.velocity[0].time;
  if (logged.empty()) return;
  const double origin = logged.front();
  const double step = samples.step;
  std::vector<Cursor> positions = cursors_on(log.position, origin, kMostPosition);
  std::vector<Cursor> velocities = cursors_on(log.velocity, origin, kMostSpeed);
  std::vector<Cursor> commands = cursors_on(log.input, origin, largest_command(input));
  Cursor yaws(log.yaw, origin, kMostAngle);
  double jump = 0;
  for (const Signal& velocity : log.velocity) jump = std::max(jump, jump_size(velocity, step));

  double start = velocities[0].next_known(0);
  while (start < kInfinity) {
    int count = 0;
    for (; velocities[0].is_known(start + step * count); ++count) {
      const double time = start + step * count;
      Vec3 position{};
      Vec3 velocity{};
      Vec3 command{};
      for (int axis = 0; axis < samples.axes; ++axis) {
        position[axis] = positions[axis].interpolated(time);
        velocity[axis] = velocities[axis].interpolated(time);
        command[axis] = commands[axis].mean_held(time, time + step);
      }
      const double yaw = log.yaw.time.empty() ? 0 : yaws.held(time);
      const bool known = std::isfinite(squared_norm(position + velocity + command) + yaw);
      if (!known || (samples.size() > 0 && max_norm(velocity - samples.velocity.back()) > jump))
        break_off(samples);
      if (!known) continue;
      samples.time.push_back(samples.logged + time);
      samples.position.push_back(position);
      samples.velocity.push_back(velocity);
      samples.command.push_back(command);
      samples.yaw.push_back(yaw);
    }
    break_off(samples);
    start = velocities[0].next_known(start + step * count);
  }
  samples.logged += logged.back() - origin;
}

}  // namespace

int Samples::steps_in(double seconds) const {
  return stride * std::max(1, static_cast<int>(std::lround(seconds / (stride * step))));
}

Vec3 mean_of(const std::vector<Vec3>& values, int first, int count) {
  Vec3 sum{};
  for (int i = first; i < first + count; ++i) sum = sum + values[i];
  return (1.0 / count) * sum;
}

double step_for(const Log& log, const Options& options) {
  if (options.step) return *options.step;
  // The mean of the usual intervals, since time stamps may be rounded or may jitter.
  const std::vector<double> intervals =
      intervals_of(Cursor(log.velocity[0], 0, kMostSpeed).times());
  if (intervals.empty()) return kSearchStep;
  const double median = quantile(intervals, 0.5);
  double sum = 0;
  int count = 0;
  for (const double interval : intervals) {
    if (std::abs(interval - median) > median / 2) continue;
    sum += interval;
    ++count;
  }
  const double mean = clamped(sum / count, kStepRange.low, kStepRange.high);
  const double three_digits = std::pow(10, 2 - std::floor(std::log10(mean)));
  return std::round(mean * three_digits) / three_digits;
}

double count_steps(const Log& log, double step) {
  const Cursor velocity(log.velocity[0], 0, kMostSpeed);
  double steps = 1;
  for (const double interval : intervals_of(velocity.times()))
    steps += interval <= velocity.gap() ? interval / step : 1;
  return steps;
}

Samples resample(std::span<const Log> logs, const Options& options) {
  Samples samples;
  samples.axes = static_cast<int>(logs[0].velocity.size());
  samples.step = step_for(logs[0], options);
  samples.stride = std::max(1, static_cast<int>(kSearchStep / samples.step + 0.01));
  for (const Log& log : logs) append(log, options.input, samples);
  return samples;
}

void turn_z_up(Samples& samples) {
  for (auto* vectors : {&samples.position, &samples.velocity, &samples.command}) {
    for (Vec3& vector : *vectors) vector = {vector[1], vector[0], -vector[2]};
  }
}

}  // namespace berth::identify
