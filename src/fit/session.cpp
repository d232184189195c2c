#include "berth/fit/session.h"

#include <optional>
#include <span>

#include "berth/math/statistics.h"

namespace berth::fit {
namespace {

constexpr double kPeriod = 0.1;  // s

/// A log, read at any time.
class Replay {
 public:
  explicit Replay(const std::vector<LogRow>& rows) : rows_(rows) {
    std::vector<double> steps;
    for (std::size_t i = 1; i < rows.size(); ++i) steps.push_back(rows[i].time - rows[i - 1].time);
    longest_step_ = std::max(1.0, 2.5 * quantile(std::move(steps), 0.5));
  }

  [[nodiscard]] std::optional<VehicleState> at(double time) const {
    std::optional<VehicleState> state = logged_at(time);
    if (!state || kVelocityRange.holds(state->velocity)) return state;
    const std::optional<VehicleState> before = logged_at(time - kPeriod);
    const std::optional<VehicleState> after = logged_at(time + kPeriod);
    if (!before || !after) return std::nullopt;
    state->velocity = (0.5 / kPeriod) * (after->position - before->position);
    return state;
  }

 private:
  [[nodiscard]] std::optional<VehicleState> logged_at(double time) const {
    const auto after = std::partition_point(rows_.begin(), rows_.end(),
                                            [&](const LogRow& row) { return row.time <= time; });
    if (after == rows_.begin() || after == rows_.end()) return std::nullopt;
    const LogRow& before = *(after - 1);
    const double step = after->time - before.time;
    const double share = (time - before.time) / step;
    const VehicleState state{before.position + share * (after->position - before.position),
                             before.velocity + share * (after->velocity - before.velocity)};
    if (step > longest_step_ || !kPositionRange.holds(state.position)) return std::nullopt;
    return state;
  }

  const std::vector<LogRow>& rows_;
  double longest_step_;
};

struct Level {
  double time;
  double activation;
};

/// Means over a few seconds, in which noise cancels, of the times when the robot is away.
std::vector<Level> levels_while_away(const std::vector<Observation>& rows) {
  constexpr double kAway = 15;  // m
  constexpr double kSpan = 4;   // s
  std::vector<Level> levels;
  Spread span;
  double start = 0;
  for (const Observation& row : rows) {
    const bool counts = !(norm(row.position) < kAway) && !std::isnan(row.arousal);
    if (counts && span.count() == 0) start = row.time;
    if (counts) span.add(row.arousal);
    if (counts && row.time < start + kSpan) continue;
    if (counts) levels.push_back({(start + row.time) / 2, span.mean()});
    span = {};
  }
  return levels;
}

/// A tonic level that is stiff enough to leave slow responses alone also leaves some of its own
/// drift in the activation, and noise sets it too low. Both show while the robot is away.
void remove_baseline(std::vector<Observation>& rows) {
  constexpr std::size_t kNeighbours = 7;  // in a median, which passes over distractions
  const std::vector<Level> levels = levels_while_away(rows);
  if (levels.size() < kNeighbours) return;
  std::vector<double> medians;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const std::size_t first =
        std::min(i - std::min(i, kNeighbours / 2), levels.size() - kNeighbours);
    std::vector<double> nearby;
    for (const Level& level : std::span(levels).subspan(first, kNeighbours))
      nearby.push_back(level.activation);
    medians.push_back(quantile(std::move(nearby), 0.5));
  }
  std::size_t next = 1;
  for (Observation& row : rows) {
    while (next + 1 < levels.size() && levels[next].time < row.time) ++next;
    const double share =
        (row.time - levels[next - 1].time) / (levels[next].time - levels[next - 1].time);
    row.arousal -=
        static_cast<float>(std::lerp(medians[next - 1], medians[next], clamped(share, 0.0, 1.0)));
  }
}

}  // namespace

std::vector<Observation> align(const Session& session) {
  const std::vector<double>& times = session.times;
  std::vector<double> steps;
  for (std::size_t i = 1; i < times.size(); ++i) steps.push_back(times[i] - times[i - 1]);
  if (steps.empty()) return {};
  const double step = quantile(std::move(steps), 0.5);
  const auto averaged = static_cast<std::size_t>(clamped(kPeriod / step + 0.01, 1.0, 1e6));

  const Replay replay(session.robot);
  const Person& person = session.person;
  const Vec3 head{person.position[0], person.position[1], person.head_height};
  std::vector<Observation> rows;
  for (std::size_t first = 0; first + averaged <= times.size(); first += averaged) {
    const double span = times[first + averaged - 1] - times[first];
    if (span > 2 * step * static_cast<double>(averaged)) continue;  // it straddles a gap
    Spread activation;
    for (std::size_t i = first; i < first + averaged; ++i) activation.add(session.activation[i]);
    const double time = times[first] + span / 2;
    Observation& row = rows.emplace_back();
    row.time = time - times.front();
    row.arousal = static_cast<float>(activation.mean());
    if (const std::optional<VehicleState> robot = replay.at(time)) {
      row.position = take<float, 3>(seen_along(person.forward(), robot->position - head));
      row.velocity = take<float, 3>(seen_along(person.forward(), robot->velocity));
    }
  }
  remove_baseline(rows);
  return rows;
}

}  // namespace berth::fit
