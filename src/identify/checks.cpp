#include "checks.h"

#include <charconv>
#include <cmath>
#include <numbers>

#include "berth/math/statistics.h"
#include "predictor.h"

namespace berth::identify {
namespace {

constexpr double kLeastFlight = 8;   // s
constexpr double kLeastBend = 0.05;  // m/s² or m/s
constexpr double kLeastExcited = 2;  // s
constexpr double kMostUnexplained = 0.85;
constexpr double kLeastGain = 0.25;
constexpr Range kConsistent{0.7, 1.4};
constexpr const char* kFrameAdvice =
    "If they are not small, check their order and sign, and give --yaw if they are in the body's "
    "frame.";

/// The median of distance moved over distance by the velocity, in the quicker windows.
double position_over_velocity(const Samples& samples, const Windows& windows, int axis) {
  std::vector<double> by_velocity;
  std::vector<double> sizes;
  for (const int start : windows.all) {
    double sum = 0;
    for (int i = start; i < start + windows.horizon; i += samples.stride)
      sum += samples.velocity[i][axis] + samples.velocity[i + samples.stride][axis];
    by_velocity.push_back(sum / 2 * samples.stride * samples.step);
    sizes.push_back(std::abs(by_velocity.back()));
  }
  const double far = std::max(0.2, quantile(sizes, 0.5));  // m, above an estimator's drift
  std::vector<double> ratios;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] < far) continue;
    const int start = windows.all[i];
    const Vec3 moved = samples.position[start + windows.horizon] - samples.position[start];
    ratios.push_back(moved[axis] / by_velocity[i]);
  }
  return seconds_of(ratios.size(), windows, samples) < kLeastExcited ? 1 : quantile(ratios, 0.5);
}

/// The held-out squared error, summed, of the best line from a velocity to that a horizon later.
double squared_error_without_commands(const Samples& samples, const Windows& windows, int axis) {
  const auto velocity = [&](int sample) { return samples.velocity[sample][axis]; };
  Trend line;
  for (const int start : windows.fitted)
    line.add(velocity(start), velocity(start + windows.horizon));
  double sum = 0;
  for (const int start : windows.held_out)
    sum += squared(velocity(start + windows.horizon) - line.at(velocity(start)));
  return sum;
}

/// A constant, a ramp or one sinusoid cannot tell gain, lag and delay apart. In each of them, a
/// value's two neighbours add up to a fixed multiple of it; this counts the windows where not.
std::size_t count_excited(const Samples& samples, const Windows& windows, int axis) {
  const int third = std::max(1, windows.horizon / 3);
  const int middle = (windows.horizon + 1 - third) / 2;
  std::vector<Vec2> points;
  for (const int start : windows.all) {
    const auto mean_at = [&](int offset) {
      return mean_of(samples.command, start + offset, third)[axis];
    };
    points.push_back({mean_at(middle), mean_at(0) + mean_at(2 * middle)});
  }
  Trend line;
  for (const Vec2& point : points) line.add(point[0], point[1]);
  return std::count_if(points.begin(), points.end(), [&](const Vec2& point) {
    return std::abs(point[1] - line.at(point[0])) > kLeastBend;
  });
}

}  // namespace

std::string brief(double value) {
  if (std::abs(value) >= 100) return text_of(std::round(value));
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.begin(), text.end(), value, std::chars_format::general, 3).ptr};
}

std::string check_length(const Samples& samples, const Windows& windows) {
  const double flight = seconds_of(windows.all.size(), windows, samples);
  if (flight >= kLeastFlight) return {};
  return "only " + brief(flight) + " s of the " + brief(samples.logged) +
         " s logged show the vehicle moving under known commands; at least " + brief(kLeastFlight) +
         " s must.";
}

std::string check_consistency(const Samples& samples, const Windows& windows) {
  for (int axis = 0; axis < samples.axes; ++axis) {
    const double ratio = position_over_velocity(samples, windows, axis);
    if (kConsistent.holds(ratio)) continue;
    return std::string("along ") + "xyz"[axis] + " the position moves " + brief(ratio) +
           " times as far as the velocity says. Check the columns' order, their units and frame, "
           "and the unit of time.";
  }
  return {};
}

std::string check_commands(const Samples& samples, const Windows& windows) {
  std::string axes;
  for (int axis = 0; axis < samples.axes; ++axis) {
    if (seconds_of(count_excited(samples, windows, axis), windows, samples) < kLeastExcited)
      axes.append(axes.empty() ? "" : " and ").push_back("xyz"[axis]);
  }
  if (axes.empty()) return {};
  return "the log's commands along " + axes +
         " are too small, too slow or too regular to show a response.";
}

std::string check_influence(const Samples& samples, const Windows& windows, double error) {
  double sum = 0;
  for (int axis = 0; axis < samples.axes; ++axis)
    sum += squared_error_without_commands(samples, windows, axis);
  const double without =
      std::sqrt(sum / static_cast<double>(windows.held_out.size() * samples.axes));
  if (error < kMostUnexplained * without) return {};
  return "the commands explain too little of the motion: the best model is out by " + brief(error) +
         " m/s, and a guess that ignores them by " + brief(without) + " m/s. " + kFrameAdvice;
}

std::string check_each_axis(const Samples& samples, const Windows& windows,
                            const Response& response, const Vec3& errors) {
  std::string axes;
  for (int axis = 0; axis < samples.axes; ++axis) {
    const double without = std::sqrt(squared_error_without_commands(samples, windows, axis) /
                                     static_cast<double>(windows.held_out.size()));
    if (response.along[axis].gain < kLeastGain && errors[axis] >= kMostUnexplained * without)
      axes.append(axes.empty() ? "" : " and ").push_back("xyz"[axis]);
  }
  if (axes.empty()) return {};
  return "the commands explain too little of the motion along the model's " + axes + ". " +
         kFrameAdvice;
}

std::string check_direction(const Samples& samples, const Windows& windows,
                            const Response& response) {
  // A prediction without the commands misses by what they really did.
  Response deaf = response;
  for (AxisResponse& axis : deaf.along) axis.gain = 0;
  Predictor predictor(samples, windows);
  Errors with;
  Errors without;
  predictor.predict(response, windows.all, with);
  predictor.predict(deaf, windows.all, without);
  double foretold_squares = 0;
  double real_squares = 0;
  double size_products = 0;
  double products = 0;
  for (std::size_t i = Predictor::kLeadTimes - 1; i < with[0].size(); i += Predictor::kLeadTimes) {
    const Vec2 real{-without[0][i], -without[1][i]};
    const Vec2 foretold = real + Vec2{with[0][i], with[1][i]};
    foretold_squares += squared_norm(foretold);
    real_squares += squared_norm(real);
    size_products += norm(foretold) * norm(real);
    products += dot(foretold, real);
  }
  // Each is the squared error that the best gain leaves.
  const double in_size = real_squares - squared(size_products) / foretold_squares;
  const double in_all = real_squares - squared(products) / foretold_squares;
  const double turn = std::acos(products / size_products) * 180 / std::numbers::pi;
  // Noise and gusts make this about 1, and up to 3.5 in a short, real log. A turn under 10 degrees
  // costs the gain under 2%, and a compass may be as far out.
  const double direction_over_size = (in_all - in_size) / in_size;
  const bool is_turned = turn > 10 && direction_over_size > (turn > 20 ? 2.5 : 5);
  if (!is_turned) return {};
  return "the vehicle moves about " + brief(std::round(turn)) +
         " degrees away from where its commands point. If they are in the body's frame, name the "
         "column that turns them with --yaw.";
}

}  // namespace berth::identify
