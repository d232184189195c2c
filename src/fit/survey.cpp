#include "survey.h"

#include <numbers>
#include <stdexcept>

#include "berth/math/statistics.h"

namespace berth::fit {
namespace {

using namespace arousal;

constexpr double kFewestSubjects = 6;  // to hold out
constexpr double kStretches = 16;      // held out in their place
constexpr double kStray = 0.001;       // the share of samples at either end that coverage ignores
constexpr int kSectors = 8;

double usual_period(const Subject& subject) {
  std::vector<float> steps;
  for (std::size_t row = 1; row < subject.rows.size(); ++row) {
    const double step = subject.rows[row].time - subject.rows[row - 1].time;
    if (!(step >= 0))
      throw std::invalid_argument("subject " + subject.name + ": time must not decrease");
    if (step > 0) steps.push_back(static_cast<float>(step));
  }
  return steps.empty() ? Reading{}.period : quantile(steps, 0.5);
}

double speed_of(const Features& features) {
  return norm(Vec3{features[kVx], features[kVy], features[kVz]});
}

int sector_of(double x, double y) {
  return static_cast<int>(kSectors * (1 + std::atan2(y, x) / (2 * std::numbers::pi))) % kSectors;
}

double to_centimetres(double metres) { return std::round(100 * metres) / 100 + 0.0; }

Range ends_of(const std::vector<double>& values) {
  return {to_centimetres(quantile(values, kStray)), to_centimetres(quantile(values, 1 - kStray))};
}

}  // namespace

Selection select_all(const Study& study, double range) {
  const std::size_t count = study.subjects.size();
  Selection selection{.readings = std::vector<Reading>(count), .range = range};
  std::vector<float> speeds;
  double present = 0;
  for (std::size_t subject = 0; subject < count; ++subject) {
    Reading& reading = selection.readings[subject];
    reading.period = usual_period(study.subjects[subject]);
    std::vector<float> sizes;
    for_each_sample(study, subject, selection, [&](auto, const Features& features, double y) {
      sizes.push_back(static_cast<float>(std::abs(y)));
      speeds.push_back(static_cast<float>(speed_of(features)));
    });
    if (const double large = quantile(sizes, 0.99); large > 0) reading.ceiling = 10 * large;
    Spread spread;
    for_each_sample(study, subject, selection, [&](auto, const auto&, double y) { spread.add(y); });
    reading.gain = spread.deviation();
    present += sizes.empty() ? 0 : 1;
  }
  // A cubic bends to pass through a lone sample that is far from the rest.
  selection.top_speed = 3 * std::max(quantile(speeds, 0.995), 1.0);
  if (present < kFewestSubjects)
    selection.parts = static_cast<int>(std::ceil(kStretches / std::max(present, 1.0)));
  return selection;
}

Selection thinned(const Study& study, Selection selection, std::size_t most_samples) {
  std::size_t count = 0;
  for (std::size_t subject = 0; subject < study.subjects.size(); ++subject)
    for_each_sample(study, subject, selection, [&](auto&&...) { ++count; });
  selection.stride *= 1 + count / most_samples;
  return selection;
}

std::optional<double> velocity_over_position(const Subject& subject) {
  constexpr float kLeg = 1;  // m, well above a tracker's jitter
  constexpr std::size_t kFewestLegs = 20;
  const std::vector<Observation>& rows = subject.rows;
  std::vector<float> ratios;
  Vec<float, 3> by_velocity{};
  for (std::size_t first = 0, row = 1; row < rows.size(); ++row) {
    if (rows[first].has_robot() && rows[row].has_robot()) {
      const auto step = static_cast<float>(rows[row].time - rows[row - 1].time);
      by_velocity = by_velocity + step * rows[row].velocity;
      const Vec<float, 3> moved = rows[row].position - rows[first].position;
      if (squared_norm(moved) < squared(kLeg)) continue;
      if (squared_norm(by_velocity) > 0)
        ratios.push_back(dot(by_velocity, moved) / squared_norm(moved));
    }
    first = row;
    by_velocity = {};
  }
  const double median = quantile(ratios, 0.5);
  const double spread = quantile(ratios, 0.75) - quantile(ratios, 0.25);
  if (ratios.size() < kFewestLegs || spread >= std::abs(median) / 2) return std::nullopt;
  return median;
}

Survey survey(const Study& study, const Selection& selection) {
  Survey found;
  std::vector<double> distances;
  // Heights and speeds count only near the person: a robot that was fast when far off, and slowed
  // as it came, says nothing about a fast pass.
  std::vector<double> heights;
  std::vector<double> climbs;
  std::vector<double> approaches;
  std::array<int, kSectors * kSectors> passes{};
  for (std::size_t subject = 0; subject < study.subjects.size(); ++subject) {
    const Reading& reading = selection.readings[subject];
    if (reading.gain == 0) continue;
    for_each_sample(study, subject, selection, [&](auto, const Features& features, auto) {
      distances.push_back(features[kD]);
      if (features[kD] < kNear)
        found.near_seconds += reading.period * static_cast<double>(selection.stride);
      if (std::hypot(features[kX], features[kY]) >= kNear) return;
      heights.push_back(features[kZ]);
      climbs.push_back(features[kVz]);
      approaches.push_back(-features[kDdot]);
      ++passes[kSectors * sector_of(features[kX], features[kY]) +
               sector_of(features[kVx], features[kVy])];
    });
  }
  constexpr double kLeast = 0.1;  // m/s and m; a robot that only hovered still gives a model
  const Range distance = ends_of(distances);
  const Range climb = ends_of(climbs);
  const bool reaches_range = distance.high > 0.9 * selection.range;
  found.coverage = {
      .distance = {distance.low, std::max(reaches_range ? selection.range : distance.high, kLeast)},
      .height = ends_of(heights),
      .climb = {std::min(climb.low, 0.0), std::max(climb.high, 0.0)},
      .speed = std::max(ends_of(approaches).high, kLeast)};
  const double enough = 0.1 * static_cast<double>(heights.size()) / passes.size();
  for (const int count : passes) found.bearing_share += count > enough ? 1.0 / passes.size() : 0;
  return found;
}

}  // namespace berth::fit
