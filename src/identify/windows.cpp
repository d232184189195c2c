#include "windows.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "berth/math/statistics.h"

namespace berth::identify {
namespace {

constexpr double kHorizon = 1;       // s
constexpr double kWarmUp = 1.5;      // s, for the states that are not measured
constexpr double kShortestRest = 2;  // s
constexpr int kMostWindows = 4000;
constexpr int kHeldOutOneIn = 3;

/// The usual size of the noise in one velocity, taking it to be white.
double noise_of(const Samples& samples) {
  const std::vector<Vec3>& velocity = samples.velocity;
  std::vector<double> bends;
  for (int i = 2; i < samples.size(); i += samples.stride)
    bends.push_back(norm(velocity[i] - 2 * velocity[i - 1] + velocity[i - 2]));
  return quantile(bends, 0.5) / std::sqrt(6);
}

/// On the ground a vehicle ignores its commands, and in a still hover it shows nothing. One that
/// is shaken to and fro on the spot is slow too, but is not at rest.
std::vector<bool> find_rest(const Samples& samples) {
  // Means over a quarter of a second, so that noise is not taken for motion.
  const int span = samples.steps_in(0.25);
  std::vector<double> speeds;
  std::vector<double> changes;
  Vec3 before{};
  for (int first = 0; first < samples.size(); first += span) {
    const Vec3 mean = mean_of(samples.velocity, first, std::min(span, samples.size() - first));
    speeds.push_back(norm(mean));
    changes.push_back(norm(mean - std::exchange(before, mean)));
  }
  const double slow = clamped(0.15 * quantile(speeds, 0.99), 0.03, 0.25);
  const double steady = slow / 5 + 2 * noise_of(samples) / std::sqrt(span);
  const auto count = static_cast<int>(speeds.size());
  std::vector<bool> at_rest(samples.size());
  for (int first = 0, end = 0; first < count; first = end + 1) {
    for (end = first; end < count && speeds[end] < slow;) ++end;
    if ((end - first) * span * samples.step < kShortestRest ||
        quantile(std::vector(changes.begin() + first, changes.begin() + end), 0.5) > steady) {
      continue;
    }
    std::fill(at_rest.begin() + first * span,
              at_rest.begin() + std::min(end * span, samples.size()), true);
  }
  return at_rest;
}

/// Blocks of a few seconds take turns, so that both parts see every kind of flying in the log.
void split(const Samples& samples, Windows& windows) {
  const std::size_t count = windows.all.size();
  const double seconds = seconds_of(count, windows, samples);
  const double block_seconds = clamped(seconds / 12, 3.0, 6.0);
  const auto blocks = static_cast<std::size_t>(
      kHeldOutOneIn * std::max(1.0, std::round(seconds / block_seconds / kHeldOutOneIn)));
  for (std::size_t i = 0; i < count; ++i) {
    if (i * blocks / count % kHeldOutOneIn == kHeldOutOneIn - 1)
      windows.held_out.push_back(windows.all[i]);
  }
  for (const int start : windows.all) {
    const auto next =
        std::lower_bound(windows.held_out.begin(), windows.held_out.end(), start - windows.horizon);
    if (next == windows.held_out.end() || *next > start + windows.horizon)
      windows.fitted.push_back(start);
  }
}

}  // namespace

Windows choose_windows(const Samples& samples) {
  Windows windows;
  windows.horizon = samples.steps_in(kHorizon);
  const std::vector<bool> at_rest = find_rest(samples);
  const auto resting = static_cast<int>(std::count(at_rest.begin(), at_rest.end(), true));
  windows.at_rest = resting * samples.step;
  windows.spacing =
      samples.stride * (1 + (samples.size() - resting) / samples.stride / kMostWindows);
  for (const auto [first, end] : samples.unbroken) {
    for (int start = first + samples.steps_in(kWarmUp); start + windows.horizon < end;
         start += windows.spacing) {
      if (!at_rest[start] || !at_rest[start + windows.horizon]) windows.all.push_back(start);
    }
  }
  split(samples, windows);
  return windows;
}

}  // namespace berth::identify
