// Puts one subject's activation and the robot's log on one clock, in the person's frame.
#pragma once

#include "berth/fit/study.h"
#include "berth/world/world.h"

namespace berth::fit {

/// The robot, in the world's frame.
struct LogRow {
  double time = 0;  // s
  Vec3 position{};  // NaN while it is not in the scene
  Vec3 velocity{};  // NaN if it was not logged, and is then taken from the positions
};

struct Session {
  Person person;                   // who keeps still
  std::vector<double> times;       // s, ascending, on the clock of `robot`
  std::vector<double> activation;  // NaN where the sensor had lost contact
  std::vector<LogRow> robot;       // in order of time
};

/// Rows about 0.1 s apart, with times from the first. Faster recordings are averaged, which loses
/// nothing of a response that is smoothed over 0.2 s. The robot is absent across a gap in its log.
/// Arousal is the activation above its usual level while the robot is away.
[[nodiscard]] std::vector<Observation> align(const Session& session);

}  // namespace berth::fit
