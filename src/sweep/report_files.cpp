#include "report_files.h"

#include <nlohmann/json.hpp>

#include "berth/io/input_snapshot.h"
#include "berth/report/page.h"

namespace berth::sweep {
namespace {

using nlohmann::json;

constexpr int kSummaryFormat = 1;

/// What is not finite is written as null.
double tidy(double value) { return std::round(value * 1e6) / 1e6; }

json estimates_of(const Design& design, const Group& group) {
  json estimates;
  for (std::size_t i = 0; i < kMetrics.size(); ++i) {
    const auto [mean, interval] = group.estimate(design, i);
    estimates[std::string(kMetrics[i].column)] = {
        {"mean", tidy(mean)}, {"low", tidy(interval.low)}, {"high", tidy(interval.high)}};
  }
  return estimates;
}

json effects_of(const Design& design, const Analysis& analysis) {
  json effects = json::array();
  for (const Effect& effect : analysis.effects()) {
    json levels;
    for (std::size_t i = 0; i < effect.levels.size(); ++i) {
      const Level& level = effect.axis.levels()[i];
      levels.push_back({{"label", level.label},
                        {"value", level.position},
                        {"metrics", estimates_of(design, effect.levels[i])}});
    }
    effects.push_back({{"key", effect.axis.parameter().key}, {"levels", std::move(levels)}});
  }
  return effects;
}

json json_of(const TradeOff& point) {
  return {{"setting", point.setting},
          {"flight_s", tidy(point.flight_s)},
          {"peak_arousal", tidy(point.peak_arousal)},
          {"arrived", tidy(point.arrived)}};
}

json fronts_of(const Design& design, const Analysis& analysis) {
  json fronts;
  for (const ParetoFront& front : analysis.fronts()) {
    json points = json::array();
    for (const TradeOff& point : front.points()) {
      json& values = points.emplace_back(json_of(point))["values"] = json::object();
      for (const Parameter& key : design.keys()) values[key.key] = key.label_in(point.setting);
    }
    fronts.push_back({{"scenario", design.scenario().labels[fronts.size()]},
                      {"least_arrived", front.least_arrived()},
                      {"front", std::move(points)}});
  }
  return fronts;
}

json summary_json(const Design& design, const Analysis& analysis, const Summary& summary) {
  return {{"format", kSummaryFormat},
          {"runs", design.runs()},
          {"settings", summary.settings},
          {"seeds", summary.seeds},
          {"resumed", summary.progress.resumed},
          {"jobs", summary.jobs},
          {"ranks", summary.ranks},
          {"flights_by_rank", summary.flights_by_rank},
          {"elapsed_ms", std::round(summary.seconds * 1000)},
          {"outcomes", summary.outcomes},
          {"metrics", estimates_of(design, analysis.overall())},
          {"effects", effects_of(design, analysis)},
          {"pareto", fronts_of(design, analysis)},
          {"notes", summary.notes}};
}

json parameters_of(const Design& design) {
  json parameters;
  for (const Parameter& parameter : design.parameters) {
    // A large hypercube's labels take far less memory as one string.
    std::string labels;
    for (const std::string& label : parameter.labels) labels.append(label).push_back('\n');
    parameters.push_back({{"key", parameter.key},
                          {"stride", parameter.stride},
                          {"labels", std::move(labels)},
                          {"texts", parameter.texts}});
  }
  return parameters;
}

json heat_maps_of(const Analysis& analysis) {
  json maps = json::array();
  for (const HeatMap& map : analysis.heat_maps()) {
    json means;
    for (std::size_t i = 0; i < kMetrics.size(); ++i) {
      json& cells = means[std::string(kMetrics[i].column)];
      for (const PerMetric<Mean>& cell : map.cells) cells.push_back(tidy(cell[i].value()));
    }
    maps.push_back({{"across", map.across}, {"down", map.down}, {"means", std::move(means)}});
  }
  return maps;
}

std::string this_program() {
  std::error_code unknown;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
  return program.filename() == "berth" ? program.string() : "berth";
}

}  // namespace

std::vector<io::OutputFile> report_files(const Design& design, const Analysis& analysis,
                                         const Summary& summary, const std::filesystem::path& out) {
  json data{{"title", design.file.filename().string()},
            {"summary", summary_json(design, analysis, summary)},
            {"arrived", design.runs() - analysis.failures()},
            {"parameters", parameters_of(design)},
            {"seeds", design.seeds.listed},
            {"heat_maps", heat_maps_of(analysis)},
            {"program", this_program()},
            {"replays", io::full_path(out / "replays").string()},
            {"devices", json::array()},
            {"device_letters", analysis.device_letters()}};
  for (const auto& [backend, name] : analysis.devices()) {
    data["devices"].push_back({{"backend", backend}, {"name", name}});
  }
  for (const Metric& metric : kMetrics) {
    data["metrics"].push_back(
        {{"column", metric.column}, {"title", metric.title}, {"unit", metric.unit}});
  }
  for (const TradeOff& point : analysis.trade_offs()) data["trade_offs"].push_back(json_of(point));
  for (const Row& row : analysis.rows()) {
    data["rows"].push_back({{"run", row.run},
                            {"outcome", row.outcome},
                            {"metrics", row.metrics},
                            {"error", row.error}});
  }
  return report::report_files("sweep", data);
}

}  // namespace berth::sweep
