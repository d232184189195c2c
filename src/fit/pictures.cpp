#include "pictures.h"

#include <numbers>

#include "berth/math/statistics.h"
#include "gains.h"

namespace berth::fit {
namespace {

using namespace arousal;

constexpr std::size_t kMostTraces = 100;
constexpr int kMostBins = 800;
constexpr int kColumns = 32;
constexpr int kRows = 24;
constexpr double kWidestMap = 16;  // m

int bin_of(double value, const Range& range, int bins) {
  if (!range.holds(value)) return -1;
  return std::min(static_cast<int>(bins * (value - range.low) / (range.high - range.low)),
                  bins - 1);
}

double middle_of(int bin, const Range& range, int bins) {
  return std::lerp(range.low, range.high, (bin + 0.5) / bins);
}

std::vector<double> means_of(const std::vector<Spread>& bins) {
  std::vector<double> means;
  means.reserve(bins.size());
  for (const Spread& bin : bins) means.push_back(bin.mean());
  return means;
}

class MapMaker {
 public:
  MapMaker(const Range& across, const Range& up) : across_(across), up_(up) {}

  void add(double across, double up, double response, double seconds) {
    const int column = bin_of(across, across_, kColumns);
    const int row = bin_of(up, up_, kRows);
    if (column >= 0 && row >= 0) cells_[row * kColumns + column].add(response, seconds);
  }

  template <class Predict>
  [[nodiscard]] Map finish(const Predict& predict) const {
    Map map{across_, up_, kColumns, {}, means_of(cells_), {}};
    for (int cell = 0; cell < kRows * kColumns; ++cell) {
      map.seconds.push_back(cells_[cell].count());
      map.predicted.push_back(predict(middle_of(cell % kColumns, across_, kColumns),
                                      middle_of(cell / kColumns, up_, kRows)));
    }
    return map;
  }

 private:
  Range across_;
  Range up_;
  std::vector<Spread> cells_ = std::vector<Spread>(kRows * kColumns);
};

void draw_maps(const Study& study, const Selection& selection, Summary& summary) {
  const Model& model = summary.model;
  const double widest = std::min(model.range, kWidestMap);
  const double fastest = std::ceil(1.2 * model.coverage.speed);
  MapMaker by_approach({0, widest}, {-fastest, fastest});
  MapMaker from_above({-widest / 2, widest / 2}, {-widest * 3 / 8, widest * 3 / 8});
  summary.features.fill({kInfinity, -kInfinity});
  for (std::size_t subject = 0; subject < study.subjects.size(); ++subject) {
    const Reading& reading = selection.readings[subject];
    if (reading.gain == 0) continue;
    for_each_sample(study, subject, selection, [&](auto, const Features& features, double y) {
      by_approach.add(features[kD], -features[kDdot], y / reading.gain, reading.period);
      from_above.add(features[kX], features[kY], y / reading.gain, reading.period);
      for (int i = 0; i < kFeatures; ++i) {
        Range& ends = summary.features[i];
        ends = {std::min(ends.low, features[i]), std::max(ends.high, features[i])};
      }
    });
  }

  const double height = clamped(0.0, model.coverage.height.low, model.coverage.height.high);
  const auto felt = [&](const Vec3& position, double approach) {
    return model.felt_by({.head_height = 0}, {position, (-approach / norm(position)) * position});
  };
  summary.from_above = from_above.finish([&](double x, double y) {
    return felt({x, y, height}, 0);
  });
  summary.by_approach = by_approach.finish([&](double distance, double approach) {
    constexpr int kBearings = 8;
    const double z = std::copysign(std::min(std::abs(height), distance), height);
    const double ground = std::sqrt(squared(distance) - squared(z));
    double worst = -kInfinity;
    for (int bearing = 0; bearing < kBearings; ++bearing) {
      const double angle = 2 * std::numbers::pi * bearing / kBearings;
      worst =
          std::max(worst, felt({ground * std::cos(angle), ground * std::sin(angle), z}, approach));
    }
    return worst;
  });
}

/// Times are the responses', so a prediction is drawn one lag after its cause.
Trace draw_trace(const Study& study, std::size_t subject, const Selection& selection,
                 std::span<const Run> runs, std::span<const float> attending, const Model& model) {
  const std::vector<Observation>& rows = study.subjects[subject].rows;
  if (rows.empty() || rows.back().time == rows.front().time) return {};
  const Range span{rows.front().time, rows.back().time};
  const int bins = static_cast<int>(std::min<std::size_t>(kMostBins, rows.size() / 2));
  std::vector<Spread> measured(bins);
  std::vector<Spread> predicted(bins);
  std::vector<Spread> attention(bins);
  const auto add = [&](std::vector<Spread>& series, double time, double value) {
    const int bin = bin_of(time, span, bins);
    if (bin >= 0 && std::isfinite(value)) series[bin].add(value);
  };
  const double gain = selection.readings[subject].gain;
  for (const Observation& row : rows) add(measured, row.time, row.arousal / (gain > 0 ? gain : 1));
  for_each_sample(study, subject, selection, [&](std::size_t row, const Features& features, auto) {
    add(predicted, rows[row].time + selection.lag, value_at(features, model.weights, model.range));
  });
  for (const Run& run : runs) {
    for (std::size_t i = 0; run.subject == subject && i < run.count; ++i)
      add(attention, rows[run.first_row + i].time + selection.lag, attending[run.first + i]);
  }
  Trace trace{{}, means_of(measured), means_of(predicted), means_of(attention)};
  for (int bin = 0; bin < bins; ++bin) trace.time.push_back(middle_of(bin, span, bins) - span.low);
  return trace;
}

}  // namespace

void draw_pictures(const Study& study, const Selection& selection, std::span<const Run> runs,
                   std::span<const float> attending, Summary& summary) {
  if (attending.empty()) runs = {};
  draw_maps(study, selection, summary);
  for (std::size_t subject = 0; subject < std::min(study.subjects.size(), kMostTraces); ++subject)
    summary.traces.push_back(draw_trace(study, subject, selection, runs, attending, summary.model));

  std::vector<Spread> shares(study.subjects.size());
  for (const Run& run : runs) {
    for (const float chance : attending.subspan(run.first, run.count))
      shares[run.subject].add(chance);
  }
  for (std::size_t subject = 0; subject < shares.size(); ++subject)
    summary.subjects[subject].attentive_share = shares[subject].mean();
}

}  // namespace berth::fit
