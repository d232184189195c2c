// A run as a line of results.csv. Lines are also what workers send and what a resume finds.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "berth/sim/results.h"
#include "berth/sweep/design.h"

namespace berth::sweep {

struct Metric {
  std::string_view column;
  std::string_view title;
  std::string_view unit;
  double (*of)(const sim::Summary&);
};

/// A metric added here reaches the table, the summary and the report. Timings end in `_ms`.
inline constexpr std::array kMetrics{
    Metric{"arrived", "Share that arrived", "",
           [](const sim::Summary& s) { return s.has_arrived() ? 1.0 : 0.0; }},
    Metric{"flight_s", "Flight time", "s", [](const sim::Summary& s) { return s.flight_s; }},
    Metric{"peak_arousal", "Peak arousal", "",
           [](const sim::Summary& s) { return s.peak_arousal; }},
    Metric{"alarmed_s", "Time over the threshold", "s",
           [](const sim::Summary& s) { return s.alarmed_s; }},
    Metric{"nearest_person_m", "Nearest person", "m",
           [](const sim::Summary& s) { return s.nearest_person_m; }},
    Metric{"path_m", "Path length", "m", [](const sim::Summary& s) { return s.path_m; }},
    Metric{"rms_jerk", "RMS jerk", "m/s³", [](const sim::Summary& s) { return s.rms_jerk; }},
    Metric{"reward", "Hidden-state reward", "", [](const sim::Summary& s) { return s.reward; }},
    Metric{"update_p50_ms", "Median update", "ms",
           [](const sim::Summary& s) { return s.update_ms.p50; }},
    Metric{"update_p99_ms", "99th percentile update", "ms",
           [](const sim::Summary& s) { return s.update_ms.p99; }},
};

consteval std::size_t metric_named(std::string_view column) {
  std::size_t index = 0;
  while (kMetrics.at(index).column != column) ++index;
  return index;
}

template <class Value>
using PerMetric = std::array<Value, kMetrics.size()>;

inline constexpr std::string_view kErrorOutcome = "error";

struct Row {
  std::size_t run = 0;
  std::string outcome;
  PerMetric<double> metrics{};  // not finite where there is no value
  std::string backend{};
  std::string device{};
  std::string error{};
};

[[nodiscard]] Row row_of(std::size_t run, const sim::Summary& summary);
/// For a run that could not be flown.
[[nodiscard]] Row error_row(std::size_t run, std::string_view reason);

/// Lines have no line end, and none inside them.
[[nodiscard]] std::string header_line(const Design& design);
[[nodiscard]] std::string line_of(const Design& design, const Row& row);
/// Empty unless `line` is one that `line_of` could have made.
[[nodiscard]] std::optional<Row> parse_line(const Design& design, std::string_view line);

}  // namespace berth::sweep
