// Invented people. Nothing here was measured.
#include <numbers>

#include "berth/fit/experiment.h"
#include "berth/math/statistics.h"
#include "dice.h"

namespace berth::fit {
namespace {

constexpr std::size_t kNonResponderIn = 12;
constexpr double kGainSpread = 0.3;  // of the logarithm

std::size_t ticks_in(double seconds) { return std::lround(seconds * kExperimentRate); }

/// The responders' have a mean of 1, so that `synthetic_truth` is what a fit should find.
std::vector<double> draw_gains(std::size_t count, Dice dice) {
  std::vector<double> gains(count);
  Spread responders;
  for (std::size_t subject = 0; subject < count; ++subject) {
    if ((subject + 1) % kNonResponderIn == 0) continue;
    gains[subject] = std::exp(kGainSpread * dice.normal());
    responders.add(gains[subject]);
  }
  for (double& gain : gains) gain /= responders.mean();
  return gains;
}

/// Now and then, something else takes their mind off the robot for a few seconds.
void distract(std::vector<double>& means, Dice& dice) {
  constexpr double kMeanWait = 40;  // s
  for (std::size_t first = ticks_in(dice.exponential(kMeanWait)); first < means.size();) {
    const std::size_t length = ticks_in(dice.between(1.5, 6));
    const double size = 0.2 + dice.exponential(0.6);
    for (std::size_t i = 0; i < length && first + i < means.size(); ++i) {
      const double share = static_cast<double>(i + 1) / static_cast<double>(length + 1);
      means[first + i] = 4 * size * share * (1 - share);
    }
    first += length + ticks_in(dice.exponential(kMeanWait));
  }
}

std::vector<Observation> respond(const Schedule& schedule, double head_height, double gain,
                                 Dice dice) {
  std::vector<Observation> rows(ticks_in(schedule.duration));
  std::vector<double> means(rows.size());
  for (const Pass& pass : schedule.passes) {
    for (const LogRow& robot : pass.rows) {
      const Vec3 offset = robot.position - Vec3{0, 0, head_height};
      Observation& row = rows[ticks_in(robot.time)];
      row.position = take<float, 3>(offset);
      row.velocity = take<float, 3>(robot.velocity);
      means[ticks_in(robot.time + kSyntheticLag)] = gain * synthetic_truth(offset, robot.velocity);
    }
  }
  distract(means, dice);
  constexpr double kMemory = 0.7;  // of the noise, from one sample to the next
  double noise = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    noise = kMemory * noise + std::sqrt(1 - squared(kMemory)) * dice.normal();
    rows[i].time = static_cast<double>(i) / kExperimentRate;
    rows[i].arousal =
        static_cast<float>(std::max(means[i] + (0.02 + 0.12 * means[i]) * noise, 0.0));
  }
  return rows;
}

/// The nerve fires every few seconds, as strongly as the person is then aroused.
std::vector<double> driver_of(const std::vector<Observation>& rows, Dice& dice) {
  constexpr std::array kBurst{0.1, 0.25, 0.3, 0.25, 0.1};
  const double level = dice.between(3, 9);  // µS
  const double phase = dice.between(0, 6);
  std::vector<double> driver;
  driver.reserve(rows.size());
  for (const Observation& row : rows)
    driver.push_back(level + 0.4 * std::sin(row.time / 150 + phase));
  for (std::size_t first = 0, length = 0;
       first + (length = ticks_in(dice.between(1.2, 2.2))) < rows.size(); first += length) {
    const double area = rows[first + length / 2].arousal * static_cast<double>(length);
    for (std::size_t i = 0; i < kBurst.size(); ++i)
      driver[first + length / 2 - kBurst.size() / 2 + i] += kBurst[i] * area;
  }
  return driver;
}

}  // namespace

double synthetic_truth(const Vec3& offset, const Vec3& velocity) {
  const double distance = norm(offset);
  const double approach = -dot(offset, velocity) / std::max(distance, 1e-9);
  return std::exp(-distance / 3.9) * (0.65 + 0.27 * approach + std::hypot(0.3 * approach, 0.62));
}

Study synthetic_study(const std::vector<Schedule>& schedules, const ExperimentOptions& options) {
  const std::size_t count = schedules.size();
  const std::vector<double> gains = draw_gains(count, Dice(options.seed, Dice::kResponses, count));
  Study study{.subjects = {}, .synthetic = true, .notes = {}};
  for (std::size_t subject = 0; subject < count; ++subject) {
    study.subjects.push_back(
        {std::string(kSyntheticPrefix) + (subject < 9 ? "-0" : "-") + std::to_string(subject + 1),
         respond(schedules[subject], options.head_height, gains[subject],
                 Dice(options.seed, Dice::kResponses, subject))});
  }
  return study;
}

std::vector<RawSession> raw_sessions(const Study& synthetic, const ExperimentOptions& options) {
  std::vector<RawSession> sessions;
  for (const Subject& subject : synthetic.subjects) {
    Dice dice(options.seed, Dice::kInstruments, sessions.size());
    const auto within = [&](double limit) {
      return std::round(100 * dice.between(-limit, limit)) / 100;
    };
    RawSession& session = sessions.emplace_back();
    session.person = {.position = {within(3), within(3)},
                      .head_height = options.head_height,
                      .heading = within(std::numbers::pi)};
    session.clock_offset = within(60);
    session.driver = driver_of(subject.rows, dice);
    const Vec2 forward = session.person.forward();
    const auto in_room = [&](const Vec<float, 3>& seen) {
      return seen_along(Vec2{forward[0], -forward[1]}, take<double, 3>(seen));
    };
    const Vec3 head{session.person.position[0], session.person.position[1], options.head_height};
    for (const Observation& row : subject.rows) {
      if (!row.has_robot()) continue;
      session.robot.push_back(
          {row.time - session.clock_offset, head + in_room(row.position), in_room(row.velocity)});
    }
  }
  return sessions;
}

}  // namespace berth::fit
