#include "body_frame.h"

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
  int forward = 1;      // the input that acts along the body's x; for a tilt, the pitch
  Vec2 signs{1, 1};     // of the motion forwards and sideways
  double correlation = -kInfinity;
  double slope = 0;  // m/s² for each one logged
};

/// Sums over windows of the inputs and of the motion forwards and sideways, less their means. The
/// motion is the acceleration or the velocity, whichever is commanded.
struct Moments {
  std::array<Vec2, 2> products{};  // for each input
  double input_squares = 0;
  double motion_squares = 0;
};

Vec2 direction(double angle) { return {std::cos(angle), std::sin(angle)}; }

Moments moments_of(Input kind, const Samples& samples, const Windows& windows, double yaw_unit) {
  // The motion is taken a little after it is commanded, as any vehicle lags.
  const int span = windows.horizon / 2;
  const int lag = span / 3;
  const auto count = static_cast<double>(windows.all.size());
  std::vector<Vec<double, 4>> rows;
  Vec<double, 4> mean{};
  for (const int start : windows.all) {
    const Vec3& after = samples.velocity[start + lag + span];
    const Vec3 motion = kind == Input::velocity
                            ? after
                            : 1 / (span * samples.step) * (after - samples.velocity[start + lag]);
    const Vec2 forward = direction(yaw_unit * samples.yaw[start + span / 2]);
    rows.push_back(joined(horizontal(mean_of(samples.command, start, span)),
                          seen_along(forward, horizontal(motion))));
    mean = mean + 1 / count * rows.back();
  }
  Moments moments;
  for (const Vec<double, 4>& row : rows) {
    const Vec2 input = take<double, 2>(row - mean);
    const Vec2 motion = take<double, 2>(row - mean, 2);
    for (const int i : {0, 1}) moments.products[i] = moments.products[i] + input[i] * motion;
    moments.input_squares += squared_norm(input);
    moments.motion_squares += squared_norm(motion);
  }
  return moments;
}

/// The usual conventions come first, and give way only to one that is clearly better.
Convention find_convention(Input input, const Samples& samples, const Windows& windows) {
  const bool many_turns = std::any_of(samples.yaw.begin(), samples.yaw.end(),
                                      [](double yaw) { return std::abs(yaw) > 7; });
  const double likely = many_turns ? kDegree : 1;
  const double unlikely = many_turns ? 1 : kDegree;
  const int usual_forward = input == Input::tilt ? 1 : 0;
  Convention best;
  for (const double yaw_unit : {likely, unlikely, -likely, -unlikely, 0.0}) {
    const Moments moments = moments_of(input, samples, windows, yaw_unit);
    for (const int forward : {usual_forward, 1 - usual_forward}) {
      const Vec2 products{moments.products[forward][0], moments.products[1 - forward][1]};
      const Vec2 signs{std::copysign(1.0, products[0]), std::copysign(1.0, products[1])};
      const double sum = dot(signs, products);
      const double correlation = sum / std::sqrt(moments.input_squares * moments.motion_squares);
      if (correlation > best.correlation + kClearlyBetter)
        best = {yaw_unit, forward, signs, correlation, sum / moments.input_squares};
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

/// Level flight: the thrust's upward part carries the weight.
Vec2 acceleration_at(const Vec2& pitch_and_roll, bool in_degrees) {
  const auto radians = [&](int i) {
    return clamped(pitch_and_roll[i] * (in_degrees ? kDegree : 1), -kMostTilt, kMostTilt);
  };
  return kGravity * Vec2{std::tan(radians(0)), std::tan(radians(1)) / std::cos(radians(0))};
}

std::string words_for_inputs(Input input, const Convention& convention, bool in_degrees) {
  const std::string x = convention.signs[0] > 0 ? "+x" : "-x";
  const std::string y = convention.signs[1] > 0 ? "+y" : "-y";
  const bool in_order = convention.forward == 0;
  if (input != Input::tilt) {
    return "The motion shows the inputs to act along the body's " + (in_order ? x : y) + " and " +
           (in_order ? y : x) + ".";
  }
  return std::string("The motion shows the inputs to be ") +
         (in_order ? "pitch and roll" : "roll and pitch") + " in " +
         (in_degrees ? "degrees" : "radians") + ": pitch accelerates along the body's " + x +
         ", and roll along its " + y + ".";
}

std::string words_for_yaw(const std::vector<double>& yaws, double unit) {
  if (std::all_of(yaws.begin(), yaws.end(), [](double yaw) { return yaw == 0; }))
    return "There is no yaw, so the body's axes are taken to be the log's.";
  if (unit == 0) return "Yaw does not turn them, so the body's axes are taken to be the log's.";
  return std::string("Yaw is in ") + (std::abs(unit) == 1 ? "radians" : "degrees") +
         (unit > 0 ? ", from x towards y." : ", from x away from y.");
}

}  // namespace

std::string turn_out_of_body_frame(Input input, const Windows& windows, Samples& samples) {
  const Convention convention = find_convention(input, samples, windows);
  const bool in_degrees = input == Input::tilt && is_in_degrees(samples, convention);
  for (int i = 0; i < samples.size(); ++i) {
    Vec3& command = samples.command[i];
    Vec2 in_body{convention.signs[0] * command[convention.forward],
                 convention.signs[1] * command[1 - convention.forward]};
    if (input == Input::tilt) in_body = acceleration_at(in_body, in_degrees);
    command = seen_along(direction(-convention.yaw_unit * samples.yaw[i]),
                         Vec3{in_body[0], in_body[1], command[2]});
  }
  return words_for_inputs(input, convention, in_degrees) + " " +
         words_for_yaw(samples.yaw, convention.yaw_unit);
}

}  // namespace berth::identify
