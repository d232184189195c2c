#include "berth/report/eda_report.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "berth/report/page.h"

namespace berth::report {
namespace {

using eda::Decomposition;
using eda::Interruption;
using nlohmann::json;

constexpr std::size_t kMostBuckets = 10'000;
constexpr double kShortestBucket = 0.05;  // s
constexpr std::size_t kMostInterruptionsListed = 1000;
constexpr double kFlatActivation = 0.05;  // µS

double rounded(double value) { return std::round(value * 1e4) / 1e4; }

struct Curve {
  enum class Shows { mean, extreme };

  const char* name;
  const std::vector<double>& series;
  bool usable;  // the flag of the rows that it draws
  Shows shows;
  std::vector<double> points;

  /// NaN, which JSON writes as null, if it draws none of these rows.
  void add_point(const std::vector<bool>& flags, std::size_t begin, std::size_t end) {
    double sum = 0;
    double count = 0;
    double extreme = 0;
    for (std::size_t row = begin; row < end; ++row) {
      if (flags[row] != usable) continue;
      sum += series[row];
      ++count;
      if (std::abs(series[row]) > std::abs(extreme)) extreme = series[row];
    }
    if (count == 0) return points.push_back(std::nan(""));
    points.push_back(rounded(shows == Shows::mean ? sum / count : extreme));
  }
};

/// Each bucket of rows becomes one point. Activation keeps its extreme, so that no peak is lost.
json plotted_series(const Decomposition& result) {
  using Shows = Curve::Shows;
  std::array<Curve, 5> curves{{{"conductance", result.conductance, true, Shows::mean, {}},
                               {"left_out", result.conductance, false, Shows::mean, {}},
                               {"tonic", result.tonic, true, Shows::mean, {}},
                               {"phasic", result.phasic, true, Shows::mean, {}},
                               {"activation", result.activation, true, Shows::extreme, {}}}};
  const std::size_t rows = result.times.size();
  const std::size_t bucket =
      std::max(rows / kMostBuckets + 1,
               static_cast<std::size_t>(std::min(kShortestBucket * result.rate, 1e6)));
  const double seconds = static_cast<double>(bucket) / result.rate;
  std::vector<double> times;
  for (std::size_t begin = 0; begin < rows; begin += bucket) {
    const std::size_t end = std::min(begin + bucket, rows);
    times.push_back(rounded(result.times[begin]));
    for (Curve& curve : curves) curve.add_point(result.usable, begin, end);
    if (end < rows && result.times[end] - result.times[begin] > 2 * seconds) {  // a gap
      times.push_back(rounded(result.times[begin] + seconds));
      for (Curve& curve : curves) curve.add_point(result.usable, end, end);
    }
  }
  json plotted{{"t", times}};
  for (const Curve& curve : curves) plotted[curve.name] = curve.points;
  return plotted;
}

json listed_interruptions(std::vector<Interruption> interruptions) {
  if (interruptions.size() > kMostInterruptionsListed) {
    std::stable_sort(interruptions.begin(), interruptions.end(), [](const auto& a, const auto& b) {
      return a.end - a.start > b.end - b.start;
    });
    interruptions.resize(kMostInterruptionsListed);
    std::sort(interruptions.begin(), interruptions.end(),
              [](const auto& a, const auto& b) { return a.start < b.start; });
  }
  constexpr std::array kCauses{"gap", "lost_contact", "too_short"};
  json list = json::array();
  for (const auto& [cause, start, end] : interruptions) {
    list.push_back({{"cause", kCauses.at(static_cast<std::size_t>(cause))},
                    {"start", rounded(start)},
                    {"end", rounded(end)}});
  }
  return list;
}

double seconds_of(Interruption::Cause cause, const Decomposition& result) {
  double sum = 0;
  for (const Interruption& one : result.interruptions) {
    if (one.cause == cause) sum += one.end - one.start;
  }
  return rounded(sum);
}

double peak_activation(const Decomposition& result) {
  return *std::max_element(result.activation.begin(), result.activation.end());
}

double mean_tonic(const Decomposition& result) {
  double sum = 0;
  for (std::size_t row = 0; row < result.tonic.size(); ++row) {
    if (result.usable[row]) sum += result.tonic[row];
  }
  return sum / (result.usable_s * result.rate);
}

json summary_of(const std::string& title, const io::EdaFile& file, const Decomposition& result) {
  const bool decomposed = result.usable_s > 0;
  const auto figure = [&](double value) { return decomposed ? value : std::nan(""); };
  return {{"format", 1},
          {"outcome", decomposed ? "decomposed" : "nothing_usable"},
          {"recording", title},
          {"device", file.device},
          {"column", file.column},
          {"unit", file.unit},
          {"start_time", file.start_time},
          {"rate", result.rate},
          {"samples", result.times.size()},
          {"resampled", result.resampled},
          {"glitches", result.glitches},
          {"duration_s", rounded(result.times.back() - result.times.front() + 1 / result.rate)},
          {"usable_s", rounded(result.usable_s)},
          {"gap_s", seconds_of(Interruption::Cause::gap, result)},
          {"lost_contact_s", seconds_of(Interruption::Cause::lost_contact, result)},
          {"interruption_count", result.interruptions.size()},
          {"interruptions", listed_interruptions(result.interruptions)},
          {"tau", {result.tau.rise, result.tau.decay}},
          {"tau_source", name_of(result.tau_source)},
          {"criterion", figure(result.criterion)},
          {"indistinctness", figure(result.indistinctness)},
          {"negativity", figure(result.negativity)},
          {"mean_tonic", figure(mean_tonic(result))},
          {"peak_activation", figure(peak_activation(result))},
          {"notes", eda_notes(file, result)}};
}

}  // namespace

std::vector<std::string> eda_notes(const io::EdaFile& file, const Decomposition& decomposition) {
  std::vector<std::string> notes = file.notes;
  if (decomposition.resampled) {
    notes.emplace_back("The times were uneven, so the samples were interpolated to an even rate.");
  }
  if (decomposition.glitches > 0) {
    notes.push_back("Spikes too brief to be the skin's were passed over: " +
                    std::to_string(decomposition.glitches) + ".");
  }
  if (decomposition.usable_s == 0) {
    const auto [low, high] =
        std::minmax_element(decomposition.conductance.begin(), decomposition.conductance.end());
    notes.push_back("Contact is never unbroken for " + text_of(eda::kShortestStretch) +
                    " s. The values run from " + text_of(*low) + " to " + text_of(*high) +
                    " µS, where skin has " + text_of(eda::kSkinRange.low) + " to " +
                    text_of(eda::kSkinRange.high) + ": check --column, --unit and the times.");
  } else if (peak_activation(decomposition) < kFlatActivation) {
    notes.emplace_back("The recording is nearly flat: it shows no clear response.");
  }
  if (decomposition.usable_s > 0 && decomposition.tau_source == eda::TauSource::assumed)
    notes.emplace_back("No recovery stands out of the noise, so τ is that of usual skin.");
  if (decomposition.tau_at_limit) {
    notes.emplace_back(
        "τ ended at a limit of its search, as it does when noise outweighs the responses. To "
        "compare this recording with others, give them all one --tau.");
  }
  return notes;
}

std::vector<io::OutputFile> eda_report(const std::string& title, const io::EdaFile& file,
                                       const Decomposition& decomposition) {
  return report_files("eda", {{"summary", summary_of(title, file, decomposition)},
                              {"series", plotted_series(decomposition)}});
}

}  // namespace berth::report
