#include "berth/report/fit_report.h"

#include <nlohmann/json.hpp>

#include "berth/report/page.h"

namespace berth::report {
namespace {

using nlohmann::json;

constexpr std::size_t kMostSchedulesDrawn = 100;

/// Keeps about four digits of the largest, and so the page small. NaN becomes null.
json rounded(std::vector<double> values) {
  double largest = 1e-9;
  for (const double value : values) largest = std::fmax(largest, std::abs(value));
  const double scale = std::pow(10, 4 - std::floor(std::log10(largest)));
  for (double& value : values) value = std::round(scale * value) / scale;
  return values;
}

json ends_of(const Range& range) { return json::array({range.low, range.high}); }

json map_data(const fit::Map& map) {
  return {{"across", ends_of(map.across)},
          {"up", ends_of(map.up)},
          {"columns", map.columns},
          {"seconds", rounded(map.seconds)},
          {"measured", rounded(map.measured)},
          {"predicted", rounded(map.predicted)}};
}

json summary_data(const fit::Summary& summary) {
  const bool is_refused = !summary.refusal.empty();
  json data{{"format", 1},
            {"outcome", is_refused ? "refused" : "fitted"},
            {"reason", is_refused ? json(summary.refusal) : json()},
            {"synthetic", summary.model.synthetic},
            {"method", fit::name_of(summary.method)},
            {"lag", std::round(1e4 * summary.lag) / 1e4},
            {"iterations", summary.likelihoods.size()},
            {"samples", summary.samples},
            {"notes", summary.notes},
            {"subjects", json::array()}};
  if (summary.samples == 0) return data;
  const arousal::Coverage& coverage = summary.model.coverage;
  data["range"] = summary.model.range;
  data["held_out_gain"] = summary.held_out_gain;
  data["penalised_likelihoods"] = summary.likelihoods;
  data["ridge"] = {{"radial", summary.ridge.radial},
                   {"vertical", summary.ridge.vertical},
                   {"sided", summary.ridge.sided},
                   {"directional", summary.ridge.directional}};
  data["coverage"] = {{"distance", ends_of(coverage.distance)},
                      {"height", ends_of(coverage.height)},
                      {"climb", ends_of(coverage.climb)},
                      {"speed", coverage.speed}};
  for (const fit::SubjectSummary& subject : summary.subjects) {
    data["subjects"].push_back({{"name", subject.name},
                                {"samples", subject.samples},
                                {"gain", subject.gain},
                                {"held_out_gain", subject.held_out_gain},
                                {"attentive_share", subject.attentive_share}});
  }
  return data;
}

json pass_data(const fit::Pass& pass) {
  constexpr double kSpacing = 1;  // m between the points that are drawn
  std::vector<double> points;
  Vec3 last{kInfinity, 0, 0};
  for (const fit::LogRow& row : pass.rows) {
    if (norm(row.position - last) < kSpacing) continue;
    last = row.position;
    points.insert(points.end(), {last[0], last[1]});
  }
  return {{"start", pass.rows.front().time},
          {"speed", pass.speed},
          {"miss", pass.miss},
          {"altitude", pass.altitude},
          {"points", rounded(points)}};
}

}  // namespace

std::vector<io::OutputFile> fit_files(const std::string& title, const fit::Summary& summary) {
  json data{{"title", title},
            {"summary", summary_data(summary)},
            {"by_approach", map_data(summary.by_approach)},
            {"from_above", map_data(summary.from_above)},
            {"lags", json::array()},
            {"traces", json::array()}};
  for (const fit::LagScore& score : summary.lag_scores)
    data["lags"].push_back(json::array({score.lag, score.explained}));
  for (const fit::Trace& trace : summary.traces) {
    data["traces"].push_back({{"time", rounded(trace.time)},
                              {"measured", rounded(trace.measured)},
                              {"predicted", rounded(trace.predicted)},
                              {"attention", rounded(trace.attention)}});
  }
  return report_files("fit", data);
}

std::vector<io::OutputFile> study_files(const fit::ExperimentOptions& options,
                                        const std::vector<fit::Schedule>& schedules) {
  json drawn = json::array();
  double longest = 0;
  for (const fit::Schedule& schedule : schedules) {
    longest = std::max(longest, schedule.duration);
    if (drawn.size() == kMostSchedulesDrawn) continue;
    json& passes = drawn.emplace_back(json::array());
    for (const fit::Pass& pass : schedule.passes) passes.push_back(pass_data(pass));
  }
  const json summary{{"format", 1},
                     {"synthetic", true},
                     {"seed", options.seed},
                     {"subjects", options.subjects},
                     {"passes", options.passes},
                     {"head_height", options.head_height},
                     {"altitude", ends_of({options.least_altitude, options.most_altitude})},
                     {"speed", ends_of({options.least_speed, options.most_speed})},
                     {"longest_session_s", longest},
                     {"lag", fit::kSyntheticLag}};
  return report_files("study", {{"summary", summary}, {"schedules", drawn}});
}

}  // namespace berth::report
