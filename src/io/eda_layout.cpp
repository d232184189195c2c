#include "eda_layout.h"

#include <algorithm>
#include <cmath>

#include "berth/io/text.h"
#include "date_time.h"

namespace berth::io {
namespace {

/// The places of the names that `likeness` rates highest.
template <class Likeness>
std::vector<std::size_t> likeliest(Names names, Likeness likeness) {
  std::vector<std::size_t> best;
  int highest = 1;
  for (std::size_t place = 0; place < names.size(); ++place) {
    const int rating = likeness(names[place]);
    if (rating > highest) best.clear();
    if (rating >= highest) best.push_back(place);
    highest = std::max(highest, rating);
  }
  return best;
}

std::vector<std::size_t> signals_among(Names names, const std::string& column) {
  if (column.empty()) return likeliest(names, skin_likeness);
  return likeliest(names, [&](std::string_view name) {
    return same_but_for_case(name, column) ? 2
                                           : static_cast<int>(unit_after(column, name).has_value());
  });
}

std::vector<std::size_t> clocks_among(Names names, std::size_t signal) {
  return likeliest(names, [&](const std::string& name) {
    return &name == &names[signal] ? 0 : time_likeness(name);
  });
}

EdaLayout named_layout(const TableReader& table, const std::string& column) {
  const Names names = table.names();
  const std::vector<std::size_t> signals = signals_among(names, column);
  if (signals.empty()) {
    ask_for_column(table.file(),
                   column.empty() ? "no column is named like skin conductance"
                                  : "no column is named \"" + excerpt(column) + "\"",
                   names);
  }
  if (signals.size() > 1) {
    std::vector<std::string> rivals;
    rivals.reserve(signals.size());
    for (const std::size_t place : signals) rivals.push_back(names[place]);
    ask_for_column(table.file(), "several columns could be the skin conductance", rivals);
  }
  EdaLayout layout;
  layout.signal = {names[signals[0]], signals[0]};
  layout.device = layout.signal.name.ends_with("_CAL") ? "Shimmer Consensys" : "table";
  const std::vector<std::size_t> clocks = clocks_among(names, signals[0]);
  if (clocks.empty()) return layout;
  layout.clock = EdaLayout::Clock::stamps;
  layout.time = {names[clocks[0]], clocks[0]};
  if (clocks.size() > 1)
    layout.notes.push_back("Times are from " + excerpt(layout.time.name) + ".");
  return layout;
}

/// One column: the start time, then the rate, then the values.
std::optional<EdaLayout> empatica_layout(TableReader& table) {
  if (table.layout().width != 1) return std::nullopt;
  const std::vector<std::string> cells = table.peek_first_column(2);
  if (cells.size() < 2) return std::nullopt;
  const double start = parse_date_time(cells[0]).value_or(parse_local_number(cells[0]).value_or(0));
  const double rate = parse_local_number(cells[1]).value_or(kInfinity);
  if (!Range{1e8, 1e11}.holds(start) || !(rate <= 1e8)) return std::nullopt;
  const LineReader& file = table.file();
  if (!kEdaRates.holds(rate))
    file.reject("the rate below the start time is " + text_of(rate) + ": " + kEdaRates.rule());
  // The wristband's other files have the same form, and skin temperature the same rate too.
  for (const std::string_view other : {"TEMP", "BVP", "HR"}) {
    if (same_but_for_case(file.path().stem().string(), other))
      file.reject("an E4 keeps skin conductance in EDA.csv, not here");
  }
  for (std::size_t row = 0; row < cells.size(); ++row) table.next_row();
  EdaLayout layout;
  layout.device = "Empatica E4";
  layout.signal = {"EDA", 0};
  layout.unit = kMicrosiemens;
  layout.rate = rate;
  layout.start_time = start;
  return layout;
}

/// Time, conductance and perhaps markers; or conductance alone.
EdaLayout ledalab_layout(TableReader& table, const EdaFileOptions& options) {
  const LineReader& file = table.file();
  if (table.layout().width == 0) {
    file.reject(
        "holds no samples: none of its first 100 lines has numbers between commas, semicolons, "
        "tabs or spaces");
  }
  if (table.layout().has_doubtful_commas && options.column != "1") {
    if (options.column.empty() && options.rate) {
      file.reject("\"" + excerpt(table.peek_first_column(1).at(0)) +
                  "\" may be one number or two; give --column 1 for one, or --column 2");
    }
    table.split_at(',');
  }
  const Range columns{1, static_cast<double>(table.layout().width)};
  const double column = options.column.empty() ? std::min(columns.high, 2.0)
                                               : parse_number(options.column).value_or(0);
  if (!columns.holds(column) || column != std::floor(column)) {
    file.reject("has no names for its columns, so --column " + excerpt(options.column) + " " +
                columns.rule("whole number"));
  }
  EdaLayout layout;
  layout.device = "Ledalab text";
  layout.signal = {"column " + text_of(column), static_cast<std::size_t>(column) - 1};
  layout.unit = kMicrosiemens;
  if (table.layout().has_title) {
    layout.notes.push_back("The samples were taken to begin on line " +
                           std::to_string(file.number() + 1) + ".");
  }
  if (column > 1) {
    layout.clock = EdaLayout::Clock::stamps;
    layout.time = {"time", 0};
  }
  return layout;
}

}  // namespace

HeaderScore eda_header_score(const EdaFileOptions& options) {
  return [column = options.column](Names names) {
    const std::vector<std::size_t> signals = signals_among(names, column);
    if (signals.empty()) return 0;
    return clocks_among(names, signals[0]).empty() ? 1 : 2;
  };
}

EdaLayout eda_layout(TableReader& table, const EdaFileOptions& options) {
  if (std::optional<EdaLayout> layout = empatica_layout(table)) return std::move(*layout);
  return table.names().empty() ? ledalab_layout(table, options)
                               : named_layout(table, options.column);
}

void ask_for_column(const LineReader& file, const std::string& problem, Names names) {
  file.reject(problem + "; choose with --column from " + listed(names));
}

}  // namespace berth::io
