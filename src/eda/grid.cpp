#include "grid.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "berth/math/statistics.h"

namespace berth::eda {
namespace {

constexpr double kLongestBridge = 1.0;  // s; a longer hole could hide a whole response
constexpr double kPeriodsInAGap = 2.5;  // for recordings so slow that this is longer
constexpr double kMostJitter = 0.75;    // periods; a single lost sample shifts the rest by 1
constexpr double kMostUpsampling = 4;

double median_step(std::span<const double> times) {
  std::vector<double> steps;
  steps.reserve(times.size());
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] > times[i - 1]) steps.push_back(times[i] - times[i - 1]);
  }
  return quantile(std::move(steps), 0.5);
}

std::vector<Stretch> split_at_gaps(std::span<const double> times, double longest_step) {
  std::vector<Stretch> runs{{0, times.size()}};
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] - times[i - 1] <= longest_step) continue;
    runs.back().end = i;
    runs.push_back({i, times.size()});
  }
  return runs;
}

/// A coarse clock, or a radio that sends packets, gives several samples one stamp.
void spread_repeats(std::span<double> times, double usual_step) {
  double spacing = 0;
  for (std::size_t first = 0, next = 0; first < times.size(); first = next) {
    next = first + 1;
    while (next < times.size() && times[next] == times[first]) ++next;
    const auto count = static_cast<double>(next - first);
    spacing = next < times.size() ? (times[next] - times[first]) / count
                                  : std::min(spacing, usual_step / count);
    for (std::size_t i = first + 1; i < next; ++i) times[i] = times[i - 1] + spacing;
  }
}

struct Steps {
  double sum = 0;
  double count = 0;

  [[nodiscard]] double mean() const { return sum / count; }
};

template <class Predicate>
Steps steps_within(const Grid& grid, Predicate counts) {
  const std::vector<double>& times = grid.recording.times;
  Steps steps;
  for (const Stretch& run : grid.runs) {
    for (std::size_t i = run.begin + 1; i < run.end; ++i) {
      const double step = times[i] - times[i - 1];
      if (counts(step)) steps = {steps.sum + step, steps.count + 1};
    }
  }
  return steps;
}

bool keeps_time(const Grid& grid, double period) {
  return std::all_of(grid.runs.begin(), grid.runs.end(), [&](const Stretch& run) {
    const std::span<const double> times = run.of(grid.recording.times);
    for (std::size_t i = 0; i < times.size(); ++i) {
      const double due = times.front() + static_cast<double>(i) * period;
      if (std::abs(times[i] - due) > kMostJitter * period) return false;
    }
    return true;
  });
}

/// The device's own period if it has one and lost some samples, or else the mean step.
double period_of_uneven(const Grid& grid, const Steps& all, double usual_step) {
  const Steps regular =
      steps_within(grid, [&](double step) { return std::abs(step - usual_step) < usual_step / 2; });
  const bool has_one = regular.count > 0.75 * all.count;
  return has_one ? std::max(regular.mean(), all.mean() / kMostUpsampling) : all.mean();
}

void resample(Grid& grid, double period) {
  std::vector<double> even;
  for (Stretch& run : grid.runs) {
    const std::span<const double> times = run.of(grid.recording.times);
    const std::span<const double> values = run.of(grid.recording.conductance);
    const auto steps =
        static_cast<std::size_t>(std::round((times.back() - times.front()) / period));
    run = {even.size(), even.size() + steps + 1};
    even.push_back(values.front());
    for (std::size_t step = 1, next = 1; step <= steps; ++step) {
      const double time = times.front() + static_cast<double>(step) * period;
      while (next + 1 < times.size() && times[next] < time) ++next;
      const double share =
          time < times[next] ? (time - times[next - 1]) / (times[next] - times[next - 1]) : 1;
      even.push_back(std::lerp(values[next - 1], values[next], share));
    }
  }
  grid.recording.conductance = std::move(even);
  grid.resampled = true;
}

}  // namespace

Grid on_even_grid(Recording recording) {
  Grid grid;
  grid.recording = std::move(recording);
  std::vector<double>& times = grid.recording.times;
  const double usual_step = median_step(times);
  grid.runs = split_at_gaps(times, std::max(kLongestBridge, kPeriodsInAGap * usual_step));
  std::vector<double> starts;
  for (const Stretch& run : grid.runs) {
    spread_repeats(run.of(times), usual_step);
    starts.push_back(times[run.begin]);
  }

  const Steps all = steps_within(grid, [](double) { return true; });
  double period = all.mean();
  if (!keeps_time(grid, period)) {
    period = period_of_uneven(grid, all, usual_step);
    resample(grid, period);
  }
  grid.rate = 1 / period;
  times.clear();
  for (std::size_t run = 0; run < starts.size(); ++run) {
    for (std::size_t i = 0; i < grid.runs[run].size(); ++i) {
      times.push_back(starts[run] + static_cast<double>(i) * period);
    }
  }
  return grid;
}

}  // namespace berth::eda
