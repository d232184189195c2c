#include "tilt.h"

#include <cmath>
#include <numbers>

#include "berth/math/statistics.h"

namespace berth::identify {
namespace {

constexpr double kGravity = 9.80665;
constexpr double kDegree = std::numbers::pi / 180;
constexpr double kMostTilt = 80 * kDegree;
constexpr double kClearlyBetter = 0.03;  // in correlation

struct Convention {
  double yaw_unit = 1;  // radians towards +y, for each one logged
  int pitch = 1;        // which input it is; the other is the roll
  Vec2 signs{1, 1};     // of the acceleration forwards and sideways
  double correlation = -kInfinity;
  double slope = 0;  // m/s² for each one logged
};

/// Sums over windows of the inputs and of the acceleration forwards and sideways, less their means.
struct Moments {
  std::array<Vec2, 2> products{};  // for each input
  double input_squares = 0;
  double acceleration_squares = 0;
};

Vec2 direction(double angle) { return {std::cos(angle), std::sin(angle)}; }

Moments moments_of(const Samples& samples, const Windows& windows, double yaw_unit) {
  // The acceleration is taken a little after the tilt is commanded, as any vehicle lags.
  const int span = windows.horizon / 2;
  const int lag = span / 3;
  const auto count = static_cast<double>(windows.all.size());
  std::vector<Vec<double, 4>> rows;
  Vec<double, 4> mean{};
  for (const int start : windows.all) {
    const Vec3 change = samples.velocity[start + lag + span] - samples.velocity[start + lag];
    const Vec2 forward = direction(yaw_unit * samples.yaw[start + span / 2]);
    rows.push_back(joined(horizontal(mean_of(samples.command, start, span)),
                          1 / (span * samples.step) * seen_along(forward, horizontal(change))));
    mean = mean + 1 / count * rows.back();
  }
  Moments moments;
  for (const Vec<double, 4>& row : rows) {
    const Vec2 input = take<double, 2>(row - mean);
    const Vec2 acceleration = take<double, 2>(row - mean, 2);
    for (const int i : {0, 1}) moments.products[i] = moments.products[i] + input[i] * acceleration;
    moments.input_squares += squared_norm(input);
    moments.acceleration_squares += squared_norm(acceleration);
  }
  return moments;
}

/// The usual conventions come first, and give way only to one that is clearly better.
Convention find_convention(const Samples& samples, const Windows& windows) {
  const bool many_turns = std::any_of(samples.yaw.begin(), samples.yaw.end(),
                                      [](double yaw) { return std::abs(yaw) > 7; });
  const double likely = many_turns ? kDegree : 1;
  const double unlikely = many_turns ? 1 : kDegree;
  Convention best;
  for (const double yaw_unit : {likely, unlikely, -likely, -unlikely}) {
    const Moments moments = moments_of(samples, windows, yaw_unit);
    for (const int pitch : {1, 0}) {
      const Vec2 products{moments.products[pitch][0], moments.products[1 - pitch][1]};
      const Vec2 signs{std::copysign(1.0, products[0]), std::copysign(1.0, products[1])};
      const double sum = dot(signs, products);
      const double correlation =
          sum / std::sqrt(moments.input_squares * moments.acceleration_squares);
      if (correlation > best.correlation + kClearlyBetter)
        best = {yaw_unit, pitch, signs, correlation, sum / moments.input_squares};
    }
  }
  return best;
}

bool is_in_degrees(const Samples& samples, const Convention& convention) {
  std::vector<double> tilts;
  tilts.reserve(samples.command.size());
  for (const Vec3& command : samples.command) tilts.push_back(max_norm(command));
  // The slope is about g for radians, and g times a degree for degrees.
  return quantile(tilts, 0.99) > kMostTilt || convention.slope < kGravity * std::sqrt(kDegree);
}

std::string words_for(const Convention& convention, bool in_degrees, bool has_yaw) {
  const auto sign = [&](int axis) { return convention.signs[axis] > 0 ? "+" : "-"; };
  std::string words = std::string("The motion shows the inputs to be ") +
                      (convention.pitch == 1 ? "roll and pitch" : "pitch and roll") + " in " +
                      (in_degrees ? "degrees" : "radians") +
                      ": pitch accelerates along the body's " + sign(0) + "x, and roll along its " +
                      sign(1) + "y.";
  if (!has_yaw) return words + " There is no yaw, so the body's axes are taken to be the log's.";
  return words + " Yaw is in " + (std::abs(convention.yaw_unit) == 1 ? "radians" : "degrees") +
         (convention.yaw_unit > 0 ? ", from x towards y." : ", from x away from y.");
}

}  // namespace

std::string turn_tilt_into_acceleration(const Windows& windows, Samples& samples) {
  const Convention convention = find_convention(samples, windows);
  const bool in_degrees = is_in_degrees(samples, convention);
  const auto radians = [&](double tilt) {
    return clamped(tilt * (in_degrees ? kDegree : 1), -kMostTilt, kMostTilt);
  };
  bool has_yaw = false;
  for (int i = 0; i < samples.size(); ++i) {
    const double pitch = radians(samples.command[i][convention.pitch]);
    const double roll = radians(samples.command[i][1 - convention.pitch]);
    // Level flight: the thrust's upward part carries the weight.
    const Vec3 in_body{convention.signs[0] * kGravity * std::tan(pitch),
                       convention.signs[1] * kGravity * std::tan(roll) / std::cos(pitch), 0};
    samples.command[i] = seen_along(direction(-convention.yaw_unit * samples.yaw[i]), in_body);
    has_yaw = has_yaw || samples.yaw[i] != 0;
  }
  return words_for(convention, in_degrees, has_yaw);
}

}  // namespace berth::identify
