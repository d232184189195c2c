#include "row.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "berth/io/table.h"
#include "berth/io/text.h"

namespace berth::sweep {
namespace {

constexpr std::string_view kFormat = "1";
constexpr double kPerUnit = 1e6;  // as in a flight's summary.json

/// The cells that say which run it is.
std::string identity_of(const Design& design, std::size_t run) {
  std::string cells = std::to_string(run) + "," + std::to_string(design.setting_of(run)) + ",";
  for (const Parameter& parameter : design.parameters) {
    cells += io::text_cell(parameter.label_in(design.setting_of(run))) + ",";
  }
  return cells + std::to_string(design.seed_of(run)) + ",";
}

/// Text that needs no quotes, so that `take_cell` can read it back.
std::string plain_cell(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](char c) { return std::string_view(",;\"\t\r\n").find(c) != std::string_view::npos; }, ' ');
  return io::text_cell(text);
}

bool is_outcome(std::string_view cell) {
  return !cell.empty() && std::all_of(cell.begin(), cell.end(),
                                      [](char c) { return c == '_' || (c >= 'a' && c <= 'z'); });
}

std::string_view take_cell(std::string_view& line) {
  const std::string_view cell = line.substr(0, line.find(','));
  line.remove_prefix(std::min(line.size(), cell.size() + 1));
  return cell;
}

}  // namespace

Row row_of(std::size_t run, const sim::Summary& summary) {
  Row row{run, std::string(name_of(summary.outcome)), {}, summary.backend, summary.device};
  for (std::size_t i = 0; i < kMetrics.size(); ++i) row.metrics[i] = kMetrics[i].of(summary);
  return row;
}

Row error_row(std::size_t run, std::string_view reason) {
  Row row{.run = run, .outcome = std::string(kErrorOutcome), .error = std::string(reason)};
  row.metrics.fill(std::nan(""));
  row.metrics[metric_named("arrived")] = 0;
  return row;
}

std::string header_line(const Design& design) {
  std::string line = "run,setting,";
  for (const Parameter& parameter : design.parameters) line += io::text_cell(parameter.key) + ",";
  line += "seed,outcome,";
  for (const Metric& metric : kMetrics) line.append(metric.column).push_back(',');
  return line + "backend,device,error,format";
}

std::string line_of(const Design& design, const Row& row) {
  std::string line = identity_of(design, row.run) + row.outcome + ",";
  for (const double value : row.metrics) {
    if (std::isfinite(value)) line += text_of(std::round(value * kPerUnit) / kPerUnit);
    line += ",";
  }
  for (const std::string& text : {row.backend, row.device, row.error}) {
    line += plain_cell(text) + ",";
  }
  return line.append(kFormat);
}

std::optional<Row> parse_line(const Design& design, std::string_view line) {
  const std::string_view whole_line = line;
  Row row;
  std::from_chars(line.begin(), line.end(), row.run);
  if (row.run >= design.runs()) return std::nullopt;
  const std::string identity = identity_of(design, row.run);
  if (!line.starts_with(identity)) return std::nullopt;
  line.remove_prefix(identity.size());

  row.outcome = take_cell(line);
  if (!is_outcome(row.outcome)) return std::nullopt;
  for (double& value : row.metrics)
    value = io::parse_number(take_cell(line)).value_or(std::nan(""));
  for (std::string* text : {&row.backend, &row.device, &row.error}) *text = take_cell(line);
  // A number in another form has been through a spreadsheet, which may have rounded it.
  return line_of(design, row) == whole_line ? std::optional(row) : std::nullopt;
}

}  // namespace berth::sweep
